#include "messages/purging.hpp"

#include "calls.hpp"
#include "engine/handle.hpp"
#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "names/lookup.hpp"
#include "outgoing/confirmations.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

Timer clearing_timer(QueueId queue) { return {at_once, Timer::Kind::clearing, queue}; }

/// Returns whether that was the last batch.
bool discard_batch(UnitOfWork& work, QueueRecord& queue) {
    Clearing& clearing = *queue.clearing;
    if (clearing.cause == MessageClass::receive_timeout_at_sender && !give_up_on_verdicts(work, queue.id))
        return false;
    while (const auto stored = message_in(entry_after(work, queue.id, clearing.position_reached))) {
        if (work.is_full()) return false;
        work.spend(stored->header.size);
        clearing.position_reached = stored->lookup_id;
        // Discarding can put acknowledgments and dead letters into this same queue.
        if (counter_of(stored->lookup_id) > clearing.newest_counter) continue;
        dequeue(work, queue.id, *stored);
        if (!queue.outbox || abandon_transmission(work, queue.id, *stored))
            discard(work, queue.id, *stored, clearing.cause);
    }
    queue.clearing.reset();
    return true;
}

void begin_clearing(UnitOfWork& work, QueueRecord& queue, const Clearing& clearing) {
    queue.clearing = clearing;
    if (!discard_batch(work, queue)) set_timer(work, clearing_timer(queue.id));
    work.unit.make_durable();
}

}  // namespace

void begin_purge(UnitOfWork& work, QueueId queue) {
    QueueRecord& record = work.edit(queue);
    ++record.purges;
    // After a restore some final acknowledgments never come, and their messages would hold the quota for
    // good.
    const MessageClass cause = !record.outbox     ? MessageClass::queue_purged
                               : record.count > 0 ? MessageClass::purged
                                                  : MessageClass::receive_timeout_at_sender;
    begin_clearing(work, record, {cause, main_queue_of(work, record).last_counter});
}

void begin_deletion(UnitOfWork& work, QueueId queue) {
    QueueRecord& record = work.edit(queue);
    uncount(work, queue, record.count, record.bytes);
    record.deleted = true;
    work.wake(queue);
    begin_clearing(work, record, {MessageClass::queue_deleted, max_counter});
}

bool go_on_clearing(UnitOfWork& work, QueueId queue) {
    const QueueRecord* record = work.find_queue(queue);
    if (record == nullptr || !record->clearing) return true;
    if (!discard_batch(work, work.edit(queue))) return false;
    cancel_timer(work, clearing_timer(queue));
    return true;
}

void finish_clearing(Engine& engine, QueueId queue) noexcept {
    engine.finish_job(
        [&](UnitOfWork& work) { return go_on_clearing(work, queue) ? Readiness::ready : Readiness::busy; });
}

void Handle::purge() {
    const CallScope scope{*engine_, Call::purge};
    require_access(can_receive(), "receiving, which purging needs");
    bool is_over = false;
    const auto decide = [&](UnitOfWork& work) {
        const QueueRecord& queue = require_queue(work, targets_.front());
        begin_purge(work, queue.id);
        is_over = !queue.clearing;
    };
    engine_->run(decide, {targets_.front().queue}, [this](UnitOfWork& work) { return prepare(work); });
    if (!is_over) finish_clearing(*engine_, targets_.front().queue);
}

}  // namespace mqport::engine
