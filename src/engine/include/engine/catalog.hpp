// Creating, finding, changing and deleting queues and distribution lists.
#pragma once

#include "engine/security.hpp"
#include "engine/text.hpp"

namespace mqport::engine {

class Engine;

inline constexpr std::size_t max_queue_label_length = 124;

struct QueueProperties {
    Text label;
    Guid service_type;
    bool journal = false;
    /// Kilobytes of 1,024 bytes.
    std::uint32_t quota = infinite;
    std::uint32_t journal_quota = infinite;
    std::int16_t base_priority = 0;
    bool authenticate = false;
    /// 0 refuses encrypted messages, 1 takes both kinds, 2 refuses plain ones.
    std::uint32_t privacy_level = 1;
    Text multicast_address;
    // These two are fixed at creation.
    bool transactional = false;
    bool world_readable = false;
};

/// What an update sets. The other properties keep their values.
struct QueueChanges {
    std::optional<Text> label;
    std::optional<Guid> service_type;
    std::optional<bool> journal;
    std::optional<std::uint32_t> quota;
    std::optional<std::uint32_t> journal_quota;
    std::optional<std::int16_t> base_priority;
    std::optional<bool> authenticate;
    std::optional<std::uint32_t> privacy_level;
    std::optional<Text> multicast_address;

    void apply_to(QueueProperties& properties) const;
};

struct QueueDescription {
    Text path_name;
    /// DIRECT=OS: for a private queue, PUBLIC= for a public one.
    Text format_name;
    bool is_private = false;
    /// Null for a private queue.
    Guid instance;
    /// The number in its PRIVATE= name.
    std::uint32_t number = 0;
    TimePoint create_time;
    TimePoint modify_time;
    QueueProperties properties;
};

// Each returns its argument as QueueProperties holds it, or throws if it is out of range.
Text checked_queue_label(Text value);
std::int16_t checked_base_priority(std::int64_t value);
std::uint32_t checked_queue_privacy_level(std::int64_t value);
/// For the properties that are 0 or 1. `property` is for the error.
bool checked_flag(std::string_view property, std::int64_t value);
Text checked_multicast_address(Text value);

QueueDescription create_queue(Engine& engine, TextView path_name, const QueueProperties& properties,
                              const SecurityChanges& security = {});
void delete_queue(Engine& engine, TextView format_name);
/// A journal or subqueue is described by its queue.
QueueDescription describe_queue(Engine& engine, TextView format_name);
QueueDescription update_queue(Engine& engine, TextView format_name, const QueueChanges& changes);
/// With defaults for the parts that it was never given.
QueueSecurity queue_security(Engine& engine, TextView format_name);
void set_queue_security(Engine& engine, TextView format_name, const SecurityChanges& changes);
/// The private and public queues, in name order.
std::vector<QueueDescription> list_queues(Engine& engine);

/// Which private paths resolve. A local public queue must always exist.
enum class PrivatePaths { existing, local, any };
/// The path may end in `;subqueue`, whether or not that has been opened.
Text format_name_of_path(Engine& engine, TextView path_name, PrivatePaths resolved = PrivatePaths::local);

/// Returns the new list's DL= name. A member is one queue or another list.
Text create_distribution_list(Engine& engine, const std::vector<Text>& members);
void delete_distribution_list(Engine& engine, TextView format_name);

struct DistributionList {
    Text format_name;
    std::vector<Text> members;
};
std::vector<DistributionList> list_distribution_lists(Engine& engine);

}  // namespace mqport::engine
