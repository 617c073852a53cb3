#include "message_properties.hpp"

#include "interop/version.hpp"

namespace mqport::capi {
namespace {

using engine::GivenProperties;
using engine::Message;

// Reading

template <auto member>
Field field(const Arrival& arrival) {
    const auto& value = arrival.message.*member;
    using Type = std::remove_cvref_t<decltype(value)>;
    if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
        return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_same_v<Type, engine::TimePoint>) {
        return seconds_of(value);
    } else {
        return value;
    }
}

template <std::int64_t value>
Field always(const Arrival& /*arrival*/) {
    return value;
}

// For what only messages sent over HTTP or through a connector server have.
Field no_text(const Arrival& /*arrival*/) { return engine::TextView{}; }
Field no_bytes(const Arrival& /*arrival*/) { return ByteView{}; }

Field body_field(const Arrival& arrival) { return arrival.body; }
Field source_machine(const Arrival& arrival) { return engine::computer_of(arrival.message.id); }

// Sending

template <auto member, bool GivenProperties::*given = nullptr>
void put(Draft& draft, const Input& value) {
    auto& target = draft.message.*member;
    using Type = std::remove_cvref_t<decltype(target)>;
    bool is_given = true;
    if constexpr (std::is_same_v<Type, engine::Text>) {
        target = value.text();
        is_given = !target.empty();
    } else if constexpr (std::is_same_v<Type, engine::Bytes>) {
        const ByteView bytes = value.bytes();
        target.assign(bytes.begin(), bytes.end());
    } else if constexpr (std::is_same_v<Type, engine::Id>) {
        std::ranges::copy(value.id(), target.begin());
    } else if constexpr (std::is_same_v<Type, engine::Guid>) {
        target = value.guid();
    } else {
        target = static_cast<Type>(value.number());
    }
    if constexpr (given != nullptr) draft.given.*given = is_given;
}

template <auto member, auto checked>
void put_checked(Draft& draft, const Input& value) {
    draft.message.*member = checked(value.number());
}

void put_body(Draft& draft, const Input& value) { draft.body = value.bytes(); }
void put_label(Draft& draft, const Input& value) {
    draft.message.label = engine::checked_label(value.text());
}

void put_security_context(Draft& /*draft*/, const Input& value) {
    if (value.number() != 0) {
        fail(MQ_ERROR_BAD_SECURITY_CONTEXT,
             "PROPID_M_SECURITY_CONTEXT is {}, but signing is not supported and no context exists. Leave it "
             "out.",
             value.number());
    }
}

// Rows

template <auto member, bool GivenProperties::*given = nullptr>
constexpr MessageProperty read_write(Property property) {
    return {property, field<member>, put<member, given>};
}

template <auto member, auto checked>
constexpr MessageProperty ranged(Property property) {
    return {property, field<member>, put_checked<member, checked>};
}

template <auto member>
constexpr MessageProperty read_only(Property property) {
    return {property, field<member>};
}

template <Field (*get)(const Arrival&)>
Field length_field(const Arrival& arrival) {
    return length_of(get(arrival), arrival.width);
}

// Two rows: a property that is read into a buffer, and its length.
#define MQPORT_BUFFER(id, type, length_id, too_small, get, ...)                                        \
    {Property{id, #id, type}, get, __VA_ARGS__, Property{length_id, #length_id, VT_UI4}, too_small}, { \
        Property{length_id, #length_id, VT_UI4}, length_field<get>                                     \
    }

constexpr HRESULT name_too_small = MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL;

// clang-format off
constexpr MessageProperty message_table[]{
    MQPORT_BUFFER(PROPID_M_BODY, byte_vector, PROPID_M_BODY_SIZE, MQ_ERROR_BUFFER_OVERFLOW,
                  body_field, put_body),
    read_write<&Message::body_type>(MQPORT_PROPERTY(PROPID_M_BODY_TYPE, VT_UI4)),
    MQPORT_BUFFER(PROPID_M_LABEL, VT_LPWSTR, PROPID_M_LABEL_LEN, MQ_ERROR_LABEL_BUFFER_TOO_SMALL,
                  field<&Message::label>, put_label),
    MQPORT_BUFFER(PROPID_M_EXTENSION, byte_vector, PROPID_M_EXTENSION_LEN, MQ_ERROR_BUFFER_OVERFLOW,
                  field<&Message::extension>, put<&Message::extension>),
    read_write<&Message::app_specific>(MQPORT_PROPERTY(PROPID_M_APPSPECIFIC, VT_UI4)),
    read_write<&Message::correlation_id>(MQPORT_PROPERTY(PROPID_M_CORRELATIONID, byte_vector)),
    read_write<&Message::message_class, &GivenProperties::message_class>(
        MQPORT_PROPERTY(PROPID_M_CLASS, VT_UI2)),

    // Delivery
    ranged<&Message::priority, engine::checked_priority>(MQPORT_PROPERTY(PROPID_M_PRIORITY, VT_UI1)),
    ranged<&Message::recoverable, engine::checked_delivery>(MQPORT_PROPERTY(PROPID_M_DELIVERY, VT_UI1)),
    ranged<&Message::acknowledge, engine::checked_acknowledge>(MQPORT_PROPERTY(PROPID_M_ACKNOWLEDGE, VT_UI1)),
    ranged<&Message::journal, engine::checked_journal>(MQPORT_PROPERTY(PROPID_M_JOURNAL, VT_UI1)),
    ranged<&Message::trace, engine::checked_trace>(MQPORT_PROPERTY(PROPID_M_TRACE, VT_UI1)),
    read_write<&Message::time_to_reach_queue>(MQPORT_PROPERTY(PROPID_M_TIME_TO_REACH_QUEUE, VT_UI4)),
    read_write<&Message::time_to_be_received>(MQPORT_PROPERTY(PROPID_M_TIME_TO_BE_RECEIVED, VT_UI4)),

    // Queues
    MQPORT_BUFFER(PROPID_M_DEST_FORMAT_NAME, VT_LPWSTR, PROPID_M_DEST_FORMAT_NAME_LEN, name_too_small,
                  field<&Message::destination>, nullptr),
    MQPORT_BUFFER(PROPID_M_DEST_QUEUE, VT_LPWSTR, PROPID_M_DEST_QUEUE_LEN, name_too_small,
                  field<&Message::destination_queue>, nullptr),
    MQPORT_BUFFER(PROPID_M_RESP_FORMAT_NAME, VT_LPWSTR, PROPID_M_RESP_FORMAT_NAME_LEN, name_too_small,
                  field<&Message::response_destination>,
                  put<&Message::response_destination, &GivenProperties::response_destination>),
    MQPORT_BUFFER(PROPID_M_RESP_QUEUE, VT_LPWSTR, PROPID_M_RESP_QUEUE_LEN, name_too_small,
                  field<&Message::response_queue>,
                  put<&Message::response_queue, &GivenProperties::response_queue>),
    MQPORT_BUFFER(PROPID_M_ADMIN_QUEUE, VT_LPWSTR, PROPID_M_ADMIN_QUEUE_LEN, name_too_small,
                  field<&Message::admin_queue>, put<&Message::admin_queue>),
    MQPORT_BUFFER(PROPID_M_DEADLETTER_QUEUE, VT_LPWSTR, PROPID_M_DEADLETTER_QUEUE_LEN, name_too_small,
                  field<&Message::dead_letter_queue>, put<&Message::dead_letter_queue>),
    MQPORT_BUFFER(PROPID_M_XACT_STATUS_QUEUE, VT_LPWSTR, PROPID_M_XACT_STATUS_QUEUE_LEN, name_too_small,
                  no_text, nullptr),

    // Set by the queue manager
    read_only<&Message::id>(MQPORT_PROPERTY(PROPID_M_MSGID, byte_vector)),
    read_only<&Message::lookup_id>(MQPORT_PROPERTY(PROPID_M_LOOKUPID, VT_UI8)),
    {MQPORT_PROPERTY(PROPID_M_SRC_MACHINE_ID, VT_CLSID), source_machine},
    {MQPORT_PROPERTY(PROPID_M_VERSION, VT_UI4), always<interop::sender_version>},
    read_only<&Message::sent_time>(MQPORT_PROPERTY(PROPID_M_SENTTIME, VT_UI4)),
    read_only<&Message::arrived_time>(MQPORT_PROPERTY(PROPID_M_ARRIVEDTIME, VT_UI4)),
    read_only<&Message::transaction_id>(MQPORT_PROPERTY(PROPID_M_XACTID, byte_vector)),
    read_only<&Message::first_in_transaction>(MQPORT_PROPERTY(PROPID_M_FIRST_IN_XACT, VT_UI1)),
    read_only<&Message::last_in_transaction>(MQPORT_PROPERTY(PROPID_M_LAST_IN_XACT, VT_UI1)),
    read_only<&Message::abort_count>(MQPORT_PROPERTY(PROPID_M_ABORT_COUNT, VT_UI4)),
    read_only<&Message::move_count>(MQPORT_PROPERTY(PROPID_M_MOVE_COUNT, VT_UI4)),
    read_only<&Message::last_move_time>(MQPORT_PROPERTY(PROPID_M_LAST_MOVE_TIME, VT_UI4)),

    // Security. No signature is ever verified.
    ranged<&Message::privacy_level, engine::checked_privacy_level_or_aes>(
        MQPORT_PROPERTY(PROPID_M_PRIV_LEVEL, VT_UI4)),
    ranged<&Message::authentication_level, engine::checked_authentication_level>(
        MQPORT_PROPERTY(PROPID_M_AUTH_LEVEL, VT_UI4)),
    {MQPORT_PROPERTY(PROPID_M_AUTHENTICATED, VT_UI1), always<MQMSG_AUTHENTICATION_NOT_REQUESTED>},
    {MQPORT_PROPERTY(PROPID_M_AUTHENTICATED_EX, VT_UI1), always<MQMSG_AUTHENTICATION_NOT_REQUESTED>},
    {MQPORT_PROPERTY(PROPID_M_SECURITY_CONTEXT, VT_UI4), nullptr, put_security_context},
    read_write<&Message::hash_algorithm>(MQPORT_PROPERTY(PROPID_M_HASH_ALG, VT_UI4)),
    read_write<&Message::encryption_algorithm>(MQPORT_PROPERTY(PROPID_M_ENCRYPTION_ALG, VT_UI4)),
    read_write<&Message::sender_id_type>(MQPORT_PROPERTY(PROPID_M_SENDERID_TYPE, VT_UI4)),
    MQPORT_BUFFER(PROPID_M_SENDER_CERT, byte_vector, PROPID_M_SENDER_CERT_LEN,
                  MQ_ERROR_SENDER_CERT_BUFFER_TOO_SMALL,
                  field<&Message::sender_certificate>, put<&Message::sender_certificate>),

    // Connector applications
    read_write<&Message::connector_type>(MQPORT_PROPERTY(PROPID_M_CONNECTOR_TYPE, VT_CLSID)),
    MQPORT_BUFFER(PROPID_M_SENDERID, byte_vector, PROPID_M_SENDERID_LEN, MQ_ERROR_SENDERID_BUFFER_TOO_SMALL,
                  field<&Message::sender_id>, put<&Message::sender_id, &GivenProperties::sender_id>),
    MQPORT_BUFFER(PROPID_M_DEST_SYMM_KEY, byte_vector, PROPID_M_DEST_SYMM_KEY_LEN,
                  MQ_ERROR_SYMM_KEY_BUFFER_TOO_SMALL, field<&Message::symmetric_key>,
                  put<&Message::symmetric_key, &GivenProperties::symmetric_key>),
    MQPORT_BUFFER(PROPID_M_SIGNATURE, byte_vector, PROPID_M_SIGNATURE_LEN,
                  MQ_ERROR_SIGNATURE_BUFFER_TOO_SMALL,
                  field<&Message::signature>, put<&Message::signature, &GivenProperties::signature>),
    read_write<&Message::provider_type, &GivenProperties::provider_type>(
        MQPORT_PROPERTY(PROPID_M_PROV_TYPE, VT_UI4)),
    MQPORT_BUFFER(PROPID_M_PROV_NAME, VT_LPWSTR, PROPID_M_PROV_NAME_LEN, MQ_ERROR_PROV_NAME_BUFFER_TOO_SMALL,
                  field<&Message::provider_name>,
                  put<&Message::provider_name, &GivenProperties::provider_name>),

    // HTTP
    MQPORT_BUFFER(PROPID_M_SOAP_ENVELOPE, VT_LPWSTR, PROPID_M_SOAP_ENVELOPE_LEN, MQ_ERROR_BUFFER_OVERFLOW,
                  no_text, nullptr),
    MQPORT_BUFFER(PROPID_M_COMPOUND_MESSAGE, byte_vector, PROPID_M_COMPOUND_MESSAGE_SIZE,
                  MQ_ERROR_BUFFER_OVERFLOW, no_bytes, nullptr),
    {MQPORT_PROPERTY(PROPID_M_SOAP_HEADER, VT_LPWSTR)},
    {MQPORT_PROPERTY(PROPID_M_SOAP_BODY, VT_LPWSTR)},
};
// clang-format on
#undef MQPORT_BUFFER

}  // namespace

std::span<const MessageProperty> message_properties() noexcept { return message_table; }

PropertySet message_set(MQMSGPROPS* properties) {
    return {properties, "MQMSGPROPS", MQ_ERROR_INVALID_PARAMETER};
}

DWORD length_of(const Field& field, Width width) noexcept {
    if (const auto* bytes = get_if<ByteView>(&field)) return static_cast<DWORD>(bytes->size());
    const auto* text = get_if<engine::TextView>(&field);
    return text == nullptr || text->empty() ? 0 : TextBuffer{width}.write(*text);
}

bool has_text_body(const engine::Message& message) noexcept {
    return message.body_type == VT_BSTR || message.body_type == VT_LPWSTR;
}

}  // namespace mqport::capi
