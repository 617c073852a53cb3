// Who is using a queue, and what holds its messages up.
#pragma once

#include "engine/management.hpp"

namespace mqport::engine {

struct QueueUser {
    /// As its own machine knows it. These three are 0 and empty if the store did not keep them.
    std::uint32_t process_id = 0;
    std::string program;
    std::string host;
    std::uint32_t handles = 0;
    /// How many of those can receive.
    std::uint32_t receivers = 0;
    bool denies_receive = false;
    /// It is a server that is connected for this outgoing queue.
    bool transmits = false;
    /// The messages that its open transactions have taken from the queue.
    std::uint32_t claims = 0;
    /// When each open transaction first sent, received or moved a message, oldest first; `never` if the store
    /// did not keep that. Only a transaction's first steps are read, so a long one is listed unless the
    /// process's others account for all that it has done to this queue.
    std::vector<TimePoint> transactions;
};

// Both take the name of an active queue, as queue_status() does.

/// With oldest_arrival.
QueueStatus full_queue_status(Engine& engine, TextView format_name);
/// The other living processes that use the queue or its subqueues, in the order in which they joined the
/// store.
std::vector<QueueUser> queue_users(Engine& engine, TextView format_name);

}  // namespace mqport::engine
