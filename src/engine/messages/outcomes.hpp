// What becomes of a message, and the acknowledgments, journal copies and dead letters that each fate calls
// for.
//
// Every message that leaves a queue is either received or discarded, and every discard is counted. Copies in
// journals and dead-letter queues cause nothing further. A transactional message from another computer
// reports back to it, which is why this uses outgoing/.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

// The message has already left its queue when these are called.
void complete_receive(UnitOfWork& work, QueueId queue, const StoredMessage& stored);
void discard(UnitOfWork& work, QueueId queue, const StoredMessage& stored, MessageClass cause);
void discard_for_missing_queue(UnitOfWork& work, const StoredMessage& stored);
/// Whether complete_receive may store the body again.
bool is_copied_on_receipt(UnitOfWork& work, const QueueRecord& queue, const MessageHeader& message);

// Each does nothing unless the message asked for it.
void acknowledge(UnitOfWork& work, const StoredMessage& stored, MessageClass outcome);
void keep_dead_letter(UnitOfWork& work, const StoredMessage& stored, MessageClass cause);
void keep_in_computer_journal(UnitOfWork& work, const StoredMessage& stored);

constexpr bool is_negative(MessageClass outcome) { return outcome >= MessageClass::bad_destination_queue; }
/// Negative, and before the message reached its queue.
constexpr bool is_non_arrival(MessageClass outcome) {
    return is_negative(outcome) && outcome < MessageClass::queue_deleted;
}

}  // namespace mqport::engine
