// What the engine needs of a store: one ordered map, changed in atomic units. A store decides nothing.
//
// A unit sees a consistent store for the queues that it has locked, and either all of its writes stand or
// none. Units are on disk in the order in which they ended, so a crash can undo only the latest.
#pragma once

#include <functional>

#include "engine/error.hpp"
#include "engine/function_ref.hpp"
#include "engine/shared_bytes.hpp"
#include "engine/text.hpp"

namespace mqport::engine {

/// The numbers are part of the stored format. docs/format.md says what each table holds.
enum class Table : std::uint8_t {
    messages = 0,
    computer = 1,
    queues = 2,
    names = 3,
    free_ids = 4,
    deadlines = 5,
    owners = 6,
    holdings = 7,
    steps = 8,
    claims = 9,
    unacknowledged = 10,
    confirmations = 11,
    sequences = 12,
    streams = 13,
    seen = 14,
    seen_order = 15,
    discards = 16,
    lists = 17,
    peers = 18,
    expiries = 19,
    endings = 20,
    shared_names = 21,
};
inline constexpr std::size_t table_count = 22;

/// Ordered by its members in turn: numbers as unsigned, the name bytewise. A name is under 2,000 bytes.
struct Key {
    Table table{};
    std::uint64_t group = 0;
    std::uint64_t number = 0;
    std::string name = {};

    friend auto operator<=>(const Key&, const Key&) = default;
};

// So that a store can pack a key of Table::messages into 64 bits, it has no name, its group is a queue id
// of queue_id_bits, and its number is a top byte of 0 to 7 over a counter of counter_bits.
inline constexpr int queue_id_bits = 20;
inline constexpr int counter_bits = 41;

/// Stands for the whole computer: its lock guards names and counters, and waking it wakes every waiter.
inline constexpr QueueId whole_computer = 0;
/// No queue has this id. It is woken whenever any outgoing queue has something new to transmit.
inline constexpr QueueId all_outgoing = QueueId{1} << queue_id_bits;

struct Entry {
    Key key;
    std::string_view value;
    /// The buffer that `value` is, if the store has it in one, so that it can be kept without a copy.
    const SharedBytes* buffer = nullptr;
};

/// What a unit is about to do, for a store that saves time by locking and fetching it all in one go.
struct Intent {
    std::optional<QueueId> queue = {};
    bool reads_first_message = false;
    /// Which steps of one of the owner's transactions it reads.
    std::uint32_t transaction = 0;
    std::uint32_t first_step = 0;
    std::uint32_t steps = 0;
    /// The position in `queue` of a claim that it reads, or 0.
    std::uint64_t claim = 0;
};

/// One atomic unit of work. It sees its own writes. A value it returns is valid until its next call.
class Unit {
public:
    /// The store's clock.
    virtual TimePoint now() = 0;
    /// Stays the same from one unit of this connection to the next, unless another connection has written or
    /// a unit has failed. So what the last unit knew still holds. Empty if a connection's units can overlap.
    virtual std::optional<std::uint64_t> generation() = 0;
    /// Keeps other units that lock this queue out until this one ends. The engine calls it before it reads
    /// anything that it may go on to change, so a store may run units on different queues at once.
    /// A store may put off taking the lock until the unit next reads, or commits.
    virtual void lock_queue(QueueId queue) = 0;

    virtual std::optional<std::string_view> get(const Key& key) = 0;
    /// The nearest entry at or after `key`, and at or before it, within the key's table and group.
    virtual std::optional<Entry> first_from(const Key& key) = 0;
    virtual std::optional<Entry> last_until(const Key& key) = 0;
    virtual void put(const Key& key, SharedBytes value) = 0;
    virtual void erase(const Key& key) = 0;

    /// This unit, and everything it has seen, is to be on disk before Store::run returns.
    virtual void make_durable() = 0;
    /// The same, and if the store can crash while its clients run on, before any other unit sees this one.
    virtual void make_durable_before_seen() { make_durable(); }
    /// Has the other connections that watch this queue look again, once this unit has ended.
    virtual void announce(QueueId queue) = 0;

    /// Makes `owner` alive for as long as this connection is. Death is final.
    virtual void become(OwnerId owner) = 0;
    /// The latest that this connection became; 0 before that.
    virtual OwnerId owner() = 0;
    virtual bool is_alive(OwnerId owner) = 0;
    /// Asks about many at once.
    virtual std::vector<OwnerId> dead_among(std::vector<OwnerId> owners) {
        std::erase_if(owners, [this](OwnerId owner) { return is_alive(owner); });
        return owners;
    }

protected:
    ~Unit() = default;
};

/// A unit was committed but could not be flushed: it may or may not survive.
class UnknownOutcome : public Error {
public:
    explicit UnknownOutcome(const std::string& sentence) : Error{Errc::message_storage_failed, sentence} {}
};

/// The store's server did not confirm a commit, which may stand or not. The connection may have lapsed.
class UnansweredCommit : public UnknownOutcome {
public:
    using UnknownOutcome::UnknownOutcome;
};

/// Where the threads of every process that wait to receive from a queue stand in one line, so that an arrival
/// costs the same however many there are. Unit::announce calls the next, or for whole_computer, everyone.
class WaitingLine {
public:
    virtual ~WaitingLine() = default;

    /// Take one before looking at the queue. A call that comes afterwards ends the sleep, or prevents it.
    virtual std::uint32_t ticket(QueueId queue) noexcept = 0;
    /// It may return early.
    virtual void sleep(QueueId queue, std::uint32_t ticket, Duration at_most) noexcept = 0;
    virtual void call_next(QueueId queue) noexcept = 0;
    virtual void call_all(QueueId queue) noexcept = 0;
    /// True for just one caller in each second, which then looks for dead owners on behalf of all.
    virtual bool takes_turn_to_look(TimePoint now) noexcept = 0;
};

/// One connection to a store. Safe across threads.
class Store {
public:
    virtual ~Store() = default;

    /// Commits what `body` does, or nothing if it throws. After a conflict it may run `body` again.
    void run(FunctionRef<void(Unit&)> body, const Intent& intent = {}) { run_unit(body, intent); }
    /// Runs `enrol`, a unit that becomes an owner. If that owner dies while the process lives, as when a
    /// connection to a server lapses, the store runs it again before any other unit.
    virtual void join(const std::function<void(Unit&)>& enrol) { run(enrol); }

    /// Sets what is called, on any thread, when another connection announces a watched queue or
    /// whole_computer. Calls may be spurious. Set it once, before the first watch.
    virtual void listen(std::function<void(QueueId)> listener) = 0;
    /// Watches nest: each is ended by one unwatch.
    virtual void watch(QueueId queue) = 0;
    virtual void unwatch(QueueId queue) noexcept = 0;
    /// Null unless the store's processes share memory. It may outlive the store.
    virtual std::shared_ptr<WaitingLine> waiting_line() { return nullptr; }

private:
    virtual void run_unit(FunctionRef<void(Unit&)> body, const Intent& intent) = 0;
};

}  // namespace mqport::engine
