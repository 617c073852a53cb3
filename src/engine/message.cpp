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

std::size_t size_of(const Message& message) {
    // [MS-MQMQ] 2.2.19 and 2.2.20: the base, user, transaction, properties and multiple-queue headers,
    // with their padding.
    constexpr std::size_t fixed_headers = 232;
    std::size_t size = fixed_headers;
    for (const Text* text :
         {&message.label, &message.admin_queue, &message.response_queue, &message.response_destination,
          &message.provider_name, &message.destination, &message.destination_queue}) {
        if (!text->empty()) size += sizeof(char16_t) * (text->size() + 1);
    }
    for (const Bytes* bytes : {&message.body, &message.extension, &message.sender_certificate,
                               &message.sender_id, &message.signature, &message.symmetric_key}) {
        size += bytes->size();
    }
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
