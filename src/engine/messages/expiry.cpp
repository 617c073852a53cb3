#include "messages/expiry.hpp"

#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {

void expire_messages(UnitOfWork& work, QueueId queue, TimePoint until) {
    take_expiries(work, queue, until, [&](const Expiry& expiry) {
        const TimePoint present = std::exchange(work.now, expiry.due);
        expire(work, queue, expiry.position);
        work.now = present;
    });
}

void expire(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    const QueueRecord& record = work.queue(queue);
    const auto stored = message_at(work, queue, position);
    work.spend(stored ? stored->header.size : 0);
    if (!stored) return;
    if (record.outbox && awaits_receiver(work, record, *stored)) {
        // It may well have arrived. It stays, though it is not transmitted again.
        const TimePoint end_of_grace = expiry_of(record, *stored) + acknowledgment_grace;
        if (work.now < end_of_grace) return set_expiry(work, queue, {end_of_grace, position});
    }
    dequeue(work, queue, *stored);
    if (!record.outbox) {
        discard(work, queue, *stored, MessageClass::receive_timeout);
    } else if (abandon_transmission(work, queue, *stored)) {
        discard(work, queue, *stored, MessageClass::reach_queue_timeout);
    }
}

}  // namespace mqport::engine
