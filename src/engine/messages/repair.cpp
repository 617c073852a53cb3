#include "engine/repair.hpp"

#include <map>
#include <thread>

#include "calls.hpp"
#include "chores.hpp"
#include "engine/handle.hpp"
#include "messages/arrival.hpp"
#include "messages/forwarding.hpp"
#include "messages/moving.hpp"
#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "outgoing/receiving_stream.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

const QueueRecord* queue_to_repair(UnitOfWork& work, const FormatName& name) {
    return remote_queue(work, name) ? find_outgoing(work, name) : find_local(work, name);
}

void require_move_target(UnitOfWork& work, const QueueRecord& source, const FormatName& name) {
    require_single_queue_name(name);
    const Destination target{work, name};
    if (name.suffix != Suffix::none && (name.suffix != Suffix::subqueue || target.remote)) {
        fail(Errc::unsupported_formatname_operation,
             "Messages cannot be moved into {}. Name a queue, or a subqueue on this computer.",
             quote(name.text));
    }
    if (!target.exists()) fail_queue_not_found(work, name.text);
    if (queue_to_repair(work, name) == &source) {
        fail(Errc::invalid_parameter, "The messages are in {} already. Name another queue, or a subqueue.",
             quote(name.text));
    }
}

class RepairBatch {
public:
    RepairBatch(UnitOfWork& work, const Repair& order, const QueueRecord& source, RepairState& state)
        : work_{work}, order_{order}, source_{source}, state_{state} {}

    void run() {
        const Choice& choice = order_.choice;
        while (!state_.is_over && !work_.is_full()) {
            const auto stored = next_message();
            state_.is_over = !stored || state_.tally.done == choice.count;
            if (!stored || state_.is_over) return;
            work_.spend(stored->header.size);
            const bool is_chosen =
                !was_moved_here_meanwhile(*stored) && matches(choice, *stored, state_.began);
            if (is_chosen && repair_one(*stored) == Readiness::busy) return;
            state_.position_reached = stored->lookup_id;
        }
    }

private:
    /// Between a queue and its subqueues a message keeps its counter. A time still to come is from before the
    /// clock was set back.
    [[nodiscard]] bool was_moved_here_meanwhile(const StoredMessage& stored) const {
        const TimePoint moved = stored.header.last_move_time;
        return moved > state_.began && moved <= work_.now;
    }

    std::optional<StoredMessage> next_message() {
        std::uint64_t after = state_.position_reached;
        if (const auto& only = order_.choice.lookup_id)
            return after == 0 ? message_at(work_, source_.id, *only) : std::nullopt;
        auto entry = entry_after(work_, source_.id, after);
        while (entry && counter_of(entry->key.number) > state_.newest_counter) {
            after = position_in(lane_of(entry->key.number), max_counter);
            entry = entry_after(work_, source_.id, after);
        }
        return message_in(entry);
    }

    /// Busy if the message must wait for the next batch.
    Readiness repair_one(const StoredMessage& stored) {
        if (order_.kind == Repair::Kind::remove) {
            remove(stored);
        } else if (order_.kind == Repair::Kind::replay && stored.header.provenance != Provenance::copy) {
            leave("Only a dead letter or a journal copy can be replayed. Use move.");
        } else if (source_.outbox && awaits_receiver(work_, source_, stored)) {
            leave("The other computer may already have what has been transmitted. Wait until it answers.");
        } else {
            const Text name =
                order_.kind == Repair::Kind::move ? order_.to : stored.unpack().destination_queue;
            auto known = destinations_.find(name);
            if (known == destinations_.end()) {
                known = destinations_.emplace(name, find_destination(name)).first;
                if (known->second && known->second->prepare(work_) == Readiness::busy) return Readiness::busy;
            }
            if (known->second) {
                send_on(stored, *known->second);
            } else {
                refuse(fmt::format("There is no queue {}. Create it, or move the message to another.",
                                   quote(name)));
            }
        }
        return Readiness::ready;
    }

