#include "messages/moving.hpp"

#include "calls.hpp"
#include "engine/handle.hpp"
#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "messages/taking.hpp"
#include "names/lookup.hpp"
#include "storage/fail.hpp"
#include "transactions/open_transaction.hpp"

namespace mqport::engine {

void complete_move(UnitOfWork& work, QueueId target, StoredMessage stored) {
    if (work.queue(target).deleted) return discard(work, target, stored, MessageClass::queue_deleted);
    stored.header.abort_count = 0;
    ++stored.header.move_count;
    stored.header.last_move_time = work.now;
    requeue(work, target, stored);
}

void Handle::move(std::uint64_t lookup_id, const Handle& target, const Enlistment& enlistment) {
    const CallScope scope{*engine_, Call::receive};
    require_access(can_receive(), "receiving");
    target.require_access(target.access_ == Access::move, "moving");
    const bool is_here = target.engine_ == engine_;
    const auto prepare_both = [&](UnitOfWork& work) {
        if (prepare(work) == Readiness::busy) return Readiness::busy;
        return is_here ? target.prepare(work) : Readiness::ready;
    };
    const auto move_it = [&](UnitOfWork& work, Extension* transaction) {
        const QueueRecord& from = require_queue(work, targets_.front());
        const QueueRecord* to = is_here ? &target.require_queue(work, target.targets_.front()) : nullptr;
        if (to == nullptr || to == &from || &main_queue_of(work, *to) != &main_queue_of(work, from)) {
            fail(Errc::invalid_parameter,
                 "A message cannot move from {} to {}. Move it between a queue and its own subqueues.",
                 quote(format_name_), quote(target.format_name_));
        }
        require_enlistable(from, enlistment, format_name_);
        auto stored = message_in(entry_to_take(work, from.id, lookup_id));
        if (!stored) {
            fail(Errc::message_not_found,
                 "The queue {} has no message with lookup id {}. It may have been received or moved.",
                 quote(format_name_), lookup_id);
        }
        if (transaction)
            return claim_message(work, *transaction, from.id,
                                 {.stored = std::move(*stored), .move_to = to->id});
        if (stored->header.recoverable) work.unit.make_durable();
        dequeue(work, from.id, *stored);
        complete_move(work, to->id, std::move(*stored));
    };
    run_enlisted(*engine_, enlistment, {targets_.front().queue}, prepare_both, move_it);
}

}  // namespace mqport::engine
