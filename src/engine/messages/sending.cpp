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

/// Whether the engine must change anything outside the header and the postmark.
bool needs_revising(const Message& draft, bool is_leaving) {
    const bool has_connectors_data = !draft.sender_id.empty() || !draft.signature.empty() ||
                                     !draft.symmetric_key.empty() || !draft.provider_name.empty();
    return is_leaving || (has_connectors_data && draft.connector_type.is_null()) ||
           draft.response_destination.size() > longest_unshared;
}

/// What a send stores, for the queues on this computer or for those on others.
class Revision {
public:
    Revision(UnitOfWork& work, const Message& draft, bool is_leaving) : draft_{draft} {
        if (!needs_revising(draft, is_leaving)) return;
        revised_ = std::make_unique<Message>(draft);
        drop_connectors_data(*revised_);
        if (is_leaving) prepare_to_leave(work, *revised_);
        const std::size_t whole = size_of(*revised_, {});
        share_names(work, revised_->response_destination);
        shared_bytes_ = whole - size_of(*revised_, {});
    }
    [[nodiscard]] const Message& message() const { return revised_ ? *revised_ : draft_; }
    [[nodiscard]] std::size_t size(const Postmark& postmark) const {
        return size_of(message(), postmark) + shared_bytes_;
    }

private:
    const Message& draft_;
    std::unique_ptr<Message> revised_;
    std::size_t shared_bytes_ = 0;
};

/// Keeps only what a sender may set.
MessageHeader stamp(const Message& draft, const Envelope& envelope, bool transactional, TimePoint now) {
    MessageHeader header = header_of(draft, envelope, 0);
    if (draft.connector_type.is_null()) header.message_class = MessageClass::normal;
    header.sent_time = header.arrived_time = now;
    header.transactional = header.first_in_transaction = header.last_in_transaction = transactional;
    header.abort_count = header.move_count = 0;
    header.last_move_time = {};
    if (transactional) {
        header.priority = 0;
        header.recoverable = true;
    }
    return header;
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
        Postmark postmark{.id = next_id(work), .transactional = transactional};
        receipt = {postmark.id, work.now};
        check_dead_letter_queue(work, draft, transactional);
        if (transactional)
            postmark.transaction_id = transaction ? enlistment.transaction->id() : next_id(work);
        Envelope envelope = limits_of(draft, work.now);
        if (transactional && transaction)
            share_limits(transaction->added.tally, envelope, enlistment.with_own_timers);
        MessageHeader header = stamp(draft, envelope, transactional, work.now);
        Text shared_list;
        if (format_name_.size() > longest_unshared) share_names(work, shared_list = format_name_);

        std::optional<Revision> for_here, for_elsewhere;
        for (const Target& target : targets_) {
            const QueueRecord& queue = require_queue(work, target);
            std::optional<Revision>& revision = queue.outbox ? for_elsewhere : for_here;
            if (!revision) revision.emplace(work, draft, queue.outbox.has_value());
            postmark.destination = format_name_;
            postmark.destination_queue = target.name;
            const std::size_t size = revision->size(postmark);
            check_size(size, draft);
            require_room_on_computer(work, size + (transaction ? transaction->added.tally.staged_bytes : 0));
            header.size = static_cast<std::uint32_t>(size);
            if (!shared_list.empty()) postmark.destination = shared_list;
            StoredMessage stored{header, postmark, revision->message()};
            require_acceptable(work, queue, stored.header);
            if (transaction) {
                stage_send(work, *transaction, queue.id, std::move(stored));
            } else {
                if (header.recoverable) work.unit.make_durable();
                deliver(work, queue.id, stored);
            }
        }
    };
    const auto prepare_and_make_room = [&](UnitOfWork& work) {
        if (prepare(work) == Readiness::busy) return Readiness::busy;
        if (work.computer().settings.quota == infinite) return Readiness::ready;
        // Other queues may hold messages that are already expired or purged.
        const std::size_t each = size_of(
            draft,
            {.transactional = true, .destination = format_name_, .destination_queue = targets_.front().name});
        return has_room_on_computer(work, each * targets_.size()) ? Readiness::ready : do_due_chores(work);
    };
    run_enlisted(*engine_, enlistment, {targets_.front().queue}, prepare_and_make_room, send_copies);
    return receipt;
}

}  // namespace mqport::engine
