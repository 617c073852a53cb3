#include "messages/forwarding.hpp"

#include "chores.hpp"
#include "messages/queue_order.hpp"
#include "messages/send_checks.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {

Destination::Destination(UnitOfWork& work, const FormatName& format_name)
    : remote{remote_queue(work, format_name)}, subqueue{format_name.subqueue}, name{format_name.text} {
    if (!remote) local = find_local_base(work, format_name);
    if (local != nullptr && !subqueue.empty()) name = format_name_of(work, *local);
}

Readiness Destination::prepare(UnitOfWork& work) const {
    const QueueRecord* queue = remote ? find_outgoing(work, *remote) : local;
    if (queue == nullptr) return Readiness::ready;
    const bool involves_parts = !subqueue.empty() || queue->properties.quota != infinite;
    return involves_parts ? catch_up_with_parts(work, *queue) : catch_up(work, queue->id, Use::adding);
}

const QueueRecord& Destination::find_or_add(UnitOfWork& work) const {
    if (remote) return find_or_add_outgoing(work, *remote);
    return subqueue.empty() ? *local : find_or_add_subqueue(work, *local, subqueue);
}

bool has_run_out(const MessageHeader& message, const Destination& destination, TimePoint now) {
    return message.receive_by <= now || (destination.remote && message.reach_by <= now);
}

Forwarded::Forwarded(UnitOfWork& work, const StoredMessage& stored, const Destination& destination,
                     bool transactional)
    : message{unpack(work, stored)}, envelope{stored.header.reach_by, stored.header.receive_by} {
    if (envelope.receive_by <= work.now) envelope.receive_by = never;
    if (envelope.reach_by <= work.now) {
        envelope.reach_by =
            std::min(deadline_after(work.now, default_time_to_reach_queue), envelope.receive_by);
    }
    if (stored.header.provenance == Provenance::copy) message.message_class = MessageClass::normal;
    message.destination = message.destination_queue = destination.name;
    message.arrived_time = work.now;
    message.abort_count = message.move_count = 0;
    message.last_move_time = {};
    message.transactional = message.first_in_transaction = message.last_in_transaction = transactional;
    if (transactional) {
        message.priority = 0;
        message.recoverable = true;
    } else {
        message.dead_letter_queue.clear();
    }
    if (destination.remote) {
        // A packet's limits count from this.
        message.sent_time = work.now;
        drop_connectors_data(message);
        prepare_to_leave(work, message);
    } else if (stored.header.provenance == Provenance::from_peer) {
        // Its journal copy is on the computer that sent it.
        envelope.provenance = Provenance::from_peer;
    }
    size = size_of(message);
}

void Forwarded::enter(UnitOfWork& work, const Destination& destination) {
    message.id = next_id(work);
    message.transaction_id = message.transactional ? next_id(work) : Id{};
    StoredMessage stored = pack(work, message, envelope, size);
    const QueueId queue = destination.find_or_add(work).id;
    enqueue(work, queue, stored);
    if (message.recoverable) work.unit.make_durable();
    if (!destination.remote) return;
    if (message.transactional) open_stream(work, queue);
    work.wake(all_outgoing);
}

}  // namespace mqport::engine
