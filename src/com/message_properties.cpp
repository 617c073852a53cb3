// What a message carries, and how it is delivered.
#include <algorithm>

#include "arguments.hpp"
#include "interop/body.hpp"
#include "interop/version.hpp"
#include "message.hpp"
#include "object_body.hpp"

namespace mqport::com {

void Message::adopt(engine::StoredMessage stored, const Wanted& wanted) noexcept {
    if (wanted.body)
        interop::Body{stored.body(), stored.header.body_type, stored.header.body_form}.move_into(message_);
    undecoded_ = std::move(stored);
    wanted_ = wanted;
    has_class_ = true;
}

std::unique_lock<std::mutex> Message::lock_properties() {
    std::unique_lock lock{mutex_};
    if (!undecoded_) return lock;
    engine::Message whole = undecoded_->unpack();
    interop::Body{message_.body, message_.body_type, message_.body_form}.move_into(whole);
    if (!wanted_.destination) {
        whole.destination.clear();
        whole.destination_queue.clear();
    }
    if (!wanted_.connector_type) whole.connector_type = {};
    // No member shows this one, so it must not follow a message that is sent again.
    whole.dead_letter_queue.clear();
    message_ = std::move(whole);
    undecoded_.reset();
    return lock;
}

HRESULT Message::put_bytes(const char* name, const VARIANT& value, engine::Bytes& field,
                           bool* given) noexcept {
    return boundary([&] {
        engine::Bytes bytes = bytes_argument(name, value);
        const auto lock = lock_properties();
        field = std::move(bytes);
        if (given) *given = !field.empty();
    });
}

HRESULT Message::get_Body(VARIANT* out) noexcept {
    return retval(out, [&] {
        std::unique_lock lock{mutex_};
        if (message_.body_type != VT_STREAMED_OBJECT) return interop::body_value(message_);
        const engine::SharedBytes saved = message_.body;
        lock.unlock();
        return loaded_object(saved);
    });
}

HRESULT Message::put_Body(VARIANT value) noexcept {
    return boundary([&] {
        const Variant referent = V_ISBYREF(&value) ? whole_argument_value("Body", &value) : Variant{};
        const VARIANT& given = V_ISBYREF(&value) ? *referent.get() : value;
        interop::Body body = object_in(given) ? saved_object(object_in(given)) : interop::to_body(given);
        const std::lock_guard lock{mutex_};
        std::move(body).move_into(message_);
    });
}

HRESULT Message::get_BodyLength(LONG* out) noexcept {
    return get(out, [&] { return interop::body_length(message_); });
}

HRESULT Message::get_Label(BSTR* out) noexcept {
    return get(out, [&] { return message_.label; });
}

HRESULT Message::put_Label(BSTR value) noexcept {
    return change([&] { message_.label = engine::checked_label(interop::text_of(value)); });
}

HRESULT Message::get_Extension(VARIANT* out) noexcept {
    return get(out, [&] { return interop::byte_array(message_.extension); });
}

HRESULT Message::put_Extension(VARIANT value) noexcept {
    return put_bytes("Extension", value, message_.extension);
}

HRESULT Message::get_AppSpecific(LONG* out) noexcept {
    return get(out, [&] { return message_.app_specific; });
}

HRESULT Message::put_AppSpecific(LONG value) noexcept {
    return change([&] { message_.app_specific = static_cast<std::uint32_t>(value); });
}

HRESULT Message::get_Priority(LONG* out) noexcept {
    return get(out, [&] { return message_.priority; });
}

HRESULT Message::put_Priority(LONG value) noexcept {
    return change([&] { message_.priority = engine::checked_priority(value); });
}

HRESULT Message::get_Delivery(LONG* out) noexcept {
    return get(out, [&] { return message_.recoverable; });
}

HRESULT Message::put_Delivery(LONG value) noexcept {
    return change([&] { message_.recoverable = engine::checked_delivery(value); });
}

HRESULT Message::get_Ack(LONG* out) noexcept {
    return get(out, [&] { return message_.acknowledge; });
}

HRESULT Message::put_Ack(LONG value) noexcept {
    return change([&] { message_.acknowledge = engine::checked_acknowledge(value); });
}

HRESULT Message::get_Journal(LONG* out) noexcept {
    return get(out, [&] { return message_.journal; });
}

HRESULT Message::put_Journal(LONG value) noexcept {
    return change([&] { message_.journal = engine::checked_journal(value); });
}

HRESULT Message::get_Trace(LONG* out) noexcept {
    return get(out, [&] { return message_.trace; });
}

HRESULT Message::put_Trace(LONG value) noexcept {
    return change([&] { message_.trace = engine::checked_trace(value); });
}

HRESULT Message::get_MaxTimeToReachQueue(LONG* out) noexcept {
    return get(out, [&] { return message_.time_to_reach_queue; });
}

HRESULT Message::put_MaxTimeToReachQueue(LONG value) noexcept {
    return change([&] { message_.time_to_reach_queue = static_cast<std::uint32_t>(value); });
}

HRESULT Message::get_MaxTimeToReceive(LONG* out) noexcept {
    return get(out, [&] { return message_.time_to_be_received; });
}

HRESULT Message::put_MaxTimeToReceive(LONG value) noexcept {
    return change([&] { message_.time_to_be_received = static_cast<std::uint32_t>(value); });
}

HRESULT Message::get_CorrelationId(VARIANT* out) noexcept {
    return get(out, [&] {
        return misfit_correlation_id_ ? interop::byte_array(*misfit_correlation_id_)
                                      : interop::byte_array(message_.correlation_id);
    });
}

HRESULT Message::put_CorrelationId(VARIANT value) noexcept {
    return boundary([&] {
        engine::Bytes bytes = bytes_argument("CorrelationId", value);
        const auto lock = lock_properties();
        if (bytes.size() == message_.correlation_id.size()) {
            std::copy(bytes.begin(), bytes.end(), message_.correlation_id.begin());
            misfit_correlation_id_.reset();
        } else {
            misfit_correlation_id_ = std::move(bytes);
        }
    });
}

HRESULT Message::get_Class(LONG* out) noexcept { return get_MsgClass(out); }

HRESULT Message::get_MsgClass(LONG* out) noexcept {
    // [MC-MQAC] 3.17.3, note 99: a new message has the class -1.
    return get(out, [&] { return has_class_ ? static_cast<LONG>(message_.message_class) : -1; });
}

HRESULT Message::put_MsgClass(LONG value) noexcept {
    return change([&] {
        message_.message_class = engine::checked_class(value);
        has_class_ = true;
        given_.message_class = true;
    });
}

HRESULT Message::get_Id(VARIANT* out) noexcept {
    return get(out, [&] { return interop::byte_array(message_.id); });
}

HRESULT Message::get_LookupId(VARIANT* out) noexcept {
    // A string, since Visual Basic has no 64-bit integer.
    return get(out, [&] { return Variant{std::to_wstring(message_.lookup_id)}; });
}

HRESULT Message::get_SourceMachineGuid(BSTR* out) noexcept {
    return get(out, [&] { return engine::computer_of(message_.id).text(); });
}

HRESULT Message::get_SentTime(VARIANT* out) noexcept {
    return get(out, [&] { return local_date(message_.sent_time); });
}

HRESULT Message::get_ArrivedTime(VARIANT* out) noexcept {
    return get(out, [&] { return local_date(message_.arrived_time); });
}

HRESULT Message::get_SenderVersion(LONG* out) noexcept {
    return retval(out, [] { return interop::sender_version; });
}

HRESULT Message::get_TransactionId(VARIANT* out) noexcept {
    return get(out, [&] { return interop::byte_array(message_.transaction_id); });
}

HRESULT Message::get_IsFirstInTransaction(SHORT* out) noexcept {
    return get(out, [&] { return message_.first_in_transaction; });
}

HRESULT Message::get_IsFirstInTransaction2(VARIANT_BOOL* out) noexcept {
    return get(out, [&] { return variant_bool(message_.first_in_transaction); });
}

HRESULT Message::get_IsLastInTransaction(SHORT* out) noexcept {
    return get(out, [&] { return message_.last_in_transaction; });
}

HRESULT Message::get_IsLastInTransaction2(VARIANT_BOOL* out) noexcept {
    return get(out, [&] { return variant_bool(message_.last_in_transaction); });
}

}  // namespace mqport::com
