// A sender's wait for final acknowledgments: [MS-MQQB] 3.1.5.7.
//
// A transactional message that asks for a journal copy or a dead letter has a Confirmation from its first
// transmission until both its order acknowledgment and its final one have come, in either order.
#pragma once

#include "work.hpp"

namespace mqport::engine {

// These do nothing for a message that asked for neither.

void expect_verdict(Work& work, QueueId queue, const Sequence& sequence, const Stored& stored);
bool has_verdict(Work& work, const Sequence& sequence);
/// The message has had its order acknowledgment, and has left the outgoing queue.
void hold_for_verdict(Work& work, const Sequence& sequence, Stored stored);
/// The message has lost its number. Acts on its verdict if that has come, and returns whether it had.
bool stop_expecting_verdict(Work& work, const Sequence& sequence, const Stored& stored);

/// Returns the outgoing queue that the message went through, if that is still known.
std::optional<QueueId> take_final_ack(Work& work, const Guid& peer, const Sequence& sequence,
                                      MessageClass verdict);
void give_up_on_verdict(Work& work, const Sequence& sequence);

}  // namespace mqport::engine
