// Deadlines, kept in the store in time order. They need no thread: each operation applies those that are due.
#pragma once

#include "work.hpp"

namespace mqport::engine {

struct Timer {
    enum class Kind : char {
        /// subject: a queue; detail: a position in it.
        expiry,
        /// subject: an outgoing queue.
        resend,
        /// subject: a sequence id; detail: a number in it.
        confirmation,
    };
    TimePoint due;
    Kind kind;
    std::uint64_t subject;
    std::uint64_t detail = 0;
};

/// Both do nothing with a timer that is never due.
void set_timer(Work& work, const Timer& timer);
void cancel_timer(Work& work, const Timer& timer);

/// Applies a bounded batch, and returns whether any was due. If none was, sets work.next_timer.
bool apply_due_timers(Work& work);

/// `seconds` after `now`, or never for infinite.
TimePoint deadline_after(TimePoint now, std::uint32_t seconds);
/// Rounded up, so that only a message whose time is up shows 0.
std::uint32_t seconds_until(TimePoint deadline, TimePoint now);

}  // namespace mqport::engine
