// Deadlines, kept in the store in time order. They need no thread: chores.cpp applies those that are due.
//
// A message's deadline is kept with its queue's, so that one queue can be brought up to date without the
// rest. The queue then has a single timer, which is never later than the first of them. A deadline or timer
// may outlive its subject, and then does nothing.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

struct Timer {
    /// The numbers are part of the stored format.
    enum class Kind : char {
        /// subject: a queue; detail: a position in it. Only format version 1 sets these.
        one_expiry,
        /// subject: an outgoing queue.
        resend,
        /// subject: a sequence id; detail: a number in it.
        confirmation,
        /// subject: a queue.
        expiries,
        /// subject: a queue.
        clearing,
        /// subject: an owner; detail: its transaction.
        ending,
        /// subject: an owner.
        dead_owner,
    };
    TimePoint due;
    Kind kind;
    std::uint64_t subject;
    std::uint64_t detail = 0;
};
/// When a job that has been decided is due.
inline constexpr TimePoint at_once{};

/// Both do nothing with a timer that is never due.
void set_timer(UnitOfWork& work, const Timer& timer);
void cancel_timer(UnitOfWork& work, const Timer& timer);
/// No timer is due before this, and if it has passed, one is due.
TimePoint next_timer(UnitOfWork& work);
std::optional<Timer> first_timer(UnitOfWork& work, TimePoint earliest = at_once);
std::optional<Timer> timer_after(UnitOfWork& work, const Timer& timer);

struct Expiry {
    TimePoint due;
    std::uint64_t position = 0;
};
void set_expiry(UnitOfWork& work, QueueId queue, const Expiry& expiry);
void cancel_expiry(UnitOfWork& work, QueueId queue, const Expiry& expiry);
/// Shows `expire` those that are due by `until`, earliest first, and removes them, until the unit is full.
void take_expiries(UnitOfWork& work, QueueId queue, TimePoint until, FunctionRef<void(const Expiry&)> expire);
/// For a queue that is empty, and is going.
void cancel_expiries(UnitOfWork& work, const QueueRecord& queue);

/// `seconds` after `now`, or never for infinite.
TimePoint deadline_after(TimePoint now, std::uint32_t seconds);
/// Rounded up, so that only a message whose time is up shows 0.
std::uint32_t seconds_until(TimePoint deadline, TimePoint now);

}  // namespace mqport::engine
