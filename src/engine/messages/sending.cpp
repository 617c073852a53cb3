// Sending: what the engine sets in a message, and a copy for each destination.
#include "calls.hpp"
#include "chores.hpp"
#include "messages/arrival.hpp"
#include "messages/send_checks.hpp"
#include "storage/fail.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"
#include "transactions/open_transaction.hpp"

namespace mqport::engine {
namespace {

// [MS-MQDMPR] 3.1.1.12.
constexpr std::uint32_t default_time_to_reach_queue = 4 * 24 * 60 * 60;

/// A copy that keeps only what a sender may set.
Message stamp(UnitOfWork& work, const Message& draft, const Text& destination, bool transactional) {
    Message message = draft;
    if (message.connector_type.is_null()) {
        message.message_class = MessageClass::normal;
        for (Bytes* only_for_connectors : {&message.sender_id, &message.signature, &message.symmetric_key})
            only_for_connectors->clear();
        message.provider_name.clear();
    }
    message.id = next_id(work);
    message.sent_time = message.arrived_time = work.now;
    message.destination = destination;
    message.transactional = message.first_in_transaction = message.last_in_transaction = transactional;
    message.transaction_id = {};
    message.abort_count = message.move_count = 0;
    message.last_move_time = {};
    if (transactional) {
        message.priority = 0;
        message.recoverable = true;
    }
    return message;
}

/// The time to be received includes the time to reach the queue.
Envelope limits_of(const Message& message, TimePoint now) {
    const std::uint32_t to_reach =
        message.time_to_reach_queue >= long_lived ? default_time_to_reach_queue : message.time_to_reach_queue;
    const TimePoint receive_by = deadline_after(now, message.time_to_be_received);
    return {std::min(deadline_after(now, to_reach), receive_by), receive_by};
}

/// The messages of a transaction all take the limits of its first.
void share_limits(Tally& transaction, Envelope& envelope, bool keeps_its_own) {
    if (transaction.sends == 0 || keeps_its_own) {
        transaction.reach_by = envelope.reach_by;
        transaction.receive_by = envelope.receive_by;
    }
    envelope.reach_by = transaction.reach_by;
    envelope.receive_by = transaction.receive_by;
}

/// Shares a long list of destinations once for all the copies, and returns by how much that shrinks each.
std::size_t share_destinations(UnitOfWork& work, Message& message) {
    const std::size_t whole = size_of(message);
    share_names(work, message.destination);
    return whole - size_of(message);
}

}  // namespace

Receipt Handle::send(const Message& draft, const Enlistment& enlistment, const GivenProperties& given) {
    const CallScope scope{*engine_, Call::send};
    require_access(access_ == Access::send, "sending");
    check_security(draft, given);
    check_replies(draft, given);
    const bool transactional = enlistment.is_transactional() && !enlistment.on_any_queue;
    if (transactional && is_multiple_ && (draft.journal & journal::dead_letter) != 0) {
        fail(
            Errc::invalid_parameter,
            "A transactional message to the several queues of {} cannot ask for a dead letter. Send to each.",
            quote(format_name_));
    }

    Receipt receipt;
    const auto send_copies = [&](UnitOfWork& work, Extension* transaction) {
        Message local = stamp(work, draft, format_name_, transactional);
        receipt = {local.id, work.now};
        check_dead_letter_queue(work, local);
        if (transactional) local.transaction_id = transaction ? enlistment.transaction->id() : next_id(work);
        Envelope envelope = limits_of(draft, work.now);
        if (transactional && transaction)
            share_limits(transaction->added.tally, envelope, enlistment.with_own_timers);
        const std::size_t shared_bytes = is_multiple_ ? share_destinations(work, local) : 0;

        std::unique_ptr<Message> leaving;
        for (const Target& target : targets_) {
            const QueueRecord& queue = require_queue(work, target);
            if (queue.outbox && !leaving)
                prepare_to_leave(work, *(leaving = std::make_unique<Message>(local)));
            Message& copy = queue.outbox ? *leaving : local;
            copy.destination_queue = target.name;
            const std::size_t size = size_of(copy) + shared_bytes;
            check_size(size, copy);
            require_room_on_computer(work, size + (transaction ? transaction->added.tally.staged_bytes : 0));
            StoredMessage stored = pack(work, copy, envelope, size);
            require_acceptable(work, queue, stored.header);
            if (transaction) {
                stage_send(work, *transaction, queue.id, std::move(stored));
            } else {
                if (copy.recoverable) work.unit.make_durable();
                deliver(work, queue.id, stored);
            }
        }
    };
    const auto prepare_and_make_room = [&](UnitOfWork& work) {
        if (prepare(work) == Readiness::busy) return Readiness::busy;
        // Other queues may hold messages that are already expired or purged.
        return has_room_on_computer(work, draft.body.size()) ? Readiness::ready : do_due_chores(work);
    };
    run_enlisted(*engine_, enlistment, {targets_.front().queue}, prepare_and_make_room, send_copies);
    return receipt;
}

}  // namespace mqport::engine
