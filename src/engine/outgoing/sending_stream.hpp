// The sending end of exactly-once delivery: [MS-MQQB] 3.1.1.5, 3.1.5.6 and 3.1.7.1.3.
//
// A stream is a series of sequences, and a receiver drops any number that it has seen. The store may have
// been put back from a backup, and cannot tell. So no number is taken on the store's word alone: a sequence's
// id comes from the clock at its first transmission, and only the process that began a sequence adds to it.
#pragma once

#include "engine/transport.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// How long past its limit a transmitted message waits for the receiver's word. An acknowledgment may be
/// delayed by 10 s: [MS-MQQB] note 52.
inline constexpr std::chrono::seconds acknowledgment_grace{15};

/// Gives an outgoing queue its stream, if it has none yet.
void open_stream(UnitOfWork& work, QueueId queue);
SendingStream& stream_of(UnitOfWork& work, QueueId queue);
/// The outgoing queue whose present or previous sequence this is, if it leads to `peer`.
std::optional<QueueId> queue_of_sequence(UnitOfWork& work, const Guid& peer, std::uint64_t sequence_id);

/// Numbers a transactional message at its first transmission, and works out its PrevNo at every one.
/// Empty if it must wait for the present sequence to be acknowledged.
std::optional<Sequence> number_for_transmission(UnitOfWork& work, QueueId queue, const StoredMessage& stored);
/// A resend has passed over this message, since it is past its limit.
void leave_out(UnitOfWork& work, QueueId queue, std::uint64_t position);
/// Has the connection carry the transactional messages again.
void rewind_stream(UnitOfWork& work, QueueId queue);
/// Whether the message has been transmitted, and the receiver may yet say that it has it.
bool awaits_receiver(UnitOfWork& work, const QueueRecord& queue, const StoredMessage& stored);
/// Takes a message that has left an outgoing queue unacknowledged out of the stream. Returns false if the
/// receiver has already said what became of it, in which case it is not a discard.
bool abandon_transmission(UnitOfWork& work, QueueId queue, const StoredMessage& stored);

/// Busy until all that it covers has been freed.
Readiness take_order_ack(UnitOfWork& work, const Guid& peer, const OrderAck& ack);
void resend_timed_out(UnitOfWork& work, QueueId queue, TimePoint due);

SendInfo send_info_of(UnitOfWork& work, const QueueRecord& queue);

}  // namespace mqport::engine
