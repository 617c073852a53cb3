#include "messages/outcomes.hpp"

#include "messages/arrival.hpp"
#include "messages/discard_counts.hpp"
#include "messages/queue_order.hpp"
#include "names/lookup.hpp"
#include "outgoing/receiving_stream.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/shared_names.hpp"

namespace mqport::engine {
namespace {

std::uint8_t ack_bit_for(MessageClass outcome) {
    if (is_negative(outcome)) return is_non_arrival(outcome) ? ack::not_arrived : ack::not_received;
    return outcome == MessageClass::ack_receive ? ack::received : ack::arrived;
}

void keep_copy(UnitOfWork& work, QueueId queue, StoredMessage copy) {
    copy.header.provenance = Provenance::copy;
    copy.header.has_return_path = false;
    enqueue(work, queue, copy);
}

QueueId dead_letter_queue_for(UnitOfWork& work, const StoredMessage& stored) {
    if (!stored.header.transactional) return dead_letter_queue;
    if (const Text path = stored.unpack().dead_letter_queue; !path.empty()) {
        const QueueRecord* chosen = find_by_path(work, parse_path_name(path));
        if (chosen != nullptr && chosen->properties.transactional) return chosen->id;
    }
    return transactional_dead_letter_queue;
}

/// Returns whether the queue's journal took a copy.
bool keep_in_queue_journal(UnitOfWork& work, const QueueRecord& queue, const StoredMessage& stored) {
    if (queue.deleted || !queue.properties.journal) return false;
    const std::uint64_t bytes = work.queue(queue.journal).bytes + stored.header.size;
    if (exceeds(bytes, queue.properties.journal_quota)) return false;
    keep_copy(work, queue.journal, stored);
    return true;
}

/// Tells whoever asked to be told.
void report_discard(UnitOfWork& work, const StoredMessage& stored, MessageClass cause) {
    acknowledge(work, stored, cause);
    // A transactional message's dead letter belongs on the computer that sent it.
    if (stored.header.has_return_path) {
        send_final_ack(work, stored, cause);
    } else {
        keep_dead_letter(work, stored, cause);
    }
}

}  // namespace

// [MS-MQQB] 3.1.7.15.
void acknowledge(UnitOfWork& work, const StoredMessage& stored, MessageClass outcome) {
    if ((stored.header.acknowledge & ack_bit_for(outcome)) == 0) return;
    const Message original = unpack(work, stored);
    if (original.admin_queue.empty()) return;
    Message reply;
    reply.message_class = outcome;
    reply.correlation_id = original.id;
    reply.label = original.label;
    reply.app_specific = original.app_specific;
    reply.priority = original.priority;
    reply.recoverable = original.recoverable;
    reply.extension = original.extension;
    reply.response_destination = original.destination;
    reply.response_queue = original.destination_queue;
    reply.destination = reply.destination_queue = original.admin_queue;
    if (size_of(reply) > max_message_size) reply.extension.clear();
    if (is_negative(outcome) && size_of(reply) + original.body.size() <= max_message_size) {
        reply.body = original.body;
        reply.body_type = original.body_type;
        reply.body_form = original.body_form;
    }
    post(work, std::move(reply), original.admin_queue);
}

bool is_copied_on_receipt(UnitOfWork& work, const QueueRecord& queue, const MessageHeader& message) {
    return queue.outbox || message.journal != 0 || main_queue_of(work, queue).properties.journal;
}

void complete_receive(UnitOfWork& work, QueueId queue, const StoredMessage& stored) {
    const QueueRecord& record = work.queue(queue);
    if (record.outbox) {
        // An administrator took it, so it will never arrive.
        if (abandon_transmission(work, queue, stored)) discard(work, queue, stored, MessageClass::purged);
        return;
    }
    const bool journaled = keep_in_queue_journal(work, main_queue_of(work, record), stored);
    if (stored.header.provenance == Provenance::copy) return;
    acknowledge(work, stored, MessageClass::ack_receive);
    if (stored.header.has_return_path) send_final_ack(work, stored, MessageClass::ack_receive);
    if (stored.header.provenance == Provenance::sent_here && !journaled)
        keep_in_computer_journal(work, stored);
}

void discard(UnitOfWork& work, QueueId queue, const StoredMessage& stored, MessageClass cause) {
    if (stored.header.provenance == Provenance::copy) return;
    count_discard(work, work.queue(queue), cause, &stored);
    report_discard(work, stored, cause);
}

void discard_for_missing_queue(UnitOfWork& work, const StoredMessage& stored) {
    count_discard_by_name(work, stored.unpack().destination_queue, MessageClass::bad_destination_queue,
                          &stored);
    report_discard(work, stored, MessageClass::bad_destination_queue);
}

void keep_dead_letter(UnitOfWork& work, const StoredMessage& stored, MessageClass cause) {
    if ((stored.header.journal & journal::dead_letter) == 0) return;
    StoredMessage letter = stored;
    letter.header.message_class = cause;
    letter.header.arrived_time = work.now;
    const QueueId queue = dead_letter_queue_for(work, stored);
    work.edit(queue).hears_of_discards = true;
    keep_copy(work, queue, std::move(letter));
}

void keep_in_computer_journal(UnitOfWork& work, const StoredMessage& stored) {
    if ((stored.header.journal & journal::copy) != 0) keep_copy(work, computer_journal, stored);
}

}  // namespace mqport::engine
