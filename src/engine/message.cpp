#include "engine/message.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "fail.hpp"

namespace mqport::engine {
namespace {

std::uint8_t checked_up_to(std::string_view property, std::int64_t value, std::uint8_t highest) {
    // Test before narrowing, or 256 would pass as 0.
    if (value < 0 || value > highest) {
        fail(Errc::illegal_property_value, "{} cannot be {}. Use a value from 0 to {}.", property, value,
             highest);
    }
    return static_cast<std::uint8_t>(value);
}

std::uint32_t checked_among(std::string_view property, std::int64_t value,
                            std::initializer_list<int> allowed) {
    if (std::ranges::find(allowed, value) == allowed.end()) {
        fail(Errc::illegal_property_value, "{} cannot be {}. Use one of {}.", property, value,
             fmt::join(allowed, ", "));
    }
    return static_cast<std::uint32_t>(value);
}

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

Id make_id(const Guid& computer, std::uint32_t ordinal) {
    Id id{};
    std::ranges::copy(computer.bytes, id.begin());
    boost::endian::store_little_u32(&id[computer.bytes.size()], ordinal);
    return id;
}

Guid computer_of(const Id& id) {
    Guid computer;
    std::copy_n(id.begin(), computer.bytes.size(), computer.bytes.begin());
    return computer;
}

std::uint32_t ordinal_of(const Id& id) { return boost::endian::load_little_u32(&id[sizeof(Guid::bytes)]); }

// [MS-MQMQ] 2.2.19 and 2.2.20.
std::size_t size_of(const Message& message) {
    constexpr std::size_t base_and_user_headers = 64, transaction_header = 20, security_header = 16,
                          properties_header = 56, debug_header = 4, empty_name_lists = 44;
    // S-1-5-21-a-b-c-d, as Windows sends for a user.
    constexpr std::size_t usual_sid = 28;

    std::size_t size = base_and_user_headers + size_of_name(message.destination_queue) +
                       size_of_name(message.admin_queue) + size_of_name(message.response_queue);
    if (!message.connector_type.is_null()) size += sizeof(Guid::bytes);
    if (message.transactional) size += transaction_header;
    size += security_header + padded(message.sender_id.empty() ? usual_sid : message.sender_id.size()) +
            padded(message.symmetric_key.size()) + padded(message.signature.size()) +
            padded(message.sender_certificate.size());
    if (!message.provider_name.empty())
        size += padded(sizeof message.provider_type + size_of_text(message.provider_name));
    size += padded(properties_header + size_of_text(message.label) + message.extension.size() +
                   message.body.size());
    if (message.trace) size += debug_header;
    // A list's text is a little longer than its elements in a packet.
    if (message.destination != message.destination_queue || !message.response_destination.empty())
        size += empty_name_lists + padded(size_of_text(message.destination)) +
                padded(size_of_text(message.response_destination));
    return size;
}

std::size_t size_in_version_1(const Message& message) {
    std::size_t size = 232;
    for (const Text* text :
         {&message.label, &message.admin_queue, &message.response_queue, &message.response_destination,
          &message.provider_name, &message.destination, &message.destination_queue})
        size += size_of_text(*text);
    for (const Bytes* bytes : {&message.body, &message.extension, &message.sender_certificate,
                               &message.sender_id, &message.signature, &message.symmetric_key})
        size += bytes->size();
    return size;
}

// The ranges are those of [MC-MQAC] 3.17.4.1, except that acknowledgment bits may be combined freely.
std::uint8_t checked_priority(std::int64_t value) { return checked_up_to("Priority", value, 7); }
bool checked_delivery(std::int64_t value) { return checked_up_to("Delivery", value, 1) != 0; }
bool checked_trace(std::int64_t value) { return checked_up_to("Trace", value, 1) != 0; }
std::uint8_t checked_acknowledge(std::int64_t value) { return checked_up_to("Ack", value, 15); }
std::uint8_t checked_journal(std::int64_t value) { return checked_up_to("Journal", value, 3); }

std::uint32_t checked_privacy_level(std::int64_t value) {
    return checked_among("PrivLevel", value, {0, 1, 3});
}

std::uint32_t checked_authentication_level(std::int64_t value) {
    return checked_among("AuthLevel", value, {0, 1, 2, 4, 8});
}

Text checked_label(Text value) {
    if (value.size() > max_label_length) {
        fail(Errc::label_too_long, "The label {} has {} characters. Shorten it to {}.", quote(value),
             value.size(), max_label_length);
    }
    return value;
}

}  // namespace mqport::engine
