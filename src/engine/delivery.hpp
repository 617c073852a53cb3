// What becomes of a message: arrival, receipt or discard, with the acknowledgments, journal copies and dead
// letters that each calls for.
#pragma once

#include "work.hpp"

namespace mqport::engine {

/// Why this queue would discard the message on arrival, if it would.
std::optional<MessageClass> refusal(const QueueRecord& queue, const Message& message);
/// In strict mode, throws if the queue would discard the message.
void require_acceptable(Work& work, const QueueRecord& queue, const Message& message);
void require_room_on_computer(Work& work, std::uint64_t bytes);

/// Puts a message in a local or outgoing queue, or discards it.
void deliver(Work& work, QueueId queue, Stored& stored);
/// Sends a message that the queue manager itself made. Failing to queue it is counted, not reported.
void post(Work& work, Message message, const Text& format_name);

// The message has already left its queue when these three are called.
void complete_receive(Work& work, QueueId queue, const Stored& stored);
void discard(Work& work, QueueId queue, const Stored& stored, MessageClass cause);
void discard_for_missing_queue(Work& work, const Stored& stored);

void expire(Work& work, QueueId queue, std::uint64_t position);
/// Discards every message that no transaction holds.
void discard_all(Work& work, QueueId queue, MessageClass cause);

// Each does nothing unless the message asked for it.
void keep_dead_letter(Work& work, const Stored& stored, MessageClass cause);
void keep_in_computer_journal(Work& work, const Stored& stored);

constexpr bool is_negative(MessageClass outcome) { return outcome >= MessageClass::bad_destination_queue; }
/// Negative, and before the message reached its queue.
constexpr bool is_non_arrival(MessageClass outcome) {
    return is_negative(outcome) && outcome < MessageClass::queue_deleted;
}

}  // namespace mqport::engine
