// The values that a queue's properties may have.
#include <utility>

#include "engine/catalog.hpp"
#include "engine/names.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {

void QueueChanges::apply_to(QueueProperties& properties) const {
    const auto apply = [](const auto& change, auto& property) {
        if (change) property = *change;
    };
    apply(label, properties.label);
    apply(service_type, properties.service_type);
    apply(journal, properties.journal);
    apply(quota, properties.quota);
    apply(journal_quota, properties.journal_quota);
    apply(base_priority, properties.base_priority);
    apply(authenticate, properties.authenticate);
    apply(privacy_level, properties.privacy_level);
    apply(multicast_address, properties.multicast_address);
}

Text checked_queue_label(Text value) {
    if (value.size() > max_queue_label_length) {
        fail(Errc::illegal_property_value, "The queue label {} has {} characters. Shorten it to {}.",
             quote(value), value.size(), max_queue_label_length);
    }
    return value;
}

std::int16_t checked_base_priority(std::int64_t value) {
    if (!std::in_range<std::int16_t>(value)) {
        fail(Errc::illegal_property_value, "BasePriority cannot be {}. Use a value from -32768 to 32767.",
             value);
    }
    return static_cast<std::int16_t>(value);
}

std::uint32_t checked_queue_privacy_level(std::int64_t value) {
    if (value < 0 || value > 2) {
        fail(Errc::illegal_property_value, "A queue's PrivLevel cannot be {}. Use 0, 1 or 2.", value);
    }
    return static_cast<std::uint32_t>(value);
}

bool checked_flag(std::string_view property, std::int64_t value) {
    if (value != 0 && value != 1)
        fail(Errc::illegal_property_value, "{} cannot be {}. Use 0 or 1.", property, value);
    return value == 1;
}

Text checked_multicast_address(Text value) {
    if (!value.empty() && !is_multicast_address(value)) {
        fail(Errc::illegal_property_value,
             "MulticastAddress cannot be {}. Use address:port, with an address from 224.0.0.0 to "
             "239.255.255.255.",
             quote(value));
    }
    return value;
}

}  // namespace mqport::engine
