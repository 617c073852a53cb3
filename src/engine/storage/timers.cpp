#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

std::uint64_t number_of(TimePoint time) {
    return static_cast<std::uint64_t>(time.time_since_epoch().count());
}

std::uint64_t number_in(const Key& key, std::size_t offset) {
    if (key.name.size() < offset + sizeof(std::uint64_t)) Decoder::damaged();
    return boost::endian::load_big_u64(reinterpret_cast<const unsigned char*>(&key.name[offset]));
}

Key timer_key(const Timer& timer) {
    return {Table::deadlines, 0, number_of(timer.due),
            static_cast<char>(timer.kind) + key_part(timer.subject) + key_part(timer.detail)};
}

std::optional<Timer> timer_from(UnitOfWork& work, const Key& from) {
    const auto entry = work.unit.first_from(from);
    if (!entry) return std::nullopt;
    const Key& key = entry->key;
    return Timer{TimePoint{Duration{key.number}}, static_cast<Timer::Kind>(key.name[0]), number_in(key, 1),
                 number_in(key, 1 + sizeof(Timer::subject))};
}

void put_timer(UnitOfWork& work, const Timer& timer) {
    if (timer.due == never) return;
    work.unit.put(timer_key(timer), {});
    work.next_timer_bound() = std::min(work.next_timer_bound(), timer.due);
}

Key expiry_key(QueueId queue, const Expiry& expiry) {
    return {Table::expiries, queue, number_of(expiry.due), key_part(expiry.position)};
}

Timer timer_of(const QueueRecord& queue) { return {queue.next_expiry, Timer::Kind::expiries, queue.id}; }

}  // namespace

void set_timer(UnitOfWork& work, const Timer& timer) {
    put_timer(work, timer);
    // Waiters find any later timer by themselves, in good time. Whoever decides a job sees it through.
    if (timer.due != at_once && timer.due < work.now + longest_sleep) work.wake(whole_computer);
}

void cancel_timer(UnitOfWork& work, const Timer& timer) {
    if (timer.due != never) work.unit.erase(timer_key(timer));
}

TimePoint next_timer(UnitOfWork& work) {
    TimePoint& bound = work.next_timer_bound();
    if (bound <= work.now) {
        const auto first = first_timer(work);
        bound = first ? first->due : never;
    }
    return bound;
}

std::optional<Timer> first_timer(UnitOfWork& work, TimePoint earliest) {
    return timer_from(work, {Table::deadlines, 0, number_of(earliest)});
}

std::optional<Timer> timer_after(UnitOfWork& work, const Timer& timer) {
    Key from = timer_key(timer);
    step_past(from);
    return timer_from(work, from);
}

void set_expiry(UnitOfWork& work, QueueId queue, const Expiry& expiry) {
    if (expiry.due == never) return;
    work.unit.put(expiry_key(queue, expiry), {});
    if (expiry.due >= work.queue(queue).next_expiry) return;
    QueueRecord& record = work.edit(queue);
    cancel_timer(work, timer_of(record));
    record.next_expiry = expiry.due;
    set_timer(work, timer_of(record));
}

void cancel_expiry(UnitOfWork& work, QueueId queue, const Expiry& expiry) {
    if (expiry.due != never) work.unit.erase(expiry_key(queue, expiry));
}

void take_expiries(UnitOfWork& work, QueueId queue, TimePoint until,
                   FunctionRef<void(const Expiry&)> expire) {
    TimePoint next = never;
    while (const auto entry = work.unit.first_from({Table::expiries, queue})) {
        const Expiry expiry{TimePoint{Duration{entry->key.number}}, number_in(entry->key, 0)};
        if (expiry.due > until || work.is_full()) {
            next = expiry.due;
            break;
        }
        work.unit.erase(entry->key);
        expire(expiry);
    }
    QueueRecord& record = work.edit(queue);
    cancel_timer(work, timer_of(record));
    record.next_expiry = next;
    put_timer(work, timer_of(record));
}

void cancel_expiries(UnitOfWork& work, const QueueRecord& queue) {
    if (queue.next_expiry == never) return;
    cancel_timer(work, timer_of(queue));
    work.scan({Table::expiries, queue.id}, [&](const Entry& entry) {
        work.unit.erase(entry.key);
        return true;
    });
}

TimePoint deadline_after(TimePoint now, std::uint32_t seconds) {
    return seconds == infinite ? never : now + std::chrono::seconds{seconds};
}

std::uint32_t seconds_until(TimePoint deadline, TimePoint now) {
    if (deadline == never) return infinite;
    const std::int64_t seconds = std::chrono::ceil<std::chrono::seconds>(deadline - now).count();
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(seconds, 0, long_lived));
}

}  // namespace mqport::engine
