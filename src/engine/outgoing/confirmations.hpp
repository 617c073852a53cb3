// A sender's wait for final acknowledgments: [MS-MQQB] 3.1.5.7.
//
// A verdict is the class of a final acknowledgment: the message was received, or why it was not.
//
// A transactional message that asks for a journal copy or a dead letter has a Confirmation from its first
// transmission until both its order acknowledgment and its final one have come, in either order.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

// These do nothing for a message that asked for neither.

void expect_verdict(UnitOfWork& work, QueueId queue, const Sequence& sequence, const StoredMessage& stored);
bool has_verdict(UnitOfWork& work, const Sequence& sequence);
/// The message has had its order acknowledgment, and has left the outgoing queue.
void hold_for_verdict(UnitOfWork& work, const Sequence& sequence, StoredMessage stored);
/// The message has lost its number. Acts on its verdict if that has come, and returns whether it had.
bool stop_expecting_verdict(UnitOfWork& work, const Sequence& sequence, const StoredMessage& stored);

/// Returns the outgoing queue that the message went through, if that is still known.
std::optional<QueueId> take_final_ack(UnitOfWork& work, const Guid& peer, const Sequence& sequence,
                                      MessageClass verdict);
void give_up_on_verdict(UnitOfWork& work, const Sequence& sequence, TimePoint due);
/// A batch of all those that the queue awaits. Returns whether that was the last.
bool give_up_on_verdicts(UnitOfWork& work, QueueId queue);

}  // namespace mqport::engine
