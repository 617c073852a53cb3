// Messages for other computers: what a session transmits, and what frees them.
#include "calls.hpp"
#include "chores.hpp"
#include "engine/raw_text.hpp"
#include "engine/transport.hpp"
#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/fail.hpp"
#include "storage/shared_names.hpp"

namespace mqport::engine {
namespace {

/// One batch of departures stops growing at this size.
constexpr std::size_t batch_bytes = 2 * max_message_size;

/// A session does not outlast the owner that attached it: by now the id may be another queue's.
void require_still_carried(UnitOfWork& work, QueueId id) {
    const QueueRecord* queue = work.find_queue(id);
    const auto is_ours = [&](const Holder& each) { return each.owner == work.owner && each.carriers > 0; };
    if (queue == nullptr || std::ranges::none_of(queue->holders, is_ours)) {
        fail(Errc::service_not_available, "The session lapsed while the store was out of reach.");
    }
}

Departure depart(UnitOfWork& work, QueueId queue, StoredMessage& stored, std::optional<Sequence> sequence) {
    // Whatever the peer is shown must still be so after a power cut.
    if (stored.header.recoverable) work.unit.make_durable();
    stored.read_at = work.now;
    Message message = unpack(work, stored);
    if (const auto utf16 = utf16_of_raw_text(message)) message.body = *utf16;
    message.body_form = BodyForm::wide;
    message.dead_letter_queue.clear();
    return {{std::move(message), sequence}, {queue, stored.lookup_id}};
}

}  // namespace

std::vector<Departure> take_departures(Engine& engine, QueueId queue, std::size_t limit) {
    return in_unit(engine, [&](UnitOfWork& work) {
        std::vector<Departure> departures;
        require_still_carried(work, queue);
        // A server has other queues to carry, so it comes back to this one rather than wait.
        if (catch_up(work, queue, Use::adding) == Readiness::busy) {
            work.wake(all_outgoing);
            return departures;
        }
        const Outbox& outbox = *work.queue(queue).outbox;
        if (outbox.paused || !work.computer().settings.connected) return departures;
        std::size_t bytes = 0;
        for (std::size_t lane = 0; lane <= lowest_lane && departures.size() < limit && bytes < batch_bytes;) {
            auto stored = message_in(entry_after(work, queue, position_in(lane, outbox.carried[lane])));
            if (!stored) break;
            const std::uint64_t position = stored->lookup_id;
            if (lane_of(position) != lane) {
                lane = lane_of(position);
                continue;
            }
            if (expiry_of(work.queue(queue), *stored) <= work.now) {
                // It has been transmitted before, and waits only for the receiver's word.
                work.edit(queue).outbox->carried[lane] = counter_of(position);
                if (stored->header.transactional) leave_out(work, queue, position);
                continue;
            }
            const bool transactional = stored->header.transactional;
            const auto sequence =
                transactional ? number_for_transmission(work, queue, *stored) : std::nullopt;
            if (transactional && !sequence) break;
            work.edit(queue).outbox->carried[lane] = counter_of(position);
            bytes += stored->header.size;
            departures.push_back(depart(work, queue, *stored, sequence));
        }
        return departures;
    });
}

void confirm_departures(Engine& engine, std::span<const Ticket> tickets) {
    engine.run([&](UnitOfWork& work) {
        for (const Ticket& ticket : tickets) {
            work.unit.lock_queue(ticket.queue);
            const auto stored = message_at(work, ticket.queue, ticket.position);
            if (!stored || stored->header.transactional) continue;
            dequeue(work, ticket.queue, *stored);
            keep_in_computer_journal(work, *stored);
        }
    });
}

void apply_order_ack(Engine& engine, const Guid& peer, const OrderAck& ack) {
    engine.run([](UnitOfWork&) {}, {}, [&](UnitOfWork& work) { return take_order_ack(work, peer, ack); });
}

}  // namespace mqport::engine
