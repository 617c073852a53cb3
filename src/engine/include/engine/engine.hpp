// A process's connection to one computer, and the one loop that runs its units of work.
//
// The engine keeps nothing that another process would need: the store is the only truth. Its operations are
// in catalog.hpp, handle.hpp, transaction.hpp, management.hpp and transport.hpp. docs/architecture.md has its
// terms, and says what a unit may do.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "engine/store.hpp"
#include "engine/subscription.hpp"
#include "engine/test_hooks.hpp"

namespace mqport::engine {

class OrdinalPool;
struct RecordCache;
class UnitOfWork;

struct Options {
    /// The name that a new store takes.
    Text computer_name;
    bool strict = false;
    std::shared_ptr<TestHooks> hooks = {};
    /// The IPv4 addresses and DNS names of the machine. It must not wait for the network. A sandbox has none.
    std::function<std::vector<std::string>()> machine_names = {};
};

/// Whether an operation can go on in this unit.
enum class Readiness : bool {
    /// The unit was spent on work that comes first. The operation needs another.
    busy,
    ready,
};
/// Does a batch of whatever must be finished before an operation, if there is any.
using Preparation = FunctionRef<Readiness(UnitOfWork&)>;
inline constexpr auto nothing_first = [](UnitOfWork&) { return Readiness::ready; };

class Engine : public std::enable_shared_from_this<Engine> {
public:
    /// Use make_shared.
    Engine(std::unique_ptr<Store> store, Options options);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// Closes the store. Waiting reads, and all later operations, fail with service_not_available.
    void stop() noexcept;
    /// Throws service_not_available after stop, and in a child forked since the engine started.
    void require_running() const;
    [[nodiscard]] bool is_inherited() const noexcept;

    [[nodiscard]] const Guid& computer_id() const noexcept { return computer_id_; }
    /// When strict, a local send that would be discarded fails instead.
    [[nodiscard]] bool is_strict() const noexcept { return strict_; }
    void set_strict(bool strict) noexcept { strict_ = strict; }

    /// Applies all the timers that are due, and returns a time before which no other is.
    TimePoint apply_timers();
    Subscribers& subscribers() noexcept { return subscribers_; }
    [[nodiscard]] TestHooks* hooks() const noexcept { return hooks_.get(); }
    /// It changes when the store has given this process up for dead, and it has joined again.
    [[nodiscard]] OwnerId owner() const noexcept { return owner_; }

    // The rest is for the engine's own operations.

    /// Runs `body` in one unit, once `prepare` finds nothing left to do. Either may run more than once.
    void run(FunctionRef<void(UnitOfWork&)> body, const Intent& intent = {},
             Preparation prepare = nothing_first);
    /// Carries out a job that has been decided. It stands even if this fails: whoever comes next goes on.
    void finish_job(Preparation job) noexcept;

    [[nodiscard]] std::vector<std::string> machine_names() const;
    /// Null if blocked receivers must subscribe instead.
    [[nodiscard]] WaitingLine* waiting_line() const noexcept { return waiting_line_.get(); }
    OrdinalPool& ordinals() noexcept { return *ordinals_; }
    RecordCache& record_cache() noexcept { return *record_cache_; }
    /// Timeouts run on a test's clock, or else on one that setting the date does not move.
    [[nodiscard]] TimePoint deadline_of_wait(std::uint32_t milliseconds) const noexcept;
    [[nodiscard]] Duration time_until(TimePoint deadline) const noexcept;
    void watch(QueueId queue);
    void unwatch(QueueId queue) noexcept;

    /// A unit that gives something back. It is made in advance, so that a destructor need not allocate.
    using Cleanup = std::list<std::function<void(UnitOfWork&)>>;
    /// Runs and empties `cleanup`. If the store fails, the next operation tries it again.
    void clean_up(Cleanup& cleanup) noexcept;

private:
    void enrol(Unit& unit, const Text& computer_name);
    void run_units(FunctionRef<void(UnitOfWork&)> body, const Intent& intent, Preparation prepare);
    Readiness look_for_dead_owners(UnitOfWork& work);
    bool try_cleanup(const Cleanup::value_type& cleanup) noexcept;
    /// Runs the cleanups that have failed before, then `due`.
    void retry_cleanups(Cleanup due = {}) noexcept;

    const std::shared_ptr<TestHooks> hooks_;
    const std::function<std::vector<std::string>()> machine_names_;
    const std::uint64_t fork_generation_;
    std::atomic<bool> strict_;
    Guid computer_id_;
    std::atomic<OwnerId> owner_ = 0;
    Subscribers subscribers_;
    const std::shared_ptr<WaitingLine> waiting_line_;
    const std::unique_ptr<OrdinalPool> ordinals_;
    /// The store's own exclusion of units guards it.
    const std::unique_ptr<RecordCache> record_cache_;
    std::atomic<TimePoint> last_look_for_dead_{TimePoint{}};

    std::atomic<bool> stopped_ = false;
    std::shared_mutex store_mutex_;
    std::unique_ptr<Store> store_;

    std::mutex cleanup_mutex_;
    Cleanup cleanups_;
    std::atomic<bool> has_cleanups_ = false;
};

}  // namespace mqport::engine
