// Messages from other computers: duplicates, final acknowledgments, and what is taken in.
#include "calls.hpp"
#include "chores.hpp"
#include "engine/transport.hpp"
#include "messages/arrival.hpp"
#include "messages/discard_counts.hpp"
#include "messages/outcomes.hpp"
#include "names/lookup.hpp"
#include "names/peers.hpp"
#include "outgoing/confirmations.hpp"
#include "outgoing/receiving_stream.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

// [MS-MQQB] note 25.
constexpr std::uint64_t arrivals_remembered = 10000;

/// [MS-MQQB] 3.1.5.8.1. The copies of one send share an id, so the queue is part of the key. So is the
/// time of sending, because a sender that was restored from a backup may use an id again.
bool is_duplicate(UnitOfWork& work, const Message& message) {
    Key key{Table::seen, 0, ordinal_of(message.id),
            key_part(computer_of(message.id)) +
                key_part(TextView{message.destination_queue}.substr(0, longest_foreign_name))};
    if (work.unit.get(key)) return true;  // Format version 1 left the time out.
    key.name +=
        key_part(std::chrono::floor<std::chrono::seconds>(message.sent_time).time_since_epoch().count());
    if (work.unit.get(key)) return true;
    work.unit.put(key, {});

    // A ring of the keys above, so that the oldest can be forgotten.
    const Key slot{Table::seen_order, 0, work.edit_computer().arrivals_seen++ % arrivals_remembered};
    if (const auto oldest = work.unit.get(slot)) {
        auto [number, name] = decode<SeenKey>(*oldest);
        work.unit.erase({Table::seen, 0, number, std::move(name)});
    }
    work.save(slot, SeenKey{key.number, key.name});
    return false;
}

void take_in(UnitOfWork& work, const Peer& peer, const Transmission& arrival) {
    Message message = arrival.message;
    message.transactional = arrival.sequence.has_value();
    message.arrived_time = work.now;
    const std::size_t size = size_of(message);
    require_room_on_computer(work, size);
    note_return_address(work, peer, message);
    Envelope envelope{deadline_after(work.now, message.time_to_reach_queue),
                      deadline_after(work.now, message.time_to_be_received), Provenance::from_peer};
    if (arrival.sequence)
        envelope.return_path = {order_queue_of(peer), *arrival.sequence, arrival.wants_final_ack};
    StoredMessage stored = pack(work, message, envelope, size);
    const auto name = parse_destination(message.destination_queue);
    if (const QueueRecord* queue = name ? find_local(work, *name) : nullptr) {
        deliver(work, queue->id, stored);
    } else {
        discard_for_missing_queue(work, stored);
    }
}

void take_verdict(UnitOfWork& work, const Peer& peer, const Sequence& sequence, MessageClass verdict) {
    const auto queue = take_final_ack(work, peer.id, sequence, verdict);
    if (!is_negative(verdict)) return;
    if (queue) return count_discard(work, work.queue(*queue), verdict);
    count_discard_by_name(work, other_names, verdict);
}

std::optional<StreamPosition> accept(UnitOfWork& work, const Peer& peer, const Transmission& arrival) {
    const Message& message = arrival.message;
    // Otherwise the peer could move another computer's streams on.
    if (computer_of(message.id) != peer.id) {
        count_discard_by_name(work, message.destination_queue, MessageClass::hop_count_exceeded);
        return std::nullopt;
    }
    // A repeat is acknowledged too, so what it repeats must be on disk.
    if (message.recoverable || arrival.sequence) work.unit.make_durable();
    if (arrival.sequence) {
        StreamPosition position = admit(work, message, *arrival.sequence);
        if (position.advanced) take_in(work, peer, arrival);
        return position;
    }
    if (is_duplicate(work, message)) return std::nullopt;
    if (const auto sequence = read_final_ack(message, work.engine.computer_id())) {
        take_verdict(work, peer, *sequence, message.message_class);
    } else {
        take_in(work, peer, arrival);
    }
    return std::nullopt;
}

/// A server has other queues to serve, so it waits for a job only where a quota could otherwise refuse a
/// message for the sake of some that are already expired or purged.
Readiness catch_up_with_quotas(UnitOfWork& work, std::span<const Transmission> arrivals) {
    if (next_timer(work) > work.asked_at) return Readiness::ready;
    for (const Transmission& arrival : arrivals) {
        const auto name = parse_destination(arrival.message.destination_queue);
        const QueueRecord* queue = name ? find_local(work, *name) : nullptr;
        if (queue != nullptr && queue->properties.quota != infinite &&
            catch_up_with_parts(work, *queue) == Readiness::busy)
            return Readiness::busy;
    }
    return Readiness::ready;
}

}  // namespace

Message order_ack_message(Engine& engine, const Peer& peer, const OrderAck& ack) {
    Message message = order_ack_of(ack);
    message.destination = message.destination_queue = order_queue_of(peer);
    engine.run([&](UnitOfWork& work) {
        message.id = next_id(work);
        message.sent_time = work.now;
    });
    return message;
}

std::vector<std::optional<StreamPosition>> accept_arrivals(Engine& engine, const Peer& peer,
                                                           std::span<const Transmission> arrivals) {
    const auto accept_all = [&](UnitOfWork& work) {
        work.unit.lock_queue(whole_computer);
        std::vector<std::optional<StreamPosition>> positions;
        positions.reserve(arrivals.size());
        for (const Transmission& arrival : arrivals) positions.push_back(accept(work, peer, arrival));
        return positions;
    };
    return in_unit(engine, accept_all,
                   [&](UnitOfWork& work) { return catch_up_with_quotas(work, arrivals); });
}

}  // namespace mqport::engine
