// Makes allocations fail, one after another. Link the target mqport_failing_allocation.
//
// It replaces operator new, through which the library also allocates BSTRs, arrays and task memory.
// ThreadSanitizer keeps its own operator new, so nothing fails there.
#pragma once

#include <cstddef>

namespace mqport::tests {

enum class Shortage {
    /// One allocation fails.
    brief,
    /// So does every later one, which starves the code that cleans up.
    lasting,
};

/// While it lives, this thread's allocations fail after `successes` more have succeeded. Catch2's assertions
/// allocate, so keep them out of its scope.
class FailingAllocation {
public:
    explicit FailingAllocation(std::size_t successes, Shortage shortage = Shortage::brief) noexcept;
    FailingAllocation(const FailingAllocation&) = delete;
    FailingAllocation& operator=(const FailingAllocation&) = delete;
    ~FailingAllocation();

    [[nodiscard]] bool has_failed() const noexcept { return has_failed_; }
    /// For operator new: counts one allocation, and says whether it is to fail.
    bool refuses_next() noexcept;

private:
    std::size_t successes_;
    Shortage shortage_;
    bool has_failed_ = false;
};

/// The blocks that operator new has given out, on any thread, and that have not been deleted.
std::ptrdiff_t live_allocations() noexcept;

/// Runs `attempt` with its first allocation failing, then its second, and so on, until it runs with no
/// failure. After each run, with memory plentiful again, calls `inspect(result, an_allocation_failed)`.
/// Returns the number of runs that met a failure.
template <class Attempt, class Inspect>
std::size_t fail_each_allocation(Shortage shortage, Attempt attempt, Inspect inspect) {
    for (std::size_t successes = 0;; ++successes) {
        bool failed = false;
        const auto result = [&] {
            const FailingAllocation failing{successes, shortage};
            auto outcome = attempt();
            failed = failing.has_failed();
            return outcome;
        }();
        inspect(result, failed);
        if (!failed) return successes;
    }
}

}  // namespace mqport::tests
