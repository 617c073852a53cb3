#include "storage/unit_of_work.hpp"

#include "storage/fail.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

constexpr std::size_t most_cached_queues = 256;

std::string_view without_totals(std::string_view record) {
    return record.substr(0, record.size() - sizeof(QueueTotals));
}

/// Decodes no more than the totals, if nothing else differs.
void refresh(RecordCache::Queue& cached, QueueId id, std::string_view bytes) {
    if (cached.change == RecordCache::Change::none && !cached.stored.empty() &&
        cached.stored.size() == bytes.size() && bytes.starts_with(without_totals(cached.stored.view()))) {
        Decoder{bytes.substr(bytes.size() - sizeof(QueueTotals))}.raw(
            static_cast<QueueTotals*>(&cached.record), sizeof(QueueTotals));
        return;
    }
    cached = {decode<QueueRecord>(bytes), {}, {}};
    cached.record.id = id;
    if (!cached.record.is_of_version_1) cached.stored = SharedBytes{bytes};
}

SharedBytes with_totals(const SharedBytes& record, const QueueTotals& totals) {
    return {record.size(), [&](std::uint8_t* bytes) {
                Encoder<true> out{bytes};
                out.raw(record.data(), record.size() - sizeof totals);
                out.raw(&totals, sizeof totals);
            }};
}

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
        cache_ = &own_cache_.emplace(RecordCache{0});
    } else if (cache_->generation != generation) {
        cache_->generation = generation;
        cache_->computer.reset();
        cache_->next_timer = {};
    }
    if (cache_->queues.size() > most_cached_queues) cache_->queues.clear();
    is_computer_current_ = cache_->computer.has_value();
}

void UnitOfWork::scan(Key from, FunctionRef<bool(const Entry&)> visit) {
    while (auto entry = unit.first_from(from)) {
        if (!visit(*entry)) return;
        from = std::move(entry->key);
        step_past(from);
    }
}

const ComputerRecord& UnitOfWork::read_computer() {
    cache_->computer = require<ComputerRecord>(computer_key());
    is_computer_current_ = true;
    return *cache_->computer;
}

ComputerRecord& UnitOfWork::edit_computer() {
    if (!is_computer_changed_) {
        unit.lock_queue(whole_computer);
        // What was read without the lock may be out of date.
        if (own_cache_ || !is_computer_current_) read_computer();
        is_computer_changed_ = true;
    }
    return *cache_->computer;
}

RecordCache::Queue* UnitOfWork::look_up(QueueId id) {
    const auto known = cache_->queues.find(id);
    if (known != cache_->queues.end() && known->second.generation == cache_->generation)
        return &known->second;
    unit.lock_queue(id);
    // Whoever held this lock may have set a quota, and counted the queue's bytes towards it.
    if (own_cache_ && !is_computer_changed_) is_computer_current_ = false;
    const auto bytes = unit.get(queue_key(id));
    if (!bytes) return nullptr;
    RecordCache::Queue& cached = known != cache_->queues.end() ? known->second : cache_->queues[id];
    refresh(cached, id, *bytes);
    cached.generation = cache_->generation;
    return &cached;
}

QueueRecord& UnitOfWork::changed(RecordCache::Queue& cached, RecordCache::Change change) {
    if (cached.change == RecordCache::Change::none) changed_queues_.push_back(&cached);
    cached.change = std::max(cached.change, change);
    return cached.record;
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
    QueueRecord& record =
        changed(cache_->queues[id] = {{}, {}, cache_->generation}, RecordCache::Change::all);
    record.id = id;
    record.kind = kind;
    record.name = std::move(name);
    record.create_time = record.modify_time = now;
    record.skip_to(computer().retired_counter);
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

void UnitOfWork::write_back(RecordCache::Queue& cached) {
    QueueRecord& record = cached.record;
    const bool is_whole = cached.change == RecordCache::Change::all || cached.stored.empty();
    if (is_whole) {
        std::erase_if(record.holders, [&](const Holder& each) {
            if (each.is_empty()) unit.erase(holding_key(each.owner, record.id));
            return each.is_empty();
        });
    }
    const bool is_over = record.deleted || (record.kind == QueueKind::subqueue && record.count == 0);
    if (is_over && record.holders.empty() && !record.clearing) return free_queue(record);
    cached.stored = is_whole ? encode(record) : with_totals(cached.stored, record);
    cached.change = RecordCache::Change::none;
    unit.put(queue_key(record.id), cached.stored);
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
    last_used_ = nullptr;
    cache_->queues.erase(id);
}

void UnitOfWork::finish() {
    for (RecordCache::Queue* cached : changed_queues_) write_back(*cached);
    if (!name_references.empty()) update_shared_names(*this);
    if (is_computer_changed_) save(computer_key(), *cache_->computer);
}

Key name_key_of(const QueueRecord& queue) {
    if (queue.kind == QueueKind::subqueue) {
        return name_key(names_of::subqueues(queue.parent), queue.subqueue_name());
    }
    return name_key(queue.outbox ? names_of::outgoing_queues : names_of::application_queues, queue.name);
}

Key id_name_key_of(const QueueRecord& queue) {
    return queue.is_private ? private_key(queue.number) : public_key(queue.instance);
}

}  // namespace mqport::engine
