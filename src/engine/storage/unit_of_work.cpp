#include "storage/unit_of_work.hpp"

#include "storage/fail.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

constexpr std::size_t most_cached_queues = 256;

}  // namespace

UnitOfWork::UnitOfWork(Engine& owning_engine, Unit& store_unit, Aftermath& left_to_do)
    : engine{owning_engine},
      unit{store_unit},
      aftermath{left_to_do},
      owner{unit.owner()},
      now{engine.hooks() != nullptr ? engine.hooks()->now() : unit.now()},
      cache_{&engine.record_cache()} {
    const auto generation = unit.generation();
    if (!generation) {
        cache_ = &own_cache_.emplace();
    } else if (cache_->generation != generation || cache_->queues.size() > most_cached_queues) {
        *cache_ = {generation};
    }
}

void UnitOfWork::scan(Key from, FunctionRef<bool(const Entry&)> visit) {
    while (auto entry = unit.first_from(from)) {
        if (!visit(*entry)) return;
        from = std::move(entry->key);
        from.name.push_back('\0');
    }
}

const ComputerRecord& UnitOfWork::computer() {
    if (!cache_->computer || !(is_computer_current_ || is_computer_changed_)) {
        cache_->computer = require<ComputerRecord>(computer_key());
        is_computer_current_ = true;
    }
    return *cache_->computer;
}

ComputerRecord& UnitOfWork::edit_computer() {
    if (!is_computer_changed_) {
        unit.lock_queue(whole_computer);
        // What was read without the lock may be out of date.
        is_computer_current_ = !own_cache_;
        computer();
        is_computer_changed_ = true;
    }
    return *cache_->computer;
}

RecordCache::Queue* UnitOfWork::find_cached(QueueId id) {
    if (const auto cached = cache_->queues.find(id); cached != cache_->queues.end()) return &cached->second;
    unit.lock_queue(id);
    // Whoever held this lock may have set a quota, and counted the queue's bytes towards it.
    is_computer_current_ = !own_cache_;
    const auto bytes = unit.get(queue_key(id));
    if (!bytes) return nullptr;
    RecordCache::Queue& cached = cache_->queues[id];
    Decoder{*bytes}(cached.record);
    cached.record.id = id;
    return &cached;
}

QueueRecord& UnitOfWork::changed(RecordCache::Queue& cached) {
    if (!cached.is_changed) changed_queues_.push_back(&cached);
    cached.is_changed = true;
    return cached.record;
}

const QueueRecord* UnitOfWork::find_queue(QueueId id) {
    const RecordCache::Queue* cached = find_cached(id);
    return cached != nullptr ? &cached->record : nullptr;
}

const QueueRecord& UnitOfWork::queue(QueueId id) {
    const QueueRecord* record = find_queue(id);
    if (record == nullptr) Decoder::damaged();
    return *record;
}

QueueRecord& UnitOfWork::edit(QueueId id) {
    RecordCache::Queue* cached = find_cached(id);
    if (cached == nullptr) Decoder::damaged();
    return changed(*cached);
}

QueueRecord& UnitOfWork::add_queue(QueueKind kind, Text name) {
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

QueueRecord& UnitOfWork::add_queue(QueueId id, QueueKind kind, Text name) {
    unit.lock_queue(id);
    QueueRecord& record = changed(cache_->queues[id]);
    record.id = id;
    record.kind = kind;
    record.name = std::move(name);
    record.create_time = record.modify_time = now;
    record.last_counter = computer().retired_counter;
    return record;
}

Holder& UnitOfWork::holder(QueueId id, OwnerId whose) {
    auto& holders = edit(id).holders;
    const auto found = std::ranges::find(holders, whose, &Holder::owner);
    if (found != holders.end()) return *found;
    unit.put(holding_key(whose, id), {});
    return holders.emplace_back(Holder{.owner = whose});
}

void UnitOfWork::wake(QueueId id) {
    auto& woken = aftermath.woken;
    if (std::ranges::find(woken, id) != woken.end()) return;
    woken.push_back(id);
    unit.announce(id);
}

void UnitOfWork::write_back(QueueRecord& record) {
    std::erase_if(record.holders, [&](const Holder& each) {
        if (each.is_empty()) unit.erase(holding_key(each.owner, record.id));
        return each.is_empty();
    });
    const bool is_over = record.deleted || (record.kind == QueueKind::subqueue && record.count == 0);
    if (is_over && record.holders.empty() && !record.clearing) return free_queue(record);
    save(queue_key(record.id), record);
}

/// Its id passes to the next new queue.
void UnitOfWork::free_queue(const QueueRecord& record) {
    const QueueId id = record.id;
    std::uint64_t& retired = edit_computer().retired_counter;
    retired = std::max(retired, record.last_counter);
    if (!record.deleted) unit.erase(name_key_of(record));
    cancel_expiries(*this, record);
    unit.erase(queue_key(id));
    unit.put({Table::free_ids, 0, id}, {});
    cache_->queues.erase(id);
}

void UnitOfWork::finish() {
    for (RecordCache::Queue* cached : changed_queues_) {
        cached->is_changed = false;
        write_back(cached->record);
    }
    if (!name_references.empty()) update_shared_names(*this);
    if (is_computer_changed_) save(computer_key(), *cache_->computer);
}

Key name_key_of(const QueueRecord& queue) {
    if (queue.kind == QueueKind::subqueue) {
        return name_key(names_of::subqueues(queue.parent), queue.subqueue_name());
    }
    return name_key(queue.outbox ? names_of::outgoing_queues : names_of::application_queues, queue.name);
}

}  // namespace mqport::engine
