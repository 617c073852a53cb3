// Sending a message, and the queues that it names.
#include <fmt/core.h>

#include "arguments.hpp"
#include "destination.hpp"
#include "message.hpp"
#include "queue.hpp"

namespace mqport::com {
namespace {

/// Empty for a null pointer, which clears the property.
template <class Class>
engine::Text format_name_in(IUnknown* object, const char* property, const char* class_name) {
    if (!object) return {};
    if (const auto ours = implementation_of<Class>(object)) return ours->required_format_name();
    throw Failure{E_INVALIDARG,
                  fmt::format("{} was given some other object. Pass an {}.", property, class_name)};
}

}  // namespace

void Message::do_Send(IUnknown* to, VARIANT* transaction) {
    const auto queue = implementation_of<Queue>(to);
    const auto destination = queue ? nullptr : implementation_of<Destination>(to);
    if (!queue && !destination) {
        throw Failure{
            E_INVALIDARG,
            fmt::format("The destination of Send is {}. Pass an open MSMQQueue or an MSMQDestination.",
                        to ? "some other object" : "null")};
    }
    const engine::Enlistment enlistment = transaction_argument(transaction);
    if (queue) {
        send_to(queue->handle(), enlistment);
    } else {
        destination->send_through([&](engine::Handle& handle) { send_to(handle, enlistment); });
    }
}

void Message::send_to(engine::Handle& handle, const engine::Enlistment& enlistment) {
    const auto lock = lock_properties();
    if (misfit_correlation_id_) {
        throw Failure{MQ_ERROR_ILLEGAL_PROPERTY_SIZE,
                      fmt::format("The message for {} has a CorrelationId of {} bytes. Give it exactly {}.",
                                  engine::quote(handle.format_name()), misfit_correlation_id_->size(),
                                  message_.correlation_id.size())};
    }
    const engine::Receipt receipt = handle.send(message_, enlistment, given_);
    // The message has gone, so nothing below may fail.
    message_.id = receipt.id;
    message_.sent_time = receipt.sent_time;
    if (message_.connector_type.is_null()) message_.message_class = engine::MessageClass::normal;
    has_class_ = true;
}

void Message::do_putref_AdminQueueInfo(IUnknown* queue) {
    engine::Text name = format_name_in<QueueInfo>(queue, "AdminQueueInfo", "MSMQQueueInfo");
    const auto lock = lock_properties();
    message_.admin_queue = std::move(name);
}

// A received acknowledgment has both forms of the response address. Putting either replaces both, so that
// the message cannot be sent on with two that disagree.

void Message::do_putref_ResponseQueueInfo(IUnknown* queue) {
    engine::Text name = format_name_in<QueueInfo>(queue, "ResponseQueueInfo", "MSMQQueueInfo");
    const auto lock = lock_properties();
    given_.response_queue = !name.empty();
    message_.response_queue = std::move(name);
    if (!given_.response_destination) message_.response_destination.clear();
}

HRESULT Message::putref_ResponseDestination(IDispatch* destination) noexcept {
    return boundary([&] {
        engine::Text name =
            format_name_in<Destination>(destination, "ResponseDestination", "MSMQDestination");
        const auto lock = lock_properties();
        given_.response_destination = !name.empty();
        message_.response_destination = std::move(name);
        if (!given_.response_queue) message_.response_queue.clear();
    });
}

HRESULT Message::get_ResponseDestination(IDispatch** out) noexcept {
    return get_destination(message_.response_destination, out);
}

HRESULT Message::get_Destination(IDispatch** out) noexcept {
    return get_destination(message_.destination, out);
}

HRESULT Message::get_destination(const engine::Text& format_name, IDispatch** out) noexcept {
    return get(out, [&]() -> ComPtr<IMSMQDestination> {
        if (format_name.empty()) return nullptr;
        return make<Destination>(computer_, format_name);
    });
}

ComPtr<QueueInfo> Message::queue_info(const engine::Text& format_name) {
    const auto lock = lock_properties();
    return format_name.empty() ? nullptr : make<QueueInfo>(computer_, format_name);
}

}  // namespace mqport::com
