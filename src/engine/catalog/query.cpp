#include "engine/query.hpp"

#include <algorithm>
#include <numeric>

#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

std::int64_t whole_seconds_of(TimePoint time) {
    return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

QueryValue value_of_property(const QueueDescription& queue, QueueProperty property) {
    const QueueProperties& properties = queue.properties;
    switch (property) {
        case QueueProperty::instance: return queue.instance;
        case QueueProperty::service_type: return properties.service_type;
        case QueueProperty::path_name: return queue.path_name;
        case QueueProperty::label: return properties.label;
        case QueueProperty::multicast_address: return properties.multicast_address;
        case QueueProperty::create_time: return whole_seconds_of(queue.create_time);
        case QueueProperty::modify_time: return whole_seconds_of(queue.modify_time);
        case QueueProperty::journal: return std::int64_t{properties.journal};
        case QueueProperty::quota: return std::int64_t{properties.quota};
        case QueueProperty::journal_quota: return std::int64_t{properties.journal_quota};
        case QueueProperty::base_priority: return std::int64_t{properties.base_priority};
        case QueueProperty::authenticate: return std::int64_t{properties.authenticate};
        case QueueProperty::privacy_level: return std::int64_t{properties.privacy_level};
        case QueueProperty::transactional: break;
    }
    return std::int64_t{properties.transactional};
}

/// A value in the form in which it is compared.
using Comparable = std::pair<std::int64_t, Text>;

Comparable comparable(const QueryValue& value) {
    if (const auto* text = get_if<Text>(&value)) return {0, fold_case(*text)};
    if (const auto* guid = get_if<Guid>(&value)) return {0, guid->text()};
    return {get<std::int64_t>(value), {}};
}

bool satisfies(std::strong_ordering order, Relation relation) {
    switch (relation) {
        case Relation::less: return std::is_lt(order);
        case Relation::less_or_equal: return std::is_lteq(order);
        case Relation::greater: return std::is_gt(order);
        case Relation::greater_or_equal: return std::is_gteq(order);
        case Relation::equal: return std::is_eq(order);
        case Relation::not_equal: break;
    }
    return std::is_neq(order);
}

void require_right_kind(const Restriction& restriction) {
    constexpr std::array kinds{"a number", "text", "a GUID"};
    const std::size_t expected = value_of_property({}, restriction.property).index();
    if (restriction.value.index() != expected) {
        fail(Errc::illegal_property_value, "A restriction compares {} with {}. Give it {}.", kinds[expected],
             kinds[restriction.value.index()], kinds[expected]);
    }
}

std::vector<QueueDescription> sorted_by(std::vector<QueueDescription> queues,
                                        std::span<const SortKey> order) {
    std::vector<std::vector<Comparable>> keys(queues.size());
    for (std::size_t i = 0; i < queues.size(); ++i) {
        for (const SortKey& key : order)
            keys[i].push_back(comparable(value_of_property(queues[i], key.property)));
    }
    std::vector<std::size_t> ranking(queues.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::sort(ranking.begin(), ranking.end(), [&](std::size_t left, std::size_t right) {
        for (std::size_t k = 0; k < order.size(); ++k) {
            if (keys[left][k] != keys[right][k])
                return (keys[left][k] < keys[right][k]) != order[k].descending;
        }
        return left < right;
    });
    std::vector<QueueDescription> sorted;
    sorted.reserve(queues.size());
    for (const std::size_t i : ranking) sorted.push_back(std::move(queues[i]));
    return sorted;
}

}  // namespace

std::vector<QueueDescription> find_public_queues(Engine& engine, std::span<const Restriction> restrictions,
                                                 std::span<const SortKey> order) {
    for (const Restriction& restriction : restrictions) require_right_kind(restriction);
    std::vector<QueueDescription> queues = list_queues(engine);
    std::erase_if(queues, [](const QueueDescription& queue) { return queue.is_private; });
    for (const Restriction& restriction : restrictions) {
        const Comparable wanted = comparable(restriction.value);
        std::erase_if(queues, [&](const QueueDescription& queue) {
            return !satisfies(comparable(value_of_property(queue, restriction.property)) <=> wanted,
                              restriction.relation);
        });
    }
    return sorted_by(std::move(queues), order);
}

}  // namespace mqport::engine
