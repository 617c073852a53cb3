#include "queue.hpp"

#include <fmt/core.h>

#include "arguments.hpp"

namespace mqport::com {

void Queue::require_not_blank() const {
    if (!open_) {
        throw Failure{
            OLE_E_BLANK,
            "This MSMQQueue was created directly, so it has no queue. Get one from MSMQQueueInfo.Open."};
    }
}

OpenQueue& Queue::opened() const {
    require_not_blank();
    return *open_;
}

void Queue::require_open() const {
    if (!opened().is_open()) {
        throw Failure{MQ_ERROR_INVALID_HANDLE,
                      fmt::format("The queue {} is closed. Open it again with MSMQQueueInfo.Open.",
                                  engine::quote(handle().format_name()))};
    }
}

ComPtr<Message> Queue::read_message(engine::ReadRequest&& request, const ReadArguments& arguments) {
    engine::Handle& source = handle();
    const Message::Wanted wanted{
        .destination = flag_argument("WantDestinationQueue", arguments.wants.destination),
        .body = flag_argument("WantBody", arguments.wants.body, true),
        .connector_type = flag_argument("WantConnectorType", arguments.wants.connector)};
    request.wants_body = wanted.body;
    const bool uses_cursor = request.seek == Seek::cursor_current || request.seek == Seek::cursor_next;
    if (uses_cursor) request.cursor = cursor_;
    if (uses_cursor || request.seek == Seek::head) {
        request.timeout = dword_argument("ReceiveTimeout", arguments.timeout, engine::infinite);
    }
    if (arguments.id) request.lookup_id = lookup_id_argument(*arguments.id);
    request.enlistment = transaction_argument(arguments.transaction, &source);

    // Made first, so that running out of memory cannot lose a message.
    auto result = make<Message>(computer_);
    if (auto message = source.read_stored(request)) {
        result->adopt(std::move(*message), wanted);
        return result;
    }
    // [MC-MQAC] reports a timeout as an error, but real clients get none and test for Nothing.
    if (request.seek != Seek::lookup_exact) return nullptr;
    throw Failure{MQ_ERROR_MESSAGE_NOT_FOUND,
                  fmt::format("The queue {} has no message with the lookup id {}. It may have been received "
                              "or have expired; peek again for a current id.",
                              engine::quote(source.format_name()), request.lookup_id)};
}

ComPtr<QueueInfo> Queue::do_get_QueueInfo() const {
    require_not_blank();
    return info_;
}

HRESULT Queue::get_Access(LONG* out) noexcept {
    return retval(out, [&] { return handle().access(); });
}

HRESULT Queue::get_ShareMode(LONG* out) noexcept {
    return retval(out, [&] { return handle().share_mode(); });
}

HRESULT Queue::get_Handle(LONG* out) noexcept {
    return retval(out, [&] { return opened().number(); });
}

HRESULT Queue::get_Handle2(VARIANT* out) noexcept {
    return retval(out, [&] { return Variant{LONGLONG{opened().number()}}; });
}

HRESULT Queue::get_IsOpen(SHORT* out) noexcept {
    return retval(out, [&] { return opened().is_open(); });
}

HRESULT Queue::get_IsOpen2(VARIANT_BOOL* out) noexcept {
    return retval(out, [&] { return variant_bool(opened().is_open()); });
}

HRESULT Queue::Close() noexcept {
    // [MC-MQAC] 3.11.4.1.6 does not refuse a queue that is closed already.
    return boundary([&] { opened().close(); });
}

HRESULT Queue::Reset() noexcept {
    return boundary([&] {
        require_open();
        cursor_->reset();
    });
}

HRESULT Queue::Purge() noexcept {
    return boundary([&] { handle().purge(); });
}

}  // namespace mqport::com
