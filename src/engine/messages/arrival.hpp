// A message arriving at a queue: what the queue refuses, and quotas.
//
// A queue's refusal is a discard, of which the sender hears only if it asked to. Only the computer's quota,
// and strict mode, fail the call itself.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Why this queue would discard the message on arrival, if it would.
std::optional<MessageClass> refusal(const QueueRecord& queue, const MessageHeader& message);
/// In strict mode, throws if the queue would discard the message.
void require_acceptable(UnitOfWork& work, const QueueRecord& queue, const MessageHeader& message);
/// `quota` is in kilobytes, or infinite.
bool exceeds(std::uint64_t bytes, std::uint32_t quota);
/// Within its quota, which its subqueues share.
inline bool has_room_in_queue(const QueueRecord& queue, std::uint64_t bytes) {
    return !exceeds(queue.bytes + queue.subqueue_bytes + bytes, queue.properties.quota);
}
bool has_room_on_computer(UnitOfWork& work, std::uint64_t bytes);
void require_room_on_computer(UnitOfWork& work, std::uint64_t bytes);

/// Puts a message in a local or outgoing queue, or discards it.
void deliver(UnitOfWork& work, QueueId queue, StoredMessage& stored);
/// Sends a message that the queue manager itself made. Failing to queue it is counted, not reported.
void post(UnitOfWork& work, Message message, const Text& format_name);

}  // namespace mqport::engine
