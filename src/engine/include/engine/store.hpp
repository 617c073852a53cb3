// What the engine needs of a store: one ordered map, changed in atomic units. A store decides nothing.
#pragma once

#include <functional>

#include "engine/basics.hpp"
#include "engine/error.hpp"
#include "engine/function_ref.hpp"

namespace mqport::engine {

/// The numbers are part of the stored format. docs/stores.md says what each table holds.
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
};
inline constexpr std::size_t table_count = 19;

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
};

/// One atomic unit of work. It sees its own writes. A value it returns is valid until its next call.
class Unit {
public:
    /// The store's clock.
    virtual TimePoint now() = 0;
    /// Keeps other units that touch this queue out until this one ends. The engine calls it before it reads
    /// anything that it may go on to change, so a store may run units on different queues at once.
    /// A store may put off taking the lock until the unit next reads, or commits.
    virtual void touch(QueueId queue) = 0;

    virtual std::optional<std::string_view> get(const Key& key) = 0;
    /// The nearest entry at or after `key`, and at or before it, within the key's table and group.
    virtual std::optional<Entry> first_from(const Key& key) = 0;
    virtual std::optional<Entry> last_until(const Key& key) = 0;
    virtual void put(const Key& key, std::string value) = 0;
    virtual void erase(const Key& key) = 0;
    /// A hint that this many entries from `key` on are about to be read, which saves a server round trips.
    virtual void prefetch(const Key& /*key*/, std::size_t /*entries*/) {}

    /// This unit, and everything it has seen, is to be on disk before Store::run returns.
    virtual void make_durable() = 0;
    /// The same, and if the store can crash while its clients run on, before any other unit sees this one.
    virtual void make_durable_before_seen() { make_durable(); }
    /// Has the other connections that watch this queue look again, once this unit has ended.
    virtual void announce(QueueId queue) = 0;

    /// Makes `owner` alive for as long as this connection is. A connection to a server may lapse and
    /// recover: its units then find its own owner dead, until one becomes another. Death is final.
    virtual void become(OwnerId owner) = 0;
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

/// One connection to a store. Safe across threads.
class Store {
public:
    virtual ~Store() = default;

    /// Commits what `body` does, or nothing if it throws. After a conflict it may run `body` again.
    virtual void run(FunctionRef<void(Unit&)> body) = 0;

    /// Sets what is called, on any thread, when another connection announces a watched queue or
    /// whole_computer. Calls may be spurious. Set it once, before the first watch.
    virtual void listen(std::function<void(QueueId)> listener) = 0;
    /// Watches nest: each is ended by one unwatch.
    virtual void watch(QueueId queue) = 0;
    virtual void unwatch(QueueId queue) noexcept = 0;
};

}  // namespace mqport::engine
