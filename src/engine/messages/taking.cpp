#include "messages/taking.hpp"

#include "messages/queue_order.hpp"
#include "names/lookup.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {

std::optional<Entry> entry_to_take(UnitOfWork& work, QueueId queue, std::uint64_t lookup_id) {
    auto entry = entry_at(work, queue, lookup_id);
    if (!entry && work.unit.get(claim_key(queue, lookup_id))) {
        fail(Errc::message_locked_under_transaction,
             "An open transaction holds the message with lookup id {} in {}. Try again when it has ended.",
             lookup_id, quote(direct_name_of(work, work.queue(queue))));
    }
    return entry;
}

void require_enlistable(const QueueRecord& queue, const Enlistment& enlistment, const Text& name) {
    // A message put back into an outgoing queue would be out of step with its stream.
    const bool allowed = queue.properties.transactional || (enlistment.on_any_queue && !queue.outbox);
    if (enlistment.is_transactional() && !allowed) {
        fail(Errc::transaction_usage, "The queue {} is not transactional. Read it outside a transaction.",
             quote(name));
    }
}

}  // namespace mqport::engine
