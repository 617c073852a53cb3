#include "engine/transport.hpp"

#include "confirmations.hpp"
#include "contents.hpp"
#include "delivery.hpp"
#include "discards.hpp"
#include "engine/raw_text.hpp"
#include "fail.hpp"
#include "peers.hpp"
#include "receiving_stream.hpp"
#include "resolve.hpp"
#include "sending_stream.hpp"
#include "timers.hpp"

namespace mqport::engine {
namespace {

// [MS-MQQB] note 25.
constexpr std::uint64_t arrivals_remembered = 10000;
/// One batch of departures stops growing at this size.
constexpr std::size_t batch_bytes = 2 * max_message_size;

/// [MS-MQQB] 3.1.5.8.1. The copies of one send share an id, so the queue is part of the key. So is the
/// time of sending, because a sender that was restored from a backup may use an id again.
bool is_duplicate(Work& work, const Message& message) {
    Key key{Table::seen, 0, ordinal_of(message.id),
            key_part(computer_of(message.id)) + key_part(TextView{message.destination_queue}.substr(0, 512))};
    if (work.unit.get(key)) return true;  // Format version 1 left the time out.
    key.name +=
        key_part(std::chrono::floor<std::chrono::seconds>(message.sent_time).time_since_epoch().count());
    if (work.unit.get(key)) return true;
    work.unit.put(key, {});

    // A ring of the keys above, so that the oldest can be forgotten.
    const Key slot{Table::seen_order, 0, work.edit_computer().arrivals_seen++ % arrivals_remembered};
    if (const auto oldest = work.unit.get(slot)) {
        Key forgotten{Table::seen};
        Decoder{*oldest}(forgotten.number, forgotten.name);
        work.unit.erase(forgotten);
    }
    work.unit.put(slot, encode(key.number) + encode(key.name));
    return false;
}

void take_in(Work& work, const Peer& peer, const Transmission& arrival) {
    require_room_on_computer(work, size_of(arrival.message));
    Stored stored{arrival.message, deadline_after(work.now, arrival.message.time_to_reach_queue),
                  deadline_after(work.now, arrival.message.time_to_be_received), Provenance::from_peer};
    note_return_address(work, peer, stored.message);
    stored.message.transactional = arrival.sequence.has_value();
    if (arrival.sequence)
        stored.return_path = ReturnPath{order_queue_of(peer), *arrival.sequence, arrival.wants_final_ack};
    const auto name = parse_destination(stored.message.destination_queue);
    if (const QueueRecord* queue = name ? find_local(work, *name) : nullptr) {
        deliver(work, queue->id, stored);
    } else {
        discard_for_missing_queue(work, stored);
    }
}

void take_verdict(Work& work, const Peer& peer, const Sequence& sequence, MessageClass verdict) {
    const auto queue = take_final_ack(work, peer.id, sequence, verdict);
    if (!is_negative(verdict)) return;
    queue ? count_discard(work, work.queue(*queue), verdict)
          : count_discard_by_name(work, other_names, verdict);
}

std::optional<StreamPosition> accept(Work& work, const Peer& peer, const Transmission& arrival) {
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

/// A session does not outlast the owner that attached it: by now the id may be another queue's.
void require_still_carried(Work& work, QueueId id) {
    const QueueRecord* queue = work.find_queue(id);
    const auto is_ours = [&](const Holder& each) {
        return each.owner == work.engine.owner() && each.carriers > 0;
    };
    if (queue == nullptr || std::ranges::none_of(queue->holders, is_ours)) {
        fail(Errc::service_not_available, "The session lapsed while the store was out of reach.");
    }
}

Departure depart(Work& work, QueueId queue, Stored stored, std::optional<Sequence> sequence) {
    // Whatever the peer is shown must still be so after a power cut.
    if (stored.message.recoverable) work.unit.make_durable();
    const Ticket ticket{queue, stored.message.lookup_id};
    set_remaining_time(stored, work.now);
    if (auto utf16 = utf16_of_raw_text(stored.message)) stored.message.body = std::move(*utf16);
    stored.message.body_form = BodyForm::wide;
    stored.message.dead_letter_queue.clear();
    return {{std::move(stored.message), sequence}, ticket};
}

}  // namespace

Routes routes(Engine& engine) {
    return in_unit(engine, [](Work& work) {
        Routes found{work.computer().settings, {}};
        for (const auto id : work.load_all<QueueId>(Table::names, names_of::outgoing_queues)) {
            const QueueRecord* queue = work.find_queue(id);
            if (queue == nullptr || !queue->outbox) continue;
            found.routes.push_back({id, queue->outbox->host, queue->count > 0, queue->outbox->paused,
                                    queue->is_private && queue->name.ends_with(u'\\' + Text{order_queue})});
        }
        return found;
    });
}

void become_server(Engine& engine, const std::vector<Text>& addresses) {
    engine.run([&](Work& work) {
        ComputerRecord& computer = work.edit_computer();
        if (computer.server != 0 && computer.server != engine.owner() &&
            work.unit.is_alive(computer.server)) {
            fail(Errc::sharing_violation,
                 "Computer {} already has a server, and a store takes one. Stop it first.",
                 quote(computer.settings.name));
        }
        computer.server = engine.owner();
        work.skip_ids_since_backup();
        computer.settings.addresses = addresses;
        work.unit.make_durable();
    });
}

bool attach_route(Engine& engine, const Route& route, const Peer& peer) {
    return in_unit(engine, [&](Work& work) {
        const QueueRecord* queue = work.find_queue(route.queue);
        if (queue == nullptr || queue->deleted || !queue->outbox || queue->outbox->host != route.host)
            return false;
        Outbox& outbox = *work.edit(route.queue).outbox;
        outbox.peer = peer.id;
        outbox.next_hop = peer.by_address ? u"IP=" + peer.host : peer.host;
        outbox.carried = {};
        ++work.holder(route.queue, engine.owner()).carriers;
        return true;
    });
}

void detach_route(Engine& engine, QueueId queue) noexcept {
    try {
        engine.run([&](Work& work) {
            reduce(work.holder(queue, engine.owner()).carriers);
            // Whatever this session left unconfirmed falls to any other that carries the queue.
            if (auto& outbox = work.edit(queue).outbox) outbox->carried = {};
            if (work.queue(queue).is_carried()) work.wake(all_outgoing);
        });
    } catch (...) {
        // The queue's State reads "connected" until this process ends.
    }
}

std::vector<Departure> take_departures(Engine& engine, QueueId queue, std::size_t limit) {
    return in_unit(engine, [&](Work& work) {
        std::vector<Departure> departures;
        if (engine.has_rejoined()) require_still_carried(work, queue);
        const Outbox& outbox = *work.queue(queue).outbox;
        if (outbox.paused || !work.computer().settings.connected) return departures;
        std::size_t bytes = 0;
        for (std::size_t lane = 0; lane <= lowest_lane && departures.size() < limit && bytes < batch_bytes;) {
            auto stored = message_after(work, queue, position_in(lane, outbox.carried[lane]));
            if (!stored) break;
            const std::uint64_t position = stored->message.lookup_id;
            if (lane_of(position) != lane) {
                lane = lane_of(position);
                continue;
            }
            if (expiry_of(work.queue(queue), *stored) <= work.now) {
                // It has been transmitted before, and waits only for the receiver's word.
                work.edit(queue).outbox->carried[lane] = counter_of(position);
                if (stored->message.transactional) stream_of(work, queue).left_out = position;
                continue;
            }
            const bool transactional = stored->message.transactional;
            const auto sequence =
                transactional ? number_for_transmission(work, queue, *stored) : std::nullopt;
            if (transactional && !sequence) break;
            work.edit(queue).outbox->carried[lane] = counter_of(position);
            bytes += size_of(stored->message);
            departures.push_back(depart(work, queue, std::move(*stored), sequence));
        }
        return departures;
    });
}

void confirm_departures(Engine& engine, std::span<const Ticket> tickets) {
    engine.run([&](Work& work) {
        for (const Ticket& ticket : tickets) {
            work.unit.touch(ticket.queue);
            const auto stored = message_at(work, ticket.queue, ticket.position);
            if (!stored || stored->message.transactional) continue;
            dequeue(work, ticket.queue, *stored);
            keep_in_computer_journal(work, *stored);
        }
    });
}

void apply_order_ack(Engine& engine, const Guid& peer, const OrderAck& ack) {
    engine.run([&](Work& work) { take_order_ack(work, peer, ack); });
}

Message order_ack_message(Engine& engine, const Peer& peer, const OrderAck& ack) {
    Message message = order_ack_of(ack);
    message.destination = message.destination_queue = order_queue_of(peer);
    engine.run([&](Work& work) {
        message.id = work.next_id();
        message.sent_time = work.now;
    });
    return message;
}

std::vector<std::optional<StreamPosition>> accept_arrivals(Engine& engine, const Peer& peer,
                                                           std::span<const Transmission> arrivals) {
    return in_unit(engine, [&](Work& work) {
        work.unit.touch(whole_computer);
        std::vector<std::optional<StreamPosition>> positions;
        positions.reserve(arrivals.size());
        for (const Transmission& arrival : arrivals) positions.push_back(accept(work, peer, arrival));
        return positions;
    });
}

}  // namespace mqport::engine
