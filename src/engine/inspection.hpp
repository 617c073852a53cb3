// What an operator asks of a queue that its record does not say. Nothing here grows with its depth.
#pragma once

#include "engine/queue_users.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

// Both include the queue's subqueues.

/// Of the messages that are first in their priority, whether a transaction holds them or not.
std::optional<TimePoint> oldest_arrival_in(UnitOfWork& work, const QueueRecord& queue);
std::vector<QueueUser> users_of(UnitOfWork& work, const QueueRecord& queue);

}  // namespace mqport::engine
