#include "delivery.hpp"

#include "contents.hpp"
#include "discards.hpp"
#include "fail.hpp"
#include "receiving_stream.hpp"
#include "resolve.hpp"
#include "sending_stream.hpp"
#include "timers.hpp"

namespace mqport::engine {
namespace {

/// Past this, an acknowledgment gets no new outgoing queue.
constexpr std::uint32_t max_outgoing_queues_for_acks = 10'000;

bool exceeds(std::uint64_t bytes, std::uint32_t quota) {
    return quota != infinite && bytes > std::uint64_t{quota} * 1024;
}

std::uint8_t ack_bit_for(MessageClass outcome) {
    if (is_negative(outcome)) return is_non_arrival(outcome) ? ack::not_arrived : ack::not_received;
    return outcome == MessageClass::ack_receive ? ack::received : ack::arrived;
}

// [MS-MQQB] 3.1.7.15.
void acknowledge(Work& work, const Message& original, MessageClass outcome) {
    if ((original.acknowledge & ack_bit_for(outcome)) == 0 || original.admin_queue.empty()) return;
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

void keep_copy(Work& work, QueueId queue, Stored copy) {
    copy.provenance = Provenance::copy;
    copy.return_path.reset();
    enqueue(work, queue, copy);
}

QueueId dead_letter_queue_for(Work& work, const Message& message) {
    if (!message.transactional) return dead_letter_queue;
    if (!message.dead_letter_queue.empty()) {
        const QueueRecord* chosen = find_by_path(work, parse_path_name(message.dead_letter_queue));
        if (chosen != nullptr && chosen->properties.transactional) return chosen->id;
    }
    return transactional_dead_letter_queue;
}

/// Returns whether the queue's journal took a copy.
bool keep_in_queue_journal(Work& work, const QueueRecord& queue, const Stored& stored) {
    if (queue.deleted || !queue.properties.journal) return false;
    const std::uint64_t bytes = work.queue(queue.journal).bytes + size_of(stored.message);
    if (exceeds(bytes, queue.properties.journal_quota)) return false;
    keep_copy(work, queue.journal, stored);
    return true;
}

/// Tells whoever asked to be told.
void report_discard(Work& work, const Stored& stored, MessageClass cause) {
    acknowledge(work, stored.message, cause);
    // A transactional message's dead letter belongs on the computer that sent it.
    if (stored.return_path) {
        send_final_ack(work, stored, cause);
    } else {
        keep_dead_letter(work, stored, cause);
    }
}

/// Where the queue manager's own message goes; null if that is nowhere.
const QueueRecord* find_postable(Work& work, TextView format_name) {
    const auto name = parse_destination(format_name);
    if (!name) return nullptr;
    const auto remote = remote_queue(work, *name);
    if (!remote) return find_local(work, *name);
    return work.computer().outgoing_queues < max_outgoing_queues_for_acks
               ? &find_or_add_outgoing(work, *remote)
               : find_outgoing(work, *remote);
}

}  // namespace

// [MS-MQQB] 3.1.5.8.2 and 3.1.5.8.8. Nothing here is signed or encrypted.
std::optional<MessageClass> refusal(const QueueRecord& queue, const Message& message) {
    if (queue.deleted) return MessageClass::bad_destination_queue;
    if (queue.outbox) return std::nullopt;
    const QueueProperties& properties = queue.properties;
    if (message.transactional && !properties.transactional) return MessageClass::not_transactional_queue;
    if (!message.transactional && properties.transactional) return MessageClass::not_transactional_message;
    if (properties.authenticate) return MessageClass::bad_signature;
    if (properties.privacy_level == 2 || message.privacy_level != 0) return MessageClass::bad_encryption;
    if (exceeds(queue.bytes + queue.subqueue_bytes + size_of(message), properties.quota)) {
        return MessageClass::queue_exceeds_quota;
    }
    return std::nullopt;
}

void require_acceptable(Work& work, const QueueRecord& queue, const Message& message) {
    const auto cause = work.engine.is_strict() ? refusal(queue, message) : std::nullopt;
    if (!cause) return;
    const auto refuse = [&](Errc code, const char* remedy) {
        fail(code, "The queue {} would discard this message: {}. {}", quote(direct_name_of(work, queue)),
             describe_cause(*cause), remedy);
    };
    switch (*cause) {
        case MessageClass::not_transactional_queue:
            return refuse(Errc::transaction_usage, "Send it outside a transaction.");
        case MessageClass::not_transactional_message:
            return refuse(Errc::transaction_usage, "Send it in a transaction, or with MQ_SINGLE_MESSAGE.");
        case MessageClass::queue_exceeds_quota:
            return refuse(Errc::insufficient_resources, "Receive some messages, or raise the Quota.");
        case MessageClass::bad_destination_queue:
            return refuse(Errc::queue_deleted, "Create the queue and open it again.");
        default: return refuse(Errc::access_denied, "Clear the queue's Authenticate and PrivLevel.");
    }
}

void require_room_on_computer(Work& work, std::uint64_t bytes) {
    if (work.computer().settings.quota == infinite) return;
    const ComputerRecord& computer = work.edit_computer();
    if (exceeds(computer.bytes + bytes, computer.settings.quota)) {
        fail(Errc::insufficient_resources,
             "Computer {} holds {} bytes, and {} more would exceed its quota of {} KB. Receive or purge some "
             "messages, or raise the quota.",
             quote(computer.settings.name), computer.bytes, bytes, computer.settings.quota);
    }
}

void deliver(Work& work, QueueId queue, Stored& stored) {
    const QueueRecord& record = work.queue(queue);
    if (const auto cause = refusal(record, stored.message)) return discard(work, queue, stored, *cause);
    stored.message.arrived_time = work.now;
    enqueue(work, queue, stored);
    if (!record.outbox) {
        acknowledge(work, stored.message, MessageClass::ack_reach_queue);
        return;
    }
    if (stored.message.transactional) open_stream(work, queue);
    work.wake(all_outgoing);
}

void post(Work& work, Message message, const Text& format_name) {
    Stored stored{std::move(message)};
    stored.message.id = work.next_id();
    stored.message.sent_time = work.now;
    stored.message.destination = stored.message.destination_queue = format_name;
    if (const QueueRecord* queue = find_postable(work, format_name)) {
        deliver(work, queue->id, stored);
    } else {
        discard_for_missing_queue(work, stored);
    }
}

void complete_receive(Work& work, QueueId queue, const Stored& stored) {
    const QueueRecord& record = work.queue(queue);
    if (record.outbox) {
        // An administrator took it, so it will never arrive.
        if (abandon_transmission(work, queue, stored)) discard(work, queue, stored, MessageClass::purged);
        return;
    }
    const bool journaled = keep_in_queue_journal(work, main_queue_of(work, record), stored);
    if (stored.provenance == Provenance::copy) return;
    acknowledge(work, stored.message, MessageClass::ack_receive);
    if (stored.return_path) send_final_ack(work, stored, MessageClass::ack_receive);
    if (stored.provenance == Provenance::sent_here && !journaled) keep_in_computer_journal(work, stored);
}

void discard(Work& work, QueueId queue, const Stored& stored, MessageClass cause) {
    if (stored.provenance == Provenance::copy) return;
    count_discard(work, work.queue(queue), cause);
    report_discard(work, stored, cause);
}

void discard_for_missing_queue(Work& work, const Stored& stored) {
    count_discard_by_name(work, stored.message.destination_queue, MessageClass::bad_destination_queue);
    report_discard(work, stored, MessageClass::bad_destination_queue);
}

void expire(Work& work, QueueId queue, std::uint64_t position) {
    const QueueRecord* record = work.find_queue(queue);
    const auto stored = record != nullptr ? message_at(work, queue, position) : std::nullopt;
    if (!stored) return;
    if (record->outbox && awaits_receiver(work, *record, *stored)) {
        // It may well have arrived. It stays, though it is not transmitted again.
        const TimePoint end_of_grace = expiry_of(*record, *stored) + acknowledgment_grace;
        if (work.now < end_of_grace)
            return set_timer(work, {end_of_grace, Timer::Kind::expiry, queue, position});
    }
    dequeue(work, queue, *stored);
    if (!record->outbox) {
        discard(work, queue, *stored, MessageClass::receive_timeout);
    } else if (abandon_transmission(work, queue, *stored)) {
        discard(work, queue, *stored, MessageClass::reach_queue_timeout);
    }
}

void discard_all(Work& work, QueueId queue, MessageClass cause) {
    const bool is_outgoing = work.queue(queue).outbox.has_value();
    // Discarding can put acknowledgments and dead letters into this same queue. Those are later arrivals.
    const std::uint64_t newest = main_queue_of(work, work.queue(queue)).last_counter;
    for (auto stored = message_after(work, queue, 0); stored;
         stored = message_after(work, queue, stored->message.lookup_id)) {
        if (counter_of(stored->message.lookup_id) > newest) continue;
        dequeue(work, queue, *stored);
        if (!is_outgoing || abandon_transmission(work, queue, *stored)) discard(work, queue, *stored, cause);
    }
}

void keep_dead_letter(Work& work, const Stored& stored, MessageClass cause) {
    if ((stored.message.journal & journal::dead_letter) == 0) return;
    Stored letter = stored;
    letter.message.message_class = cause;
    letter.message.arrived_time = work.now;
    keep_copy(work, dead_letter_queue_for(work, stored.message), std::move(letter));
}

void keep_in_computer_journal(Work& work, const Stored& stored) {
    if ((stored.message.journal & journal::copy) != 0) keep_copy(work, computer_journal, stored);
}

}  // namespace mqport::engine
