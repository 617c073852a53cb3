// What the kernel says this process's threads are doing. Only it knows of a thread that has yet to call the
// library, or that another has just woken through the program's own lock or queue.
#pragma once

#include <cstdint>
#include <map>

namespace mqport::testing {

using ThreadId = long;

enum class Activity {
    running,
    /// In Sleep or its like, after which it goes on.
    sleeping,
    /// For a lock, an event or another thread.
    waiting,
    waiting_with_timeout,
    /// For a socket, a file or a signal.
    waiting_for_system,
};

struct ThreadState {
    Activity activity = Activity::running;
    /// How often it has blocked. While that stays the same, it is in the same wait.
    std::uint64_t waits = 0;
    bool is_of_library = false;

    friend bool operator==(const ThreadState&, const ThreadState&) = default;
};
using ThreadStates = std::map<ThreadId, ThreadState>;

ThreadId this_thread_id() noexcept;
/// A thread that has ended counts as running.
ThreadState state_of(ThreadId thread);
/// Of all but the calling thread. Throws std::runtime_error if the system does not tell.
ThreadStates states_of_other_threads();

}  // namespace mqport::testing
