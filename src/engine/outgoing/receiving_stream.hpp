// The receiving end of exactly-once delivery: [MS-MQQB] 3.1.5.8.6 and 3.1.7.2.2.
//
// A stream's position changes in the unit that stores its message, only ever forwards, and is kept for good.
#pragma once

#include "engine/transport.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Applies the acceptance rule, and records the outcome in the message's stream.
StreamPosition admit(UnitOfWork& work, const Message& message, const Sequence& sequence);
std::vector<ReceiveInfo> receive_info_of(UnitOfWork& work, const QueueRecord& queue);

Text order_queue_of(const Peer& peer);

/// It has no address or id yet.
Message order_ack_of(const OrderAck& ack);

/// Tells the sender what became of a message, if it was refused or the sender is waiting to hear.
void send_final_ack(UnitOfWork& work, const StoredMessage& stored, MessageClass verdict);
/// The message of `sender`'s that this one is a final acknowledgment of, if it is one.
std::optional<Sequence> read_final_ack(const Message& message, const Guid& sender);

}  // namespace mqport::engine
