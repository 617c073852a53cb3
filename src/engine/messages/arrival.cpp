#include "messages/arrival.hpp"

#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "names/lookup.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/fail.hpp"
#include "storage/shared_names.hpp"

namespace mqport::engine {
namespace {

/// Past this, an acknowledgment gets no new outgoing queue.
constexpr std::uint32_t max_outgoing_queues_for_acks = 10'000;

/// Where the queue manager's own message goes; null if that is nowhere.
const QueueRecord* find_postable(UnitOfWork& work, TextView format_name) {
    const auto name = parse_destination(format_name);
    if (!name) return nullptr;
    const auto remote = remote_queue(work, *name);
    if (!remote) return find_local(work, *name);
    return work.computer().outgoing_queues < max_outgoing_queues_for_acks
               ? &find_or_add_outgoing(work, *remote)
               : find_outgoing(work, *remote);
}

}  // namespace

bool exceeds(std::uint64_t bytes, std::uint32_t quota) {
    return quota != infinite && bytes > std::uint64_t{quota} * 1024;
}

// [MS-MQQB] 3.1.5.8.2 and 3.1.5.8.8. Nothing here is signed or encrypted.
std::optional<MessageClass> refusal(const QueueRecord& queue, const MessageHeader& message) {
    if (queue.deleted) return MessageClass::bad_destination_queue;
    if (queue.outbox) return std::nullopt;
    const QueueProperties& properties = queue.properties;
    if (message.transactional && !properties.transactional) return MessageClass::not_transactional_queue;
    if (!message.transactional && properties.transactional) return MessageClass::not_transactional_message;
    if (properties.authenticate) return MessageClass::bad_signature;
    if (properties.privacy_level == 2 || message.is_encrypted) return MessageClass::bad_encryption;
    if (!has_room_in_queue(queue, message.size)) return MessageClass::queue_exceeds_quota;
    return std::nullopt;
}

void require_acceptable(UnitOfWork& work, const QueueRecord& queue, const MessageHeader& message) {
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

bool has_room_on_computer(UnitOfWork& work, std::uint64_t bytes) {
    if (work.computer().settings.quota == infinite) return true;
    const ComputerRecord& computer = work.edit_computer();
    return !exceeds(computer.bytes + bytes, computer.settings.quota);
}

void require_room_on_computer(UnitOfWork& work, std::uint64_t bytes) {
    if (has_room_on_computer(work, bytes)) return;
    const ComputerRecord& computer = work.computer();
    fail(Errc::insufficient_resources,
         "Computer {} holds {} bytes, and {} more would exceed its quota of {} KB. Receive or purge some "
         "messages, or raise the quota. Delivered messages count until their final acknowledgment.",
         quote(computer.settings.name), computer.bytes, bytes, computer.settings.quota);
}

void deliver(UnitOfWork& work, QueueId queue, StoredMessage& stored) {
    const QueueRecord& record = work.queue(queue);
    if (const auto cause = refusal(record, stored.header)) return discard(work, queue, stored, *cause);
    stored.header.arrived_time = work.now;
    enqueue(work, queue, stored);
    if (!record.outbox) return acknowledge(work, stored, MessageClass::ack_reach_queue);
    if (stored.header.transactional) open_stream(work, queue);
    work.wake(all_outgoing);
}

void post(UnitOfWork& work, Message message, const Text& format_name) {
    message.id = next_id(work);
    message.sent_time = message.arrived_time = work.now;
    message.destination = message.destination_queue = format_name;
    StoredMessage stored = pack(work, message, {}, size_of(message));
    const QueueRecord* queue = find_postable(work, format_name);
    if (queue == nullptr) return discard_for_missing_queue(work, stored);
    if (is_negative(message.message_class) && !queue->outbox) work.edit(queue->id).hears_of_discards = true;
    deliver(work, queue->id, stored);
}

}  // namespace mqport::engine