    std::optional<Destination> find_destination(const Text& text) {
        const auto name =
            order_.kind == Repair::Kind::move ? parse_format_name(text) : parse_destination(text);
        if (!name) return std::nullopt;
        const Destination destination{work_, *name};
        return destination.exists() ? std::optional{destination} : std::nullopt;
    }

    /// As a purge does, so a sender that asked hears that its message was not received.
    void remove(const StoredMessage& stored) {
        ++state_.tally.done;
        if (order_.is_dry_run || !take_out(stored)) return;
        discard(work_, source_.id, stored,
                source_.outbox ? MessageClass::purged : MessageClass::queue_purged);
    }

    void send_on(const StoredMessage& stored, const Destination& destination) {
        if (order_.kind == Repair::Kind::move && destination.local == &main_queue_of(work_, source_)) {
            ++state_.tally.done;
            if (!order_.is_dry_run && take_out(stored))
                complete_move(work_, destination.find_or_add(work_).id, stored);
            return;
        }
        Forwarded forwarded{work_, stored, destination, takes_transactional(destination, stored.header)};
        if (auto reason = objection(stored, forwarded, destination)) {
            if (destination.local != nullptr) state_.refusing.insert(destination.local->id);
            return refuse(std::move(*reason));
        }
        if (!order_.is_dry_run) {
            if (!take_out(stored)) return;
            forwarded.enter(work_, destination);
            // Its sender knows it by the Id that ends here. From now on this computer answers for it.
            if (stored.header.has_return_path) send_final_ack(work_, stored, MessageClass::ack_receive);
        } else if (destination.local != nullptr && destination.local->properties.quota != infinite) {
            state_.planned_bytes[destination.local->id] += forwarded.size;
        }
        ++state_.tally.done;
        if (has_run_out(stored.header, destination, work_.now)) ++state_.tally.lifted;
    }

    /// Of another computer's queue, only the operator or a dead letter's class can say.
    [[nodiscard]] bool takes_transactional(const Destination& destination,
                                           const MessageHeader& message) const {
        if (destination.local != nullptr) return destination.local->properties.transactional;
        const bool was_wrong = order_.kind == Repair::Kind::replay &&
                               (message.message_class == MessageClass::not_transactional_queue ||
                                message.message_class == MessageClass::not_transactional_message);
        return order_.transactional.value_or(message.transactional != was_wrong);
    }

    std::optional<std::string> objection(const StoredMessage& stored, const Forwarded& forwarded,
                                         const Destination& destination) {
        if (forwarded.size > max_message_size) {
            return fmt::format(
                "A message addressed to {} would be over {} bytes. Use a queue with a shorter name.",
                quote(destination.name), max_message_size);
        }
        if (forwarded.size > stored.header.size &&
            !has_room_on_computer(work_, forwarded.size - stored.header.size)) {
            return "The computer's quota is full. Receive or remove some messages, or raise the quota.";
        }
        if (destination.local == nullptr) return std::nullopt;
        const QueueRecord& queue = *destination.local;
        const auto planned = state_.planned_bytes.find(queue.id);
        const std::uint64_t added =
            forwarded.size + (planned == state_.planned_bytes.end() ? 0 : planned->second);
        if (state_.refusing.contains(queue.id) || !has_room_in_queue(queue, added)) {
            return fmt::format(
                "The queue {} is full. Receive some of its messages, or raise its quota of {} KB.",
                quote(destination.name), queue.properties.quota);
        }
        const auto cause = refusal(queue, header_of(forwarded.message, forwarded.envelope, forwarded.size));
        if (!cause) return std::nullopt;
        return fmt::format(
            "The queue {} would discard the message: {}. Clear the queue's Authenticate and PrivLevel.",
            quote(destination.name), describe_cause(*cause));
    }

