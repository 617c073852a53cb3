// The sending end of exactly-once delivery: [MS-MQQB] 3.1.1.5, 3.1.5.6, 3.1.5.7 and 3.1.7.1.3.
#pragma once

#include "work.hpp"

namespace mqport::engine {

/// Gives an outgoing queue its stream, if it has none yet.
void open_stream(Work& work, QueueId queue);

/// Numbers a transactional message at its first transmission, and works out its PrevNo at every one.
/// Empty if it must wait because the sequence has run out of numbers.
std::optional<Sequence> number_for_transmission(Work& work, QueueId queue, const Stored& stored);
/// Has the connection carry the transactional messages again.
void rewind_stream(Work& work, QueueId queue);
/// For a new peer. It has seen none of the sequence, so it would refuse any first PrevNo but 0 for ever.
void forget_acknowledged(Work& work, QueueId queue);
/// Takes a message that has left an outgoing queue unacknowledged out of the stream. Returns false if the
/// receiver has already said what became of it, in which case it is not a discard.
bool abandon_transmission(Work& work, QueueId queue, const Stored& stored);

void take_order_ack(Work& work, const Guid& peer, std::uint64_t sequence_id, std::uint32_t number);
void take_final_ack(Work& work, const Guid& peer, const Sequence& sequence, MessageClass verdict);

void resend_timed_out(Work& work, QueueId queue, TimePoint due);
void give_up_on_confirmation(Work& work, std::uint64_t sequence_id, std::uint32_t number);

SendInfo send_info_of(Work& work, const QueueRecord& queue);

}  // namespace mqport::engine
