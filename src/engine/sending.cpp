#include "delivery.hpp"
#include "engine/handle.hpp"
#include "fail.hpp"
#include "resolve.hpp"
#include "steps.hpp"
#include "timers.hpp"

namespace mqport::engine {
namespace {

// [MS-MQDMPR] 3.1.1.12.
constexpr std::uint32_t default_time_to_reach_queue = 4 * 24 * 60 * 60;

void check_size(std::size_t size, const Message& message) {
    if (size > max_message_size) {
        fail(Errc::insufficient_resources,
             "The message is {} bytes with its headers ({} of them body), and the limit is {}. Split the "
             "body.",
             size, message.body.size(), max_message_size);
    }
}

void check_security(const Message& message, const GivenProperties& given) {
    if (message.connector_type.is_null()) {
        if (given.message_class || given.sender_id || given.signature || given.symmetric_key ||
            given.provider_name) {
            fail(
                Errc::missing_connector_type,
                "Only a connector application may set MsgClass, SenderId, Signature, DestinationSymmetricKey "
                "or AuthenticationProviderName. Set ConnectorTypeGuid too, or leave them alone.");
        }
    }
    if (given.provider_name != given.provider_type) {
        fail(Errc::insufficient_properties,
             "AuthenticationProviderName and AuthenticationProviderType go together. Set both or neither.");
    }
    if (message.authentication_level != 0) {
        fail(Errc::no_internal_user_cert,
             "AuthLevel {} asks for signing, which is not implemented. Set it to 0.",
             message.authentication_level);
    }
    if (message.privacy_level != 0) {
        fail(Errc::encryption_provider_not_supported,
             "PrivLevel {} asks for encryption, which is not implemented. Set it to 0.",
             message.privacy_level);
    }
}

void check_replies(const Message& message, const GivenProperties& given) {
    if (message.acknowledge != 0 && message.admin_queue.empty()) {
        fail(Errc::insufficient_properties,
             "Ack is {}, but the message has no administration queue. Set AdminQueueInfo, or set Ack to 0.",
             message.acknowledge);
    }
    if (given.response_queue && given.response_destination) {
        fail(Errc::properties_conflict,
             "The message has a response queue and a response destination. Set just one.");
    }
    if (!message.admin_queue.empty()) parse_format_name(message.admin_queue);
    if (!message.response_queue.empty()) parse_format_name(message.response_queue);
    if (!message.response_destination.empty()) parse_format_names(message.response_destination);
}

void check_dead_letter_queue(Work& work, const Message& message) {
    if (message.dead_letter_queue.empty()) return;
    if (!message.transactional || (message.journal & journal::dead_letter) == 0) {
        fail(Errc::insufficient_properties,
             "The dead-letter queue {} would never be used. Send in a transaction, with MQMSG_DEADLETTER.",
             quote(message.dead_letter_queue));
    }
    const QueueRecord* queue = find_by_path(work, parse_path_name(message.dead_letter_queue));
    if (queue == nullptr) fail_queue_not_found(work, message.dead_letter_queue);
    if (!queue->properties.transactional) {
        fail(Errc::transaction_usage, "The dead-letter queue {} is not transactional. Name one that is.",
             quote(message.dead_letter_queue));
    }
}

/// A copy that keeps only what a sender may set.
Stored stamp(Work& work, const Message& draft, const Text& destination, bool transactional) {
    Stored stored{draft};
    Message& message = stored.message;
    if (message.connector_type.is_null()) {
        message.message_class = MessageClass::normal;
        message.sender_id = message.signature = message.symmetric_key = {};
        message.provider_name.clear();
    }
    message.id = work.next_id();
    message.sent_time = work.now;
    message.destination = destination;
    message.transactional = transactional;
    message.transaction_id = {};
    message.first_in_transaction = message.last_in_transaction = false;
    message.abort_count = message.move_count = 0;
    message.last_move_time = {};
    if (transactional) {
        message.priority = 0;
        message.recoverable = true;
    }
    const std::uint32_t to_reach =
        draft.time_to_reach_queue >= long_lived ? default_time_to_reach_queue : draft.time_to_reach_queue;
    stored.receive_by = deadline_after(work.now, draft.time_to_be_received);
    stored.reach_by = std::min(deadline_after(work.now, to_reach), stored.receive_by);
    return stored;
}

/// Rewrites the names that mean something only on this computer, for a message that will leave it. A packet
/// can carry direct, public and private names, and in a list of them, distribution lists.
void make_portable(Work& work, Text& format_name, bool is_list) {
    if (format_name.empty()) return;
    Text portable;
    for (FormatName& name : parse_format_names(format_name)) {
        if (auto* direct = get_if<DirectName>(&name.target)) {
            const Text host = fold_case(direct->path.computer);
            if (host == u"." || host == u"LOCALHOST") {
                direct->path.computer = work.computer().settings.name;
                name.text =
                    direct->text() + name.text.substr(std::min(name.text.find(u';'), name.text.size()));
            }
        } else if (const QueueRecord* queue = find_local(work, name)) {
            name.text = direct_name_of(work, *queue);
        } else if (holds_alternative<UnsupportedName>(name.target) || name.suffix != Suffix::none ||
                   (holds_alternative<ListName>(name.target) && !is_list)) {
            fail(
                Errc::unsupported_formatname_operation,
                "{} cannot go to another computer as a response or administration queue. Use a DIRECT=OS: or "
                "DIRECT=TCP: name.",
                quote(name.text));
        }
        portable += (portable.empty() ? u"" : u",") + name.text;
    }
    format_name = std::move(portable);
}

void prepare_to_leave(Work& work, Message& message) {
    make_portable(work, message.admin_queue, false);
    make_portable(work, message.response_queue, false);
    make_portable(work, message.response_destination, true);
    // [MS-MQMQ] 2.2.20.6.
    if (std::max({message.sender_id.size(), message.symmetric_key.size(), message.signature.size(),
                  message.sender_certificate.size()}) > UINT16_MAX) {
        fail(Errc::illegal_property_value,
             "SenderId, DestinationSymmetricKey, Signature and SenderCertificate can each take at most {} "
             "bytes "
             "to another computer. Shorten the longest.",
             UINT16_MAX);
    }
}

/// Makes `stored` the copy for one queue, and checks that it may be sent.
void address(Work& work, Stored& stored, const QueueRecord& queue, const Text& name,
             std::uint64_t staged_bytes) {
    Message& message = stored.message;
    message.destination_queue = name;
    if (queue.outbox) prepare_to_leave(work, message);
    const std::size_t size = size_of(message);
    check_size(size, message);
    require_room_on_computer(work, staged_bytes + size);
    require_acceptable(work, queue, message);
}

}  // namespace

Receipt Handle::send(const Message& message, const Enlistment& enlistment, const GivenProperties& given) {
    const CallScope scope{*engine_, Call::send};
    require_access(access_ == Access::send, "sending");
    check_size(size_of(message), message);
    check_security(message, given);
    check_replies(message, given);
    const bool transactional = enlistment.is_transactional() && !enlistment.on_any_queue;
    if (transactional && is_multiple_ && (message.journal & journal::dead_letter) != 0) {
        fail(
            Errc::invalid_parameter,
            "A transactional message to the several queues of {} cannot ask for a dead letter. Send to each.",
            quote(format_name_));
    }

    Receipt receipt;
    const auto send_copies = [&](Work& work, Transaction::Progress& progress) {
        Stored original = stamp(work, message, format_name_, transactional);
        receipt = {original.message.id, work.now};
        check_dead_letter_queue(work, original.message);
        if (transactional) {
            original.message.transaction_id =
                enlistment.transaction ? enlistment.transaction->id() : work.next_id();
            original.message.first_in_transaction = original.message.last_in_transaction = true;
            if (progress.sends == 0 || enlistment.with_own_timers) {
                std::tie(progress.reach_by, progress.receive_by) =
                    std::pair{original.reach_by, original.receive_by};
            }
            std::tie(original.reach_by, original.receive_by) =
                std::pair{progress.reach_by, progress.receive_by};
        }
        const auto send_copy = [&](const Target& target, Stored copy) {
            address(work, copy, require_queue(work, target), target.name, progress.staged_bytes);
            if (enlistment.transaction) {
                stage_send(work, *enlistment.transaction, progress, target.queue, std::move(copy));
            } else {
                if (copy.message.recoverable) work.unit.make_durable();
                deliver(work, target.queue, copy);
            }
        };
        for (std::size_t i = 0; i + 1 < targets_.size(); ++i) send_copy(targets_[i], original);
        send_copy(targets_.back(), std::move(original));
    };
    run_enlisted(*engine_, enlistment, {.queue = targets_.front().queue}, send_copies);
    return receipt;
}

}  // namespace mqport::engine
