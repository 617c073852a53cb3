#include "work.hpp"

#include "fail.hpp"
#include "resolve.hpp"

namespace mqport::engine {

Work::Work(Engine& owning_engine, Unit& store_unit)
    : engine{owning_engine},
      unit{store_unit},
      now{engine.director() != nullptr ? engine.director()->now() : unit.now()} {}

void Work::scan(Key from, FunctionRef<bool(const Entry&)> visit) {
    while (auto entry = unit.first_from(from)) {
        if (!visit(*entry)) return;
        from = std::move(entry->key);
        from.name.push_back('\0');
    }
}

const ComputerRecord& Work::computer() {
    if (!computer_is_current_ && !computer_changed_) {
        computer_ = require<ComputerRecord>(computer_key());
        computer_is_current_ = true;
    }
    return *computer_;
}

ComputerRecord& Work::edit_computer() {
    if (!computer_changed_) {
        // What was read without the lock may be out of date.
        unit.touch(whole_computer);
        computer_ = require<ComputerRecord>(computer_key());
        computer_changed_ = true;
    }
    return *computer_;
}

Work::CachedQueue* Work::find_cached(QueueId id) {
    if (const auto cached = queues_.find(id); cached != queues_.end()) return &cached->second;
    unit.touch(id);
    // Whoever held this lock may have set a quota, and counted the queue's bytes towards it.
    computer_is_current_ = false;
    unit.prefetch(computer_key(), 1);
    const auto bytes = unit.get(queue_key(id));
    if (!bytes) return nullptr;
    CachedQueue& cached = queues_[id];
    Decoder{*bytes}(cached.record);
    cached.record.id = id;
    return &cached;
}

const QueueRecord* Work::find_queue(QueueId id) {
    const CachedQueue* cached = find_cached(id);
    return cached != nullptr ? &cached->record : nullptr;
}

const QueueRecord& Work::queue(QueueId id) {
    const QueueRecord* record = find_queue(id);
    if (record == nullptr) Decoder::damaged();
    return *record;
}

QueueRecord& Work::edit(QueueId id) {
    CachedQueue* cached = find_cached(id);
    if (cached == nullptr) Decoder::damaged();
    cached->changed = true;
    return cached->record;
}

QueueRecord& Work::add_queue(QueueKind kind, Text name) {
    ComputerRecord& counters = edit_computer();
    if (const auto free = unit.first_from({Table::free_ids})) {
        unit.erase(free->key);
        return add_queue(static_cast<QueueId>(free->key.number), kind, std::move(name));
    }
    if (counters.last_queue + 1 >= QueueId{1} << queue_id_bits) {
        fail(Errc::insufficient_resources,
             "This computer has its limit of {} queues and journals. Delete some before making {}.",
             counters.last_queue, quote(name));
    }
    return add_queue(++counters.last_queue, kind, std::move(name));
}

QueueRecord& Work::add_queue(QueueId id, QueueKind kind, Text name) {
    unit.touch(id);
    CachedQueue& cached = queues_[id];
    cached.changed = true;
    QueueRecord& record = cached.record;
    record.id = id;
    record.kind = kind;
    record.name = std::move(name);
    record.create_time = record.modify_time = now;
    record.last_counter = computer().retired_counter;
    return record;
}

Holder& Work::holder(QueueId id, OwnerId owner) {
    auto& holders = edit(id).holders;
    const auto found = std::ranges::find(holders, owner, &Holder::owner);
    if (found != holders.end()) return *found;
    unit.put(holding_key(owner, id), {});
    return holders.emplace_back(Holder{.owner = owner});
}

Id Work::next_id() {
    auto ordinal = engine.ordinals().take();
    if (!ordinal) {
        OrdinalPool::Block& block = aftermath.spare_ordinals;
        if (block.next == block.end) {
            ComputerRecord& counters = edit_computer();
            if (counters.server != 0 && !unit.is_alive(counters.server)) {
                counters.server = 0;
                skip_ids_since_backup();
            }
            block.next = counters.next_ordinal;
            block.end = counters.next_ordinal += engine.ordinals().next_block_size();
            counters.ordinals_drawn_at = now;
            unit.make_durable_before_seen();
        }
        ordinal = block.next++;
    }
    return make_id(engine.computer_id(), static_cast<std::uint32_t>(*ordinal));
}

// An id has only 32 bits. One for each millisecond, up to 70 minutes' worth, outlasts the 30 minutes for
// which a peer remembers ([MS-MQQB] note 47).
void Work::skip_ids_since_backup() {
    ComputerRecord& counters = edit_computer();
    const Duration elapsed = now - std::exchange(counters.ordinals_drawn_at, now);
    counters.next_ordinal += static_cast<std::uint64_t>(elapsed.count()) % (1 << 22);
}

void Work::wake(QueueId id) {
    auto& woken = aftermath.woken;
    if (std::ranges::find(woken, id) != woken.end()) return;
    woken.push_back(id);
    unit.announce(id);
}

void Work::write_back(QueueRecord& record) {
    std::erase_if(record.holders, [&](const Holder& each) {
        if (each.is_empty()) unit.erase(holding_key(each.owner, record.id));
        return each.is_empty();
    });
    const bool is_spent_subqueue = record.kind == QueueKind::subqueue && record.count == 0;
    if (!record.holders.empty() || !(record.deleted || is_spent_subqueue)) {
        save(queue_key(record.id), record);
        return;
    }
    std::uint64_t& retired = edit_computer().retired_counter;
    retired = std::max(retired, record.last_counter);
    if (!record.deleted) unit.erase(name_key_of(record));
    unit.erase(queue_key(record.id));
    unit.put({Table::free_ids, 0, record.id}, {});
}

void Work::finish() {
    for (auto& [id, cached] : queues_) {
        if (cached.changed) write_back(cached.record);
    }
    if (computer_changed_) save(computer_key(), *computer_);
}

}  // namespace mqport::engine