    /// False if another computer has already said what became of it, which is then the end of it.
    bool take_out(const StoredMessage& stored) {
        if (stored.header.recoverable) work_.unit.make_durable();
        dequeue(work_, source_.id, stored);
        return !source_.outbox || abandon_transmission(work_, source_.id, stored);
    }

    void leave(std::string reason) {
        if (++state_.tally.left == 1) state_.tally.reason = std::move(reason);
    }

    /// A replay goes on, since its other messages may be for other queues.
    void refuse(std::string reason) {
        if (order_.kind == Repair::Kind::replay) return leave(std::move(reason));
        ++state_.tally.left;
        state_.tally.reason = std::move(reason);
        state_.is_over = true;
    }

    UnitOfWork& work_;
    const Repair& order_;
    const QueueRecord& source_;
    RepairState& state_;
    /// Empty for a name that leads nowhere.
    std::map<Text, std::optional<Destination>> destinations_;
};

}  // namespace

void repair(const std::shared_ptr<Engine>& engine, const Repair& order, RepairState& state,
            FunctionRef<bool(const RepairTally&)> goes_on) {
    const FormatName from = parse_format_name(order.from);
    const bool is_outgoing = in_unit(*engine, [&](UnitOfWork& work) {
        return from.suffix == Suffix::none && remote_queue(work, from).has_value();
    });
    const Access taking = is_outgoing ? Access::admin_receive : Access::receive;
    const Access looking = is_outgoing ? Access::admin_peek : Access::peek;
    // It keeps the queue's id from passing to another, and gives way to a reader that has denied receiving.
    const Handle hold{engine, order.from, order.is_dry_run ? looking : taking, ShareMode::deny_none};

    if (state.source != 0) {
        // Nothing held the queue since the last call. If it went meanwhile, so did the chosen messages.
        state.is_over = in_unit(*engine, [&](UnitOfWork& work) {
            const QueueRecord* queue = queue_to_repair(work, from);
            const bool has_gone = queue == nullptr || queue->id != state.source ||
                                  main_queue_of(work, *queue).create_time != state.source_made;
            if (!has_gone && order.kind == Repair::Kind::move)
                require_move_target(work, *queue, parse_format_name(order.to));
            return has_gone;
        });
        if (state.is_over) return;
    }

    const auto source = [&](UnitOfWork& work) -> const QueueRecord& {
        const QueueRecord* queue = queue_to_repair(work, from);
        if (queue == nullptr || (state.source != 0 && queue->id != state.source))
            fail(Errc::queue_deleted, "The queue {} has been deleted, with its messages.", quote(from.text));
        return *queue;
    };
    const auto prepare = [&](UnitOfWork& work) { return catch_up(work, source(work).id, Use::reading); };
    const auto begin = [&](UnitOfWork& work) {
        const QueueRecord& queue = source(work);
        if (order.kind == Repair::Kind::move) require_move_target(work, queue, parse_format_name(order.to));
        RepairState first;
        first.source = queue.id;
        first.source_made = main_queue_of(work, queue).create_time;
        first.began = work.now;
        first.newest_counter = main_queue_of(work, queue).last_counter;
        for (const Holder& holder : queue.holders) first.tally.held += holder.claims;
        return first;
    };
    const auto one_batch = [&](UnitOfWork& work) {
        // Waits only for what was due at the start, or a target whose messages keep expiring would never be
        // ready.
        work.asked_at = std::min(work.asked_at, state.began);
        // A unit may run again, so it works on a copy.
        RepairState next = state;
        RepairBatch{work, order, source(work), next}.run();
        return next;
    };

    if (state.source == 0) state = in_unit(*engine, begin, prepare);
    for (;;) {
        state = call(*engine, Call::other, one_batch, prepare);
        if (!goes_on(state.tally) || state.is_over) return;
        std::this_thread::sleep_for(pause_for_others);
    }
}

}  // namespace mqport::engine
