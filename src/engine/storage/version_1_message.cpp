// Messages of format version 1 stay as they are in a store, and take the present layout as they are read.
#include "storage/records.hpp"

namespace mqport::engine {
namespace {

/// What its queue's totals hold for it.
std::size_t size_in_version_1(const Message& message) {
    std::size_t size = 232 + message.body.size();
    for (const Text* text :
         {&message.label, &message.admin_queue, &message.response_queue, &message.response_destination,
          &message.provider_name, &message.destination, &message.destination_queue})
        size += text->empty() ? 0 : sizeof(char16_t) * (text->size() + 1);
    for (const Bytes* bytes : {&message.extension, &message.sender_certificate, &message.sender_id,
                               &message.signature, &message.symmetric_key})
        size += bytes->size();
    return size;
}

}  // namespace

StoredMessage read_version_1_message(Decoder& io) {
    Envelope envelope;
    Message m;
    Bytes body;
    io(envelope.reach_by, envelope.receive_by, envelope.provenance, envelope.return_path);
    io(m.id, m.sent_time, m.arrived_time, m.destination, m.destination_queue, m.message_class, m.label);
    io(m.priority, m.recoverable, m.acknowledge, m.journal, m.trace, m.app_specific, m.correlation_id);
    io(m.admin_queue, m.response_queue, m.response_destination, m.dead_letter_queue);
    io(m.transactional, m.transaction_id, m.first_in_transaction, m.last_in_transaction);
    io(m.abort_count, m.move_count, m.last_move_time);
    io(m.privacy_level, m.authentication_level, m.hash_algorithm, m.encryption_algorithm, m.sender_id_type);
    io(m.sender_certificate, m.connector_type, m.sender_id, m.signature, m.symmetric_key, m.provider_type);
    io(m.provider_name, m.extension, m.body_type, m.body_form, body);
    // Version 1 counted aborts here.
    if (m.last_move_time == TimePoint{}) m.move_count = 0;
    m.body = SharedBytes::borrowed(body);
    return {m, envelope, size_in_version_1(m)};
}

}  // namespace mqport::engine
