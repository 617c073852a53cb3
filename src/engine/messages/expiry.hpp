// Messages whose time is up. Each is discarded as of the moment that it fell due, however much later a
// process comes to do it. One that has been transmitted first waits for the receiver's word, from outgoing/.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// A batch of those that are due by `until`.
void expire_messages(UnitOfWork& work, QueueId queue, TimePoint until);
/// Does nothing if the message has gone.
void expire(UnitOfWork& work, QueueId queue, std::uint64_t position);
/// With no wait for a receiver.
void discard_expired(UnitOfWork& work, QueueId queue, const StoredMessage& stored);

}  // namespace mqport::engine
