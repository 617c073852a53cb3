#include "calls.hpp"
#include "engine/pending_read.hpp"
#include "interop/body.hpp"
#include "interop/guid.hpp"

namespace mqport::admin {

std::optional<Message> peek_after(IMSMQQueue4& queue, std::uint64_t lookup_id) {
    return on_handle(queue, [&](engine::Handle& handle) {
        return handle.read({.seek = engine::Seek::lookup_next, .lookup_id = lookup_id});
    });
}

Transaction::Transaction()
    : transaction_{on_engine([](engine::Engine& computer) {
          return std::make_shared<engine::Transaction>(computer.shared_from_this());
      })} {}

std::optional<Message> Transaction::claim(IMSMQQueue4& queue, std::uint32_t timeout) {
    return on_handle(queue, [&](engine::Handle& handle) {
        return handle.read({.remove = true,
                            .timeout = timeout,
                            .enlistment = {.transaction = transaction_, .on_any_queue = true}});
    });
}

void Transaction::stage(IMSMQQueue4& queue, const Message& message, bool transactional) {
    on_handle(queue, [&](engine::Handle& handle) {
        engine::check_ranges(message);
        handle.send(message,
                    {.transaction = transaction_, .on_any_queue = !transactional, .with_own_timers = true});
    });
}

void Transaction::commit() {
    raising_com_error([&] { transaction_->commit(); });
}

void await_due_events() noexcept { engine::await_ready_reads(); }

Variant body_value(const Message& message) {
    return raising_com_error([&] { return interop::body_value(message); });
}

void set_body(Message& message, const VARIANT& value) {
    raising_com_error([&] { interop::to_body(value).move_into(message); });
}

Text braced_text(const engine::Guid& guid) { return interop::braced_text(guid); }

std::optional<engine::Guid> parse_braced(TextView text) { return interop::parse_braced(text); }

}  // namespace mqport::admin
