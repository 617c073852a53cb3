#include "timers.hpp"

#include "confirmations.hpp"
#include "delivery.hpp"
#include "sending_stream.hpp"

namespace mqport::engine {
namespace {

constexpr int timers_per_unit = 256;

Key timer_key(const Timer& timer) {
    return {Table::deadlines, 0, static_cast<std::uint64_t>(timer.due.time_since_epoch().count()),
            static_cast<char>(timer.kind) + key_part(timer.subject) + key_part(timer.detail)};
}

Timer timer_of(const Key& key) {
    if (key.name.size() != 1 + 2 * sizeof(std::uint64_t)) Decoder::damaged();
    const auto* parts = reinterpret_cast<const unsigned char*>(key.name.data());
    return {TimePoint{Duration{key.number}}, static_cast<Timer::Kind>(parts[0]),
            boost::endian::load_big_u64(parts + 1), boost::endian::load_big_u64(parts + 9)};
}

// Another process may have got there first, so each of these checks that there is still something to do.
void fire(Work& work, const Timer& timer) {
    const auto queue = static_cast<QueueId>(timer.subject);
    // A resend counts from the present, since nothing was transmitted while no process ran.
    if (timer.kind == Timer::Kind::resend) return resend_timed_out(work, queue, timer.due);

    const TimePoint present = std::exchange(work.now, timer.due);
    if (timer.kind == Timer::Kind::expiry) {
        expire(work, queue, timer.detail);
    } else {
        give_up_on_verdict(work, {timer.subject, static_cast<std::uint32_t>(timer.detail)});
    }
    work.now = present;
}

}  // namespace

void set_timer(Work& work, const Timer& timer) {
    if (timer.due == never) return;
    work.unit.put(timer_key(timer), {});
    // Waiters find any later timer by themselves, in good time.
    if (timer.due < work.now + longest_sleep) work.wake(whole_computer);
}

void cancel_timer(Work& work, const Timer& timer) {
    if (timer.due != never) work.unit.erase(timer_key(timer));
}

bool apply_due_timers(Work& work) {
    int applied = 0;
    for (; applied < timers_per_unit; ++applied) {
        const auto entry = work.unit.first_from({Table::deadlines});
        if (!entry) break;
        const Timer timer = timer_of(entry->key);
        if (timer.due > work.now) {
            work.next_timer = timer.due;
            break;
        }
        fire(work, timer);
        work.unit.erase(entry->key);
    }
    return applied > 0;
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
