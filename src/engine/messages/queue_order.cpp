#include "messages/queue_order.hpp"

#include "names/lookup.hpp"
#include "storage/fail.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

constexpr std::uint64_t counters_per_flush = 1024;

/// The nearest position at or below this number that a store can represent.
std::uint64_t representable(std::uint64_t position) {
    if (lane_of(position) > lowest_lane) return position_in(lowest_lane, max_counter);
    return position_in(lane_of(position), std::min(counter_of(position), max_counter));
}

// A power cut may undo express sends whose lookup ids were seen. So the counter is flushed at intervals, and
// a process newer than any that wrote here, as all are after a cut, first jumps over what may be unflushed.
std::uint64_t next_counter(UnitOfWork& work, const QueueRecord& queue) {
    std::uint64_t& counter = work.edit_totals(queue.id).last_counter;
    if (queue.newest_writer < work.owner) {
        QueueRecord& record = work.edit(queue.id);
        record.newest_writer = work.owner;
        record.skip_to(counter + 2 * counters_per_flush);
        work.unit.make_durable_before_seen();
    }
    if (++counter >= max_counter) {
        fail(Errc::insufficient_resources, "The queue {} has used all its lookup ids. Move to a new store.",
             quote(format_name_of(work, queue)));
    }
    if (counter % counters_per_flush == 0) work.unit.make_durable();
    return counter;
}

/// Applies `change` to every total that includes the queue's bytes.
template <bool is_arrival>
void change_bytes(UnitOfWork& work, const QueueRecord& queue, const auto& change) {
    change(work.edit_totals(queue.id).bytes);
    if (queue.kind == QueueKind::subqueue) {
        change(work.edit_totals(queue.parent).subqueue_bytes);
        // Its positions are its parent's, so its own counter only counts arrivals.
        if (is_arrival) ++work.edit_totals(queue.id).last_counter;
    }
    if (work.computer().settings.quota != infinite) change(work.edit_computer().bytes);
    if (queue.outbox) work.edit(queue.id).outbox->last_used = work.now;
}

}  // namespace

std::optional<Entry> entry_at(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    if (representable(position) != position) return std::nullopt;
    auto entry = work.unit.first_from(message_key(queue, position));
    return entry && entry->key.number == position ? std::move(entry) : std::nullopt;
}

std::optional<Entry> entry_after(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    std::uint64_t from = representable(position);
    if (counter_of(from) < max_counter) ++from;
    return work.unit.first_from(message_key(queue, from));
}

std::optional<Entry> entry_before(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    std::uint64_t until = representable(position);
    if (until == position && counter_of(until) > 0) --until;
    return work.unit.last_until(message_key(queue, until));
}

std::optional<StoredMessage> message_in(const std::optional<Entry>& entry, bool copies_body) {
    std::optional<StoredMessage> stored;
    if (!entry) return stored;
    if (!entry->value.starts_with(char{MessageHeader::present_layout})) {
        stored = decode<StoredMessage>(entry->value);
    } else if (entry->buffer != nullptr) {
        stored.emplace(*entry->buffer);
    } else {
        stored = copies_body ? StoredMessage{SharedBytes{entry->value}}
                             : StoredMessage::without_body(entry->value);
    }
    stored->lookup_id = entry->key.number;
    return stored;
}

void enqueue(UnitOfWork& work, QueueId queue, StoredMessage& stored) {
    const std::uint64_t counter = next_counter(work, main_queue_of(work, work.queue(queue)));
    stored.lookup_id = position_in(lowest_lane - stored.header.priority, counter);
    requeue(work, queue, stored);
}

void requeue(UnitOfWork& work, QueueId queue, const StoredMessage& stored) {
    const QueueRecord& record = work.queue(queue);
    if (++work.edit_totals(queue).count == 1 && record.outbox) work.save(busy_key(queue), queue);
    change_bytes<true>(work, record, [&](std::uint64_t& total) { total += stored.header.size; });
    show(work, queue, stored);
}

void dequeue(UnitOfWork& work, QueueId queue, const StoredMessage& stored) {
    hide(work, queue, stored);
    uncount(work, queue, 1, stored.header.size);
}

void show(UnitOfWork& work, QueueId queue, const StoredMessage& stored) {
    work.unit.put(message_key(queue, stored.lookup_id), stored.record());
    count_references(work, stored, +1);
    // What a transaction held past its deadline expires now, not in the past. hide() cannot cancel such
    // a deadline, but one that outlives its message does nothing.
    set_expiry(work, queue, {std::max(expiry_of(work.queue(queue), stored), work.now), stored.lookup_id});
    work.wake(queue);
}

void hide(UnitOfWork& work, QueueId queue, const StoredMessage& stored) {
    work.unit.erase(message_key(queue, stored.lookup_id));
    count_references(work, stored, -1);
    cancel_expiry(work, queue, {expiry_of(work.queue(queue), stored), stored.lookup_id});
}

void uncount(UnitOfWork& work, QueueId queue, std::uint64_t messages, std::uint64_t bytes) {
    const QueueRecord& record = work.queue(queue);
    if (record.deleted) return;  // Deleting it took all its messages out of the totals.
    reduce(work.edit_totals(queue).count, messages);
    if (record.count == 0 && record.outbox) work.unit.erase(busy_key(queue));
    change_bytes<false>(work, record, [bytes](std::uint64_t& total) { reduce(total, bytes); });
}

TimePoint expiry_of(const QueueRecord& queue, const StoredMessage& stored) {
    const MessageHeader& header = stored.header;
    if (!queue.outbox) return header.provenance == Provenance::copy ? never : header.receive_by;
    // A time-to-reach-queue of 0 still allows one attempt, which may need a connection.
    return std::min(header.receive_by,
                    std::max(header.reach_by, header.sent_time + std::chrono::milliseconds{500}));
}

}  // namespace mqport::engine
