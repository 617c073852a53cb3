// One unit of work, in records rather than bytes.
//
// Queue and computer records are read once, changed in place, and written once by finish(). References to
// them hold until then. Where a store runs one unit at a time, they are kept decoded from one unit to the
// next, and checked against the store only once somebody else has written.
#pragma once

#include <boost/container/small_vector.hpp>
#include <map>

#include "engine/engine.hpp"
#include "engine/keys.hpp"
#include "storage/ids.hpp"
#include "storage/records.hpp"

namespace mqport::engine {

/// The most messages, steps or timers that one unit of a job takes on.
inline constexpr std::size_t items_per_batch = 256;

struct RecordCache {
    enum class Change { none, totals, all };
    struct Queue {
        QueueRecord record;
        /// What `record` was last read from or written as, if that ends with its totals.
        SharedBytes stored;
        std::optional<std::uint64_t> generation;
        Change change = Change::none;
    };

    /// The Unit::generation() of which the rest is true. Each queue has its own.
    std::optional<std::uint64_t> generation;
    std::optional<ComputerRecord> computer = {};
    std::map<QueueId, Queue> queues = {};
    /// No timer falls due before this.
    TimePoint next_timer = {};
};

/// What is left to do once a unit has committed.
struct Aftermath {
    boost::container::small_vector<QueueId, 4> woken;
    OrdinalPool::Block spare_ordinals;
};

class UnitOfWork {
public:
    UnitOfWork(Engine& owning_engine, Unit& store_unit, Aftermath& left_to_do);
    UnitOfWork(const UnitOfWork&) = delete;
    UnitOfWork& operator=(const UnitOfWork&) = delete;

    Engine& engine;
    Unit& unit;
    Aftermath& aftermath;
    /// This process, as the store knows it.
    const OwnerId owner;
    /// The store's clock, or a sandbox's. While a timer is applied, the time at which it fell due.
    TimePoint now;
    /// When the operation began. It need wait for nothing that fell due later.
    TimePoint asked_at = now;
    /// By how much the unit has changed the number of messages that refer to each shared name.
    std::map<Guid, std::int64_t> name_references;

    template <class Record>
    std::optional<Record> load(const Key& key) {
        const auto bytes = unit.get(key);
        return bytes ? std::optional{decode<Record>(*bytes)} : std::nullopt;
    }
    template <class Record>
    Record require(const Key& key) {
        const auto bytes = unit.get(key);
        if (!bytes) Decoder::damaged();
        return decode<Record>(*bytes);
    }
    template <class Record>
    void save(const Key& key, const Record& record) {
        unit.put(key, encode(record));
    }
    /// With the time, from which a transaction's age is told.
    void save(const Key& key, const Step& step) { save(key, DatedStep{step, now}); }
    /// Visits a group from `from` on, until `visit` returns false. `visit` may change the store, after
    /// which the entry's value is no longer valid.
    void scan(Key from, FunctionRef<bool(const Entry&)> visit);
    /// Every record of a group.
    template <class Record>
    std::vector<Record> load_all(Table table, std::uint64_t group = 0) {
        std::vector<Record> records;
        scan({table, group}, [&](const Entry& entry) {
            records.push_back(decode<Record>(entry.value));
            return true;
        });
        return records;
    }

    const ComputerRecord& computer() { return is_computer_current_ ? *cache_->computer : read_computer(); }
    ComputerRecord& edit_computer();

    /// Each of these locks the queue.
    const QueueRecord* find_queue(QueueId id) {
        const RecordCache::Queue* cached = find_cached(id);
        return cached != nullptr ? &cached->record : nullptr;
    }
    /// For a queue that is known to exist, because something holds or names it.
    const QueueRecord& queue(QueueId id) { return require_cached(id).record; }
    QueueRecord& edit(QueueId id) { return changed(require_cached(id), RecordCache::Change::all); }
    QueueTotals& edit_totals(QueueId id) { return changed(require_cached(id), RecordCache::Change::totals); }
    QueueRecord& add_queue(QueueKind kind, Text name);
    QueueRecord& add_queue(QueueId id, QueueKind kind, Text name);
    /// What an owner holds of a queue; made if need be, and dropped again once it is empty.
    Holder& holder(QueueId id, OwnerId whose);

    /// For timers.cpp to keep up.
    TimePoint& next_timer_bound() noexcept { return cache_->next_timer; }
    /// Wakes the queue's waiters, in every process, if this unit commits.
    void wake(QueueId id);

    /// Counts one message, step or timer of a job that could be of any size.
    void spend(std::size_t bytes = 0) noexcept {
        ++items_spent_;
        bytes_spent_ += bytes;
    }
    /// Whether such a job must stop here, so that others get their turn.
    [[nodiscard]] bool is_full() const noexcept {
        return items_spent_ >= items_per_batch || bytes_spent_ >= max_message_size;
    }

    void finish();

private:
    RecordCache::Queue* find_cached(QueueId id) {
        return last_used_ != nullptr && last_used_->record.id == id ? last_used_ : (last_used_ = look_up(id));
    }
    RecordCache::Queue& require_cached(QueueId id) {
        RecordCache::Queue* cached = find_cached(id);
        if (cached == nullptr) Decoder::damaged();
        return *cached;
    }
    const ComputerRecord& read_computer();
    RecordCache::Queue* look_up(QueueId id);
    QueueRecord& changed(RecordCache::Queue& cached, RecordCache::Change change);
    void write_back(RecordCache::Queue& cached);
    void free_queue(const QueueRecord& record);

    /// Used where units overlap, and so share nothing.
    std::optional<RecordCache> own_cache_;
    RecordCache* cache_;
    RecordCache::Queue* last_used_ = nullptr;
    bool is_computer_current_ = false;
    bool is_computer_changed_ = false;
    boost::container::small_vector<RecordCache::Queue*, 4> changed_queues_;
    std::size_t items_spent_ = 0;
    std::size_t bytes_spent_ = 0;
};

/// A queue's entry in Table::names. Journals and system queues have none.
Key name_key_of(const QueueRecord& queue);
/// An application queue's other entry, for its PRIVATE= or PUBLIC= name.
Key id_name_key_of(const QueueRecord& queue);

/// Counts stop at zero: after a failed flush, the store may have forgotten what is being given back.
template <class Count>
void reduce(Count& count, std::type_identity_t<Count> by = 1) {
    count -= std::min(count, by);
}

}  // namespace mqport::engine
