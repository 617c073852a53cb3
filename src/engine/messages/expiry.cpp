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
    if (!stored) return work.spend();
    if (record.outbox && awaits_receiver(work, record, *stored)) {
        // It may well have arrived. It stays, though it is not transmitted again.
        const TimePoint end_of_grace = expiry_of(record, *stored) + acknowledgment_grace;
        if (work.now < end_of_grace) {
            work.spend(stored->header.size);
            return set_expiry(work, queue, {end_of_grace, position});
        }
    }
    discard_expired(work, queue, *stored);
}

void discard_expired(UnitOfWork& work, QueueId queue, const StoredMessage& stored) {
    work.spend(stored.header.size);
    dequeue(work, queue, stored);
    if (!work.queue(queue).outbox) {
        discard(work, queue, stored, MessageClass::receive_timeout);
    } else if (abandon_transmission(work, queue, stored)) {
        discard(work, queue, stored, MessageClass::reach_queue_timeout);
    }
}

}  // namespace mqport::engine
