// What a message counts for.
#include "engine/message.hpp"

namespace mqport::engine {
namespace {

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }
/// With its terminator.
std::size_t size_of_text(TextView text) { return text.empty() ? 0 : sizeof(char16_t) * (text.size() + 1); }

/// A packet has a direct name with no prefix, after its length. For any other it has a GUID, and for a
/// private queue a number too.
std::size_t size_of_name(TextView name) {
    constexpr std::size_t prefix = TextView{u"DIRECT="}.size();
    if (name.size() <= prefix) return 0;
    if (name[0] == u'P' || name[0] == u'p') return sizeof(Guid::bytes) + (name[prefix] == u'=' ? 4 : 0);
    return padded(sizeof(std::uint16_t) + size_of_text(name.substr(prefix)));
}

}  // namespace

// [MS-MQMQ] 2.2.19 and 2.2.20.
std::size_t size_of(const Message& message, const Postmark& postmark) {
    constexpr std::size_t base_and_user_headers = 64, transaction_header = 20, security_header = 16,
                          properties_header = 56, debug_header = 4, empty_name_lists = 44;
    // S-1-5-21-a-b-c-d, as Windows sends for a user.
    constexpr std::size_t usual_sid = 28;

    std::size_t size = base_and_user_headers + size_of_name(postmark.destination_queue) +
                       size_of_name(message.admin_queue) + size_of_name(message.response_queue);
    if (!message.connector_type.is_null()) size += sizeof(Guid::bytes);
    if (postmark.transactional) size += transaction_header;
    size += security_header + padded(message.sender_id.empty() ? usual_sid : message.sender_id.size()) +
            padded(message.symmetric_key.size()) + padded(message.signature.size()) +
            padded(message.sender_certificate.size());
    if (!message.provider_name.empty())
        size += padded(sizeof message.provider_type + size_of_text(message.provider_name));
    size += padded(properties_header + size_of_text(message.label) + message.extension.size() +
                   message.body.size());
    if (message.trace) size += debug_header;
    // A list's text is a little longer than its elements in a packet.
    if (!postmark.has_one_destination() || !message.response_destination.empty())
        size += empty_name_lists + padded(size_of_text(postmark.destination)) +
                padded(size_of_text(message.response_destination));
    return size;
}

}  // namespace mqport::engine
