// Work that is owed whether or not anyone asks: timers that are due, and jobs that have been decided.
//
// A job that grows with a queue or a transaction is decided in one small unit, which marks the queues that it
// concerns and sets a timer that is due at once. It is then carried out in batches, by whoever comes. A user
// of a marked queue first helps to finish the job, and so never sees half of it. A user of any other queue
// does one batch and goes on.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Between two batches of one job. No store hands its lock to waiters in turn, so without a pause the job
/// would take it straight back.
inline constexpr std::chrono::microseconds pause_for_others{200};

/// Does a batch of the computer's chores, earliest first. As a Preparation, it waits for them all.
Readiness do_due_chores(UnitOfWork& work);

enum class Use : bool { adding, reading };
/// Does a batch of what must be finished before the queue is used. The queue need not exist.
Readiness catch_up(UnitOfWork& work, QueueId queue, Use use);
/// The same for reading, with the queue's journal and subqueues.
Readiness catch_up_with_parts(UnitOfWork& work, const QueueRecord& queue);

}  // namespace mqport::engine
