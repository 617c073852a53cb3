// Knows when the threads beside the test's own have nothing left to do.
//
// They are idle when, at one instant, each is blocked in a wait that only another thread can end. A thread
// that polls never blocks, so while the test waits, one that finds the same queue empty twice, with no change
// between, is held until there is one.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "engine/test_hooks.hpp"
#include "thread_states.hpp"

namespace mqport::testing {

class Workers {
public:
    /// Makes the calling thread the test's. `patience` is real time.
    void begin(std::chrono::milliseconds patience);
    [[nodiscard]] bool is_test_thread() const;

    // Any thread reports these of itself.
    void note_change() noexcept;
    void note_role(engine::ThreadRole role) noexcept;
    void note_read_began() noexcept;
    /// May block.
    void note_read_found_nothing(const engine::Look& look);

    /// For the test's thread. Throws std::runtime_error, which names a thread, when its patience ends.
    void await_idle();
    /// For the test's thread: whether anything has changed since it last asked.
    bool take_changes();
    /// For a worker: whether the test's thread has been in one endless wait, with nothing changing, for the
    /// whole of its patience.
    bool is_test_stuck();

private:
    using Clock = std::chrono::steady_clock;
    struct Worker {
        engine::ThreadRole role = engine::ThreadRole::working;
        /// The epoch in which its latest read began, and the reads of that epoch that found nothing.
        std::uint64_t epoch = 0;
        std::set<engine::Look> looks;
    };
    struct Stall {
        ThreadState state;
        std::uint64_t changes = 0;
        Clock::time_point since;
    };

    void set_awaited(bool is_awaited) noexcept;
    // These need mutex_.
    Worker* this_worker() noexcept;
    bool is_at_rest(ThreadId thread, const ThreadState& state);
    std::optional<ThreadId> first_busy(const ThreadStates& states);

    mutable std::mutex mutex_;
    std::condition_variable epoch_ended_;
    /// It ends with each change, and when the test begins or ceases to wait.
    std::uint64_t epoch_ = 0;
    std::uint64_t changes_ = 0;
    std::uint64_t changes_taken_ = 0;
    bool is_awaited_ = false;
    ThreadId test_thread_ = 0;
    std::chrono::milliseconds patience_{};
    /// The threads that have read a queue, or completed a read.
    std::map<ThreadId, Worker> workers_;
    /// Those that ran before the test began. They need not end their sleeps, unless they read.
    ThreadStates bystanders_;
    /// For other threads that have not read, ThreadState::waits when first seen to wait with a timeout.
    std::map<ThreadId, std::uint64_t> first_waits_;
    Stall stall_;
};

}  // namespace mqport::testing
