#include "messages/send_checks.hpp"

#include "names/lookup.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

/// Rewrites the names that mean something only on this computer, for a message that will leave it. A packet
/// can carry direct, public and private names, and in a list of them, distribution lists.
void make_portable(UnitOfWork& work, Text& format_name, bool is_list) {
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

}  // namespace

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

void check_dead_letter_queue(UnitOfWork& work, const Message& message, bool transactional) {
    if (message.dead_letter_queue.empty()) return;
    if (!transactional || (message.journal & journal::dead_letter) == 0) {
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

void drop_connectors_data(Message& message) {
    if (!message.connector_type.is_null()) return;
    message.sender_id = message.signature = message.symmetric_key = {};
    message.provider_name.clear();
}

void prepare_to_leave(UnitOfWork& work, Message& message) {
    make_portable(work, message.admin_queue, false);
    make_portable(work, message.response_queue, false);
    make_portable(work, message.response_destination, true);
    // [MS-MQMQ] 2.2.20.6.
    if (std::max({message.sender_id.size(), message.symmetric_key.size(), message.signature.size(),
                  message.sender_certificate.size()}) > UINT16_MAX) {
        fail(Errc::illegal_property_value,
             "SenderId, DestinationSymmetricKey, Signature and SenderCertificate can each take at most {} "
             "bytes to another computer. Shorten the longest.",
             UINT16_MAX);
    }
}

}  // namespace mqport::engine
