// Finding public queues in the directory, for MSMQQuery.LookupQueue and MQLocateBegin.
#pragma once

#include <boost/variant2/variant.hpp>
#include <span>

#include "engine/catalog.hpp"

namespace mqport::engine {

/// What a query can compare and sort by.
enum class QueueProperty {
    // Guid
    instance,
    service_type,
    // Text
    path_name,
    label,
    multicast_address,
    // Numbers. Times are whole seconds since 1970 UTC, flags are 0 or 1, and quotas are unsigned.
    create_time,
    modify_time,
    journal,
    quota,
    journal_quota,
    base_priority,
    authenticate,
    privacy_level,
    transactional,
};

/// Text is compared ignoring case, and GUIDs in the order of their text.
using QueryValue = boost::variant2::variant<std::int64_t, Text, Guid>;

enum class Relation { less, less_or_equal, greater, greater_or_equal, equal, not_equal };

/// Holds for a queue if "property relation value" is true.
struct Restriction {
    QueueProperty property{};
    Relation relation = Relation::equal;
    QueryValue value;
};

struct SortKey {
    QueueProperty property{};
    bool descending = false;
};

/// The public queues that meet every restriction, ordered by each key in turn and then by name.
/// Throws illegal_property_value if a restriction's value is not of its property's kind.
std::vector<QueueDescription> find_public_queues(Engine& engine, std::span<const Restriction> restrictions,
                                                 std::span<const SortKey> order = {});

}  // namespace mqport::engine
