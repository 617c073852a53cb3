#include "engine/stored_message.hpp"

#include "storage/records.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

static_assert(sizeof(MessageHeader) == 80 && std::has_unique_object_representations_v<MessageHeader>);

// The properties are the return path, the postmark, the usual ones, and then the rare ones if any is set.
void usual_fields(auto& io, auto& m) { io(m.app_specific, m.correlation_id, m.label); }

void rare_fields(auto& io, auto& m) {
    io(m.admin_queue, m.response_queue, m.response_destination, m.dead_letter_queue, m.extension);
    io(m.privacy_level, m.authentication_level, m.hash_algorithm, m.encryption_algorithm, m.sender_id_type);
    io(m.sender_certificate, m.connector_type, m.sender_id, m.signature, m.symmetric_key, m.provider_type);
    io(m.provider_name);
}

bool has_rare_fields(const Message& m) {
    const Message unset;
    const auto differ = [&](auto... members) { return ((m.*members != unset.*members) || ...); };
    const auto are_empty = [](const auto&... all) { return (all.empty() && ...); };
    return !are_empty(m.admin_queue, m.response_queue, m.response_destination, m.dead_letter_queue,
                      m.extension, m.sender_certificate, m.sender_id, m.signature, m.symmetric_key,
                      m.provider_name) ||
           !m.connector_type.is_null() ||
           differ(&Message::privacy_level, &Message::authentication_level, &Message::hash_algorithm,
                  &Message::encryption_algorithm, &Message::sender_id_type, &Message::provider_type);
}

/// Between a Message and a MessageHeader, either way.
void copy_header_fields(const auto& from, auto& to) {
    to.priority = from.priority;
    to.acknowledge = from.acknowledge;
    to.journal = from.journal;
    to.body_form = from.body_form;
    to.message_class = from.message_class;
    to.recoverable = from.recoverable;
    to.transactional = from.transactional;
    to.first_in_transaction = from.first_in_transaction;
    to.last_in_transaction = from.last_in_transaction;
    to.trace = from.trace;
    to.body_type = from.body_type;
    to.abort_count = from.abort_count;
    to.move_count = from.move_count;
    to.sent_time = from.sent_time;
    to.arrived_time = from.arrived_time;
    to.last_move_time = from.last_move_time;
}

MessageHeader header_in(std::string_view record) {
    MessageHeader header;
    std::uint64_t eight_flags = 0;
    if (record.size() < sizeof header) Decoder::damaged();
    std::memcpy(&eight_flags, &record[offsetof(MessageHeader, recoverable)], sizeof eight_flags);
    std::memcpy(static_cast<void*>(&header), record.data(), sizeof header);
    if ((eight_flags & ~0x0101010101010101U) != 0 || header.priority > 7 ||
        record.size() - sizeof header < std::size_t{header.properties_size} + header.body_size) {
        Decoder::damaged();
    }
    return header;
}

}  // namespace

MessageHeader header_of(const Message& message, const Envelope& envelope, std::size_t size) {
    MessageHeader header;
    copy_header_fields(message, header);
    header.provenance = envelope.provenance;
    header.is_encrypted = message.privacy_level != 0;
    header.size = static_cast<std::uint32_t>(size);
    header.reach_by = envelope.reach_by;
    header.receive_by = envelope.receive_by;
    return header;
}

StoredMessage::StoredMessage(const MessageHeader& given, const Postmark& postmark, const Message& message,
                             const std::optional<ReturnPath>& return_path)
    : header{given} {
    const bool has_one_destination = postmark.has_one_destination(), has_rare = has_rare_fields(message);
    const auto encode_properties = [&](auto& io) {
        io(return_path, postmark.id, postmark.transaction_id, postmark.destination, has_one_destination);
        if (!has_one_destination) io(postmark.destination_queue);
        usual_fields(io, message);
        if (has_rare) rare_fields(io, message);
    };
    Encoder<false> counter;
    encode_properties(counter);
    header.has_return_path = return_path.has_value();
    header.has_shared_names =
        is_reference(postmark.destination) || is_reference(message.response_destination);
    header.properties_size = static_cast<std::uint32_t>(counter.size());
    header.body_size = static_cast<std::uint32_t>(message.body.size());

    record_ = {sizeof header + counter.size() + message.body.size(), [&](std::uint8_t* bytes) {
                   Encoder<true> out{bytes};
                   out.raw(&header, sizeof header);
                   encode_properties(out);
                   out.raw(message.body.data(), message.body.size());
               }};
}

StoredMessage::StoredMessage(SharedBytes record)
    : header{header_in(record.view())}, record_{std::move(record)} {}

StoredMessage StoredMessage::without_body(std::string_view record) {
    StoredMessage stored;
    stored.header = header_in(record);
    stored.record_ = SharedBytes{record.substr(0, sizeof header + stored.header.properties_size)};
    return stored;
}

std::size_t StoredMessage::length_in(std::string_view bytes) {
    const MessageHeader header = header_in(bytes);
    return sizeof header + header.properties_size + header.body_size;
}

Message StoredMessage::unpack() const {
    Message message;
    std::optional<ReturnPath> skipped;
    Decoder in{contents().substr(0, header.properties_size)};
    bool has_one_destination = false;
    in(skipped, message.id, message.transaction_id, message.destination, has_one_destination);
    if (has_one_destination) {
        message.destination_queue = message.destination;
    } else {
        in(message.destination_queue);
    }
    usual_fields(in, message);
    if (!in.has_ended()) rare_fields(in, message);
    copy_header_fields(header, message);
    message.body = body();
    message.lookup_id = lookup_id;
    message.time_to_reach_queue = seconds_until(header.reach_by, read_at);
    message.time_to_be_received = seconds_until(header.receive_by, read_at);
    return message;
}

Envelope StoredMessage::envelope() const {
    Envelope envelope{header.reach_by, header.receive_by, header.provenance};
    if (header.has_return_path) Decoder{contents()}(envelope.return_path);
    return envelope;
}

SharedBytes StoredMessage::record() const {
    return std::memcmp(&header, record_.data(), sizeof header) == 0 ? record_ : encode(*this);
}

void fields(Decoder& io, StoredMessage& stored) {
    if (!io.rest().starts_with(char{MessageHeader::present_layout})) {
        stored = read_version_1_message(io);
        return;
    }
    const std::size_t length = StoredMessage::length_in(io.rest());
    stored = StoredMessage{SharedBytes{io.rest().substr(0, length)}};
    io.skip(length);
}

}  // namespace mqport::engine
