#include "chores.hpp"

#include "messages/expiry.hpp"
#include "messages/purging.hpp"
#include "names/lookup.hpp"
#include "outgoing/confirmations.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/timers.hpp"
#include "transactions/ending.hpp"
#include "transactions/owners.hpp"
#include "upgrade.hpp"

namespace mqport::engine {
namespace {

/// Expires this queue's messages only until another timer's turn, so that dead letters come in time order.
bool expire_in_turn(UnitOfWork& work, const Timer& timer) {
    const QueueRecord* queue = work.find_queue(static_cast<QueueId>(timer.subject));
    if (queue == nullptr || queue->next_expiry != timer.due) return true;
    const auto following = timer_after(work, timer);
    expire_messages(work, queue->id, following ? std::min(following->due, work.now) : work.now);
    return queue->next_expiry != timer.due;
}

/// Returns whether the timer has served its purpose. Another process may have got there first, so each of
/// these checks that there is still something to do.
bool apply(UnitOfWork& work, const Timer& timer) {
    const auto queue = static_cast<QueueId>(timer.subject);
    const auto number = static_cast<std::uint32_t>(timer.detail);
    switch (timer.kind) {
        case Timer::Kind::one_expiry: move_expiry_to_its_queue(work, timer); return true;
        case Timer::Kind::resend: resend_timed_out(work, queue, timer.due); return true;
        case Timer::Kind::confirmation:
            give_up_on_verdict(work, {timer.subject, number}, timer.due);
            return true;
        case Timer::Kind::expiries: return expire_in_turn(work, timer);
        case Timer::Kind::clearing: return go_on_clearing(work, queue);
        case Timer::Kind::ending: return go_on_ending(work, {timer.subject, number});
        case Timer::Kind::dead_owner: return release_owner(work, timer.subject);
    }
    Decoder::damaged();
}

Readiness apply_timers_from(UnitOfWork& work, TimePoint earliest) {
    auto timer = first_timer(work, earliest);
    if (!timer || timer->due > work.asked_at) return Readiness::ready;
    for (; timer && timer->due <= work.now && !work.is_full(); timer = first_timer(work, earliest)) {
        if (apply(work, *timer)) cancel_timer(work, *timer);
        work.spend();
    }
    return Readiness::busy;
}

/// Timers run while no process does, so a reader expects the dead letters and negative acknowledgments of all
/// that has expired. A dead-letter queue is also a party to any purge or deletion.
Readiness await_discards(UnitOfWork& work, const QueueRecord& queue) {
    if (!queue.hears_of_discards || next_timer(work) > work.asked_at) return Readiness::ready;
    return apply_timers_from(work, queue.kind == QueueKind::system ? at_once : at_once + Duration{1});
}

}  // namespace

Readiness do_due_chores(UnitOfWork& work) {
    return next_timer(work) > work.asked_at ? Readiness::ready : apply_timers_from(work, at_once);
}

Readiness catch_up(UnitOfWork& work, QueueId queue, Use use) {
    const QueueRecord* record = work.find_queue(queue);
    if (record == nullptr || record->deleted) return Readiness::ready;
    if (record->clearing) {
        go_on_clearing(work, queue);
    } else if (!record->endings.empty()) {
        go_on_ending(work, record->endings.front());
    } else if (record->next_expiry <= work.asked_at) {
        expire_messages(work, queue, work.now);
    } else if (use == Use::adding) {
        return Readiness::ready;
    } else if (const auto dead = dead_claimant(work, *record)) {
        // What a dead process had received goes back before anyone reads past it.
        release_owner(work, *dead);
    } else {
        return await_discards(work, *record);
    }
    return Readiness::busy;
}

Readiness catch_up_with_parts(UnitOfWork& work, const QueueRecord& queue) {
    std::vector<QueueId> parts{queue.id};
    if (queue.kind == QueueKind::application) {
        parts.push_back(queue.journal);
        for (const QueueRecord* subqueue : subqueues_of(work, queue)) parts.push_back(subqueue->id);
    }
    const auto is_ready = [&](QueueId part) {
        return catch_up(work, part, Use::reading) == Readiness::ready;
    };
    return std::ranges::all_of(parts, is_ready) ? Readiness::ready : Readiness::busy;
}

}  // namespace mqport::engine
