#pragma once

#include <map>

#include "codec.hpp"
#include "engine/engine.hpp"
#include "keys.hpp"
#include "records.hpp"

namespace mqport::engine {

/// One unit of work, in records rather than bytes. Queue and computer records are read once and written
/// once, by finish(); references to them hold until then.
class Work {
public:
    Work(Engine& owning_engine, Unit& store_unit);

    Engine& engine;
    Unit& unit;
    /// The store's clock, or the Director's. While a timer is applied, the time at which it fell due.
    TimePoint now;
    /// When the earliest timer falls due, as of the start of this unit.
    TimePoint next_timer = never;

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

    const ComputerRecord& computer();
    ComputerRecord& edit_computer();

    const QueueRecord* find_queue(QueueId id);
    /// For a queue that is known to exist, because something holds or names it.
    const QueueRecord& queue(QueueId id);
    QueueRecord& edit(QueueId id);
    QueueRecord& add_queue(QueueKind kind, Text name);
    QueueRecord& add_queue(QueueId id, QueueKind kind, Text name);
    /// What `owner` holds of a queue; made if need be, and dropped again once it is empty.
    Holder& holder(QueueId id, OwnerId owner);

    /// A new message or transaction id.
    Id next_id();
    /// For a store that has been without a server, and so may have been restored. A peer that is not mqport
    /// tells repeats by id alone, so this steps over the ids that may have been used since the backup.
    void skip_ids_since_backup();
    /// Wakes the queue's waiters, in every process, if this unit commits.
    void wake(QueueId id);

    void finish();

    /// What is left to do once the unit has committed.
    struct Aftermath {
        std::vector<QueueId> woken;
        OrdinalPool::Block spare_ordinals;
    };
    Aftermath aftermath;

private:
    struct CachedQueue {
        QueueRecord record;
        bool changed = false;
    };
    CachedQueue* find_cached(QueueId id);
    void write_back(QueueRecord& record);

    std::optional<ComputerRecord> computer_;
    bool computer_is_current_ = false;
    bool computer_changed_ = false;
    std::map<QueueId, CachedQueue> queues_;
};

/// Counts stop at zero: after a failed flush, the store may have forgotten what is being given back.
template <class Count>
void reduce(Count& count, std::type_identity_t<Count> by = 1) {
    count -= std::min(count, by);
}

/// Brackets one call of an API, for the Director.
class CallScope {
public:
    CallScope(Engine& engine, Call call) : director_{engine.director()} {
        engine.require_running();
        if (director_ != nullptr) director_->before(call);
    }
    CallScope(const CallScope&) = delete;
    CallScope& operator=(const CallScope&) = delete;
    ~CallScope() {
        if (director_ != nullptr) director_->after();
    }

private:
    Director* director_;
};

/// Runs one unit and returns what its last run returned.
template <class Body>
auto in_unit(Engine& engine, const Body& body) {
    using Result = std::invoke_result_t<Body, Work&>;
    if constexpr (std::is_void_v<Result>) {
        engine.run(body);
    } else {
        Result result{};
        engine.run([&](Work& work) { result = body(work); });
        return result;
    }
}

/// A whole call that is one unit.
template <class Body>
auto call(Engine& engine, Call kind, const Body& body) {
    const CallScope scope{engine, kind};
    return in_unit(engine, body);
}

}  // namespace mqport::engine
