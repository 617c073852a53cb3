// The values that a message's properties may have.
#include <algorithm>
#include <utility>

#include "engine/message.hpp"
#include "storage/fail.hpp"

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

// The ranges are those of [MC-MQAC] 3.17.4.1, except that acknowledgment bits may be combined freely.
std::uint8_t checked_priority(std::int64_t value) { return checked_up_to("Priority", value, 7); }
bool checked_delivery(std::int64_t value) { return checked_up_to("Delivery", value, 1) != 0; }
bool checked_trace(std::int64_t value) { return checked_up_to("Trace", value, 1) != 0; }
std::uint8_t checked_acknowledge(std::int64_t value) { return checked_up_to("Ack", value, 15); }
std::uint8_t checked_journal(std::int64_t value) { return checked_up_to("Journal", value, 3); }

std::uint32_t checked_privacy_level(std::int64_t value) {
    return checked_among("PrivLevel", value, {0, 1, 3});
}

std::uint32_t checked_privacy_level_or_aes(std::int64_t value) {
    constexpr std::uint32_t aes = 5;
    return value == aes ? aes : checked_privacy_level(value);
}

std::uint32_t checked_authentication_level(std::int64_t value) {
    return checked_among("AuthLevel", value, {0, 1, 2, 4, 8});
}

MessageClass checked_class(std::int64_t value) {
    if (!std::in_range<std::uint16_t>(value))
        fail(Errc::illegal_property_value, "MsgClass cannot be {}. Use a class from 0 to 65535.", value);
    return static_cast<MessageClass>(value);
}

Text checked_label(Text value) {
    if (value.size() > max_label_length) {
        fail(Errc::label_too_long, "The label {} has {} characters. Shorten it to {}.", quote(value),
             value.size(), max_label_length);
    }
    return value;
}

void check_ranges(const Message& message) {
    checked_label(message.label);
    checked_priority(message.priority);
    checked_acknowledge(message.acknowledge);
    checked_journal(message.journal);
    checked_privacy_level(message.privacy_level);
    checked_authentication_level(message.authentication_level);
}

}  // namespace mqport::engine
