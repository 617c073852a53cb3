#include "upgrade.hpp"

namespace mqport::engine {
namespace {

void list_busy_outgoing_queues(UnitOfWork& work) {
    for (const auto queue : work.load_all<QueueId>(Table::names, names_of::outgoing_queues)) {
        if (work.queue(queue).count > 0) work.save(busy_key(queue), queue);
    }
}

/// A queue's total in begins at what it holds, and its own record does not tell of its subqueues.
void count_subqueues_as_arrived(UnitOfWork& work) {
    work.scan({Table::queues}, [&](const Entry& entry) {
        const auto queue = decode<QueueRecord>(entry.value);
        if (queue.kind == QueueKind::subqueue && !queue.deleted && queue.count > 0)
            work.edit(queue.parent).skipped_counters -= queue.count;
        return true;
    });
}

}  // namespace

void upgrade(Engine& engine) {
    std::optional<Timer> reached;
    const auto move_expiries = [&](UnitOfWork& work) {
        if (!work.computer().needs_upgrade) return Readiness::ready;
        while (const auto timer = reached ? timer_after(work, *reached) : first_timer(work)) {
            if (work.is_full()) return Readiness::busy;
            work.spend();
            reached = timer;
            if (timer->kind != Timer::Kind::one_expiry) continue;
            move_expiry_to_its_queue(work, *timer);
            cancel_timer(work, *timer);
        }
        list_busy_outgoing_queues(work);
        count_subqueues_as_arrived(work);
        work.edit_computer().needs_upgrade = false;
        return Readiness::busy;
    };
    engine.run([](UnitOfWork&) {}, {}, move_expiries);
}

void move_expiry_to_its_queue(UnitOfWork& work, const Timer& timer) {
    if (const QueueRecord* queue = work.find_queue(static_cast<QueueId>(timer.subject)))
        set_expiry(work, queue->id, {timer.due, timer.detail});
}

}  // namespace mqport::engine
