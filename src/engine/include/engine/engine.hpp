#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "engine/store.hpp"
#include "engine/subscription.hpp"

namespace mqport::engine {

class Work;

enum class Call {
    create_queue,
    delete_queue,
    queue_properties,
    open_queue,
    send,
    receive,
    peek,
    purge,
    begin_transaction,
    commit,
    abort,
    manage,
    other,
};

/// How a test or simulation takes over an engine's time and watches its calls.
class Director {
public:
    virtual ~Director() = default;
    virtual TimePoint now() noexcept = 0;
    /// May throw, to make the call fail.
    virtual void before(Call call) = 0;
    virtual void after() noexcept = 0;
    /// Asked in place of a timed wait. Moves the clock to the next event, or to `limit`, and returns true;
    /// or returns false to let the thread block.
    virtual bool skip_ahead(TimePoint limit) = 0;
    /// A read began (+1) or ceased (-1) to wait.
    virtual void count_blocked(int change) noexcept = 0;
};

struct Options {
    /// The name that a new store takes.
    Text computer_name;
    bool strict = false;
    std::shared_ptr<Director> director = {};
    /// The IPv4 addresses and DNS names of the machine. It must not wait for the network. A sandbox has none.
    std::function<std::vector<std::string>()> machine_names = {};
};

/// Counters for message and transaction ids, which the store has durably set aside for this engine.
class OrdinalPool {
public:
    struct Block {
        std::uint64_t next = 0;
        std::uint64_t end = 0;
    };
    std::optional<std::uint64_t> take() noexcept;
    /// Blocks grow, so that a process which sends one message wastes few ids and a busy one seldom flushes.
    std::uint64_t next_block_size() noexcept;
    void refill(Block block) noexcept;

private:
    std::mutex mutex_;
    Block block_;
    std::uint64_t block_size_ = 4;
};

/// What a unit is known to need before it starts, so that a store can lock and fetch it all in one go.
struct Forecast {
    std::optional<QueueId> queue = {};
    bool reads_head = false;
    /// For a unit that ends a transaction: its ordinal, its size, and where in `queue` it has a claim.
    std::uint32_t transaction = 0;
    std::uint32_t steps = 0;
    std::uint64_t claimed = 0;
};

/// A process's connection to one computer. The operations are in catalog.hpp, handle.hpp, transaction.hpp,
/// management.hpp and transport.hpp; this class runs their units of work.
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

    /// Applies the timers that are due, and says when the next one is.
    TimePoint apply_timers();
    Subscribers& subscribers() noexcept { return subscribers_; }
    [[nodiscard]] Director* director() const noexcept { return director_.get(); }

    // The rest is for the engine's own operations.

    /// Runs `body` as one unit, after the timers that are due. It may run more than once.
    void run(FunctionRef<void(Work&)> body, const Forecast& forecast = {});
    [[nodiscard]] std::vector<std::string> machine_names() const;
    OrdinalPool& ordinals() noexcept { return ordinals_; }
    /// It changes, though never during a unit, when the store has given this process up for dead.
    [[nodiscard]] OwnerId owner() const noexcept { return owner_; }
    [[nodiscard]] bool has_rejoined() const noexcept { return has_rejoined_; }
    /// Timeouts run on the Director's clock, or else on one that setting the date does not move.
    [[nodiscard]] TimePoint deadline_of_wait(std::uint32_t milliseconds) const noexcept;
    [[nodiscard]] Duration time_until(TimePoint deadline) const noexcept;
    void watch(QueueId queue);
    void unwatch(QueueId queue) noexcept;

    /// A unit that gives something back. It is made in advance, so that a destructor need not allocate.
    using Cleanup = std::list<std::function<void(Work&)>>;
    /// Runs and empties `cleanup`. If the store fails, the next operation tries it again.
    void clean_up(Cleanup& cleanup) noexcept;

private:
    void run_unit(FunctionRef<void(Work&)> body, const Forecast& forecast = {});
    void run_when_settled(FunctionRef<void(Work&)> body, const Forecast& forecast = {});
    bool run_or_settle(FunctionRef<void(Work&)> body, const Forecast& forecast, bool& reached_body);
    void rejoin(OwnerId lapsed);
    bool try_cleanup(const Cleanup::value_type& cleanup) noexcept;
    /// Runs those that have failed before, then `due`.
    void retry_cleanups(Cleanup due = {}) noexcept;

    const std::shared_ptr<Director> director_;
    const std::function<std::vector<std::string>()> machine_names_;
    const std::uint64_t fork_generation_;
    std::atomic<bool> strict_;
    Guid computer_id_;
    std::atomic<OwnerId> owner_ = 0;
    std::atomic<bool> has_rejoined_ = false;
    Subscribers subscribers_;

    std::atomic<bool> stopped_ = false;
    std::shared_mutex store_mutex_;
    std::unique_ptr<Store> store_;

    OrdinalPool ordinals_;
    std::atomic<TimePoint> last_sweep_{TimePoint{}};

    std::mutex cleanup_mutex_;
    Cleanup cleanups_;
    std::atomic<bool> has_cleanups_ = false;
};

}  // namespace mqport::engine
