#include "contents.hpp"

#include "fail.hpp"
#include "resolve.hpp"
#include "timers.hpp"

namespace mqport::engine {
namespace {

constexpr std::uint64_t counters_per_flush = 1024;

/// The nearest position at or below this number that a store can represent.
std::uint64_t representable(std::uint64_t position) {
    if (lane_of(position) > lowest_lane) return position_in(lowest_lane, max_counter);
    return position_in(lane_of(position), std::min(counter_of(position), max_counter));
}

std::optional<Stored> decode_message(std::uint64_t position, std::string_view bytes) {
    std::optional<Stored> stored{std::in_place};
    Decoder{bytes}(*stored);
    stored->message.lookup_id = position;
    return stored;
}

std::optional<Stored> decode_message(const std::optional<Entry>& entry) {
    return entry ? decode_message(entry->key.number, entry->value) : std::nullopt;
}

// A power cut may undo express sends whose lookup ids were seen. So the counter is flushed at intervals, and
// a process newer than any that wrote here, as all are after a cut, first jumps over what may be unflushed.
std::uint64_t next_counter(Work& work, QueueRecord& queue) {
    if (queue.newest_writer < work.engine.owner()) {
        queue.newest_writer = work.engine.owner();
        queue.last_counter += 2 * counters_per_flush;
        work.unit.make_durable_before_seen();
    }
    if (++queue.last_counter >= max_counter) {
        fail(Errc::insufficient_resources, "The queue {} has used all its lookup ids. Move to a new store.",
             quote(format_name_of(work, queue)));
    }
    if (queue.last_counter % counters_per_flush == 0) work.unit.make_durable();
    return queue.last_counter;
}

Timer expiry_timer(const QueueRecord& queue, const Stored& stored) {
    return {expiry_of(queue, stored), Timer::Kind::expiry, queue.id, stored.message.lookup_id};
}

/// Applies `change` to every total that includes the queue's bytes.
void change_totals(Work& work, QueueRecord& queue, FunctionRef<void(std::uint64_t&)> change) {
    change(queue.bytes);
    if (queue.kind == QueueKind::subqueue) change(work.edit(queue.parent).subqueue_bytes);
    if (work.computer().settings.quota != infinite) change(work.edit_computer().bytes);
    if (queue.outbox) queue.outbox->last_used = work.now;
}

}  // namespace

std::optional<Stored> message_at(Work& work, QueueId queue, std::uint64_t position) {
    if (representable(position) != position) return std::nullopt;
    const auto bytes = work.unit.get(message_key(queue, position));
    return bytes ? decode_message(position, *bytes) : std::nullopt;
}

std::optional<Stored> message_after(Work& work, QueueId queue, std::uint64_t position) {
    std::uint64_t from = representable(position);
    if (counter_of(from) < max_counter) ++from;
    return decode_message(work.unit.first_from(message_key(queue, from)));
}

std::optional<Stored> message_before(Work& work, QueueId queue, std::uint64_t position) {
    std::uint64_t until = representable(position);
    if (until == position && counter_of(until) > 0) --until;
    return decode_message(work.unit.last_until(message_key(queue, until)));
}

void enqueue(Work& work, QueueId queue, Stored& stored) {
    const std::uint64_t counter = next_counter(work, work.edit(main_queue_of(work, work.queue(queue)).id));
    stored.message.lookup_id = position_in(lowest_lane - stored.message.priority, counter);
    stored.size = size_of(stored.message);
    requeue(work, queue, stored);
}

void requeue(Work& work, QueueId queue, const Stored& stored) {
    QueueRecord& record = work.edit(queue);
    ++record.count;
    change_totals(work, record, [&](std::uint64_t& total) { total += stored.size; });
    show(work, queue, stored);
}

void dequeue(Work& work, QueueId queue, const Stored& stored) {
    hide(work, queue, stored);
    uncount(work, queue, 1, stored.size);
}

void show(Work& work, QueueId queue, const Stored& stored) {
    work.save(message_key(queue, stored.message.lookup_id), stored);
    Timer expiry = expiry_timer(work.queue(queue), stored);
    // What a transaction held past its deadline expires now, not in the past. hide() cannot cancel such
    // a timer, but one that outlives its message does nothing.
    expiry.due = std::max(expiry.due, work.now);
    set_timer(work, expiry);
    work.wake(queue);
}

void hide(Work& work, QueueId queue, const Stored& stored) {
    work.unit.erase(message_key(queue, stored.message.lookup_id));
    cancel_timer(work, expiry_timer(work.queue(queue), stored));
}

void uncount(Work& work, QueueId queue, std::uint64_t messages, std::uint64_t bytes) {
    QueueRecord& record = work.edit(queue);
    if (record.deleted) return;  // Deleting it took its claimed messages out of the totals.
    reduce(record.count, messages);
    change_totals(work, record, [bytes](std::uint64_t& total) { reduce(total, bytes); });
}

TimePoint expiry_of(const QueueRecord& queue, const Stored& stored) {
    if (!queue.outbox) return stored.provenance == Provenance::copy ? never : stored.receive_by;
    // A time-to-reach-queue of 0 still allows one attempt, which may need a connection.
    return std::min(stored.receive_by,
                    std::max(stored.reach_by, stored.message.sent_time + std::chrono::milliseconds{500}));
}

void set_remaining_time(Stored& stored, TimePoint now) {
    stored.message.time_to_reach_queue = seconds_until(stored.reach_by, now);
    stored.message.time_to_be_received = seconds_until(stored.receive_by, now);
}

}  // namespace mqport::engine
