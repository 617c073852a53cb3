// Path names and format names: [MS-MQMQ] 2.1. Parsing needs no store.
#pragma once

#include <boost/variant2/variant.hpp>

#include "engine/text.hpp"

namespace mqport::engine {

inline constexpr std::size_t max_queue_name_length = 124;
inline constexpr std::size_t max_subqueue_name_length = 32;
inline constexpr std::size_t max_computer_name_length = 256;
inline constexpr std::size_t max_destinations = 10000;

struct PathName {
    Text computer;
    bool is_private = false;
    /// Empty for computer\SYSTEM$.
    Text queue;

    /// `private$\name` or `name`.
    [[nodiscard]] Text relative() const;
    [[nodiscard]] Text text() const;
};

struct DirectName {
    bool by_address = false;
    PathName path;

    /// With its DIRECT= prefix.
    [[nodiscard]] Text text() const;
};
struct PublicName {
    Guid queue;
};
struct PrivateName {
    Guid computer;
    std::uint32_t number = 0;

    [[nodiscard]] Text text() const;
};
struct MachineName {
    Guid computer;
};
struct ListName {
    Guid list;
};
/// A well-formed HTTP, multicast or connector name.
struct UnsupportedName {
    const char* kind = "";
};

enum class Suffix : std::uint8_t { none, journal, dead_letter, transactional_dead_letter, subqueue };

struct FormatName {
    boost::variant2::variant<DirectName, PublicName, PrivateName, MachineName, ListName, UnsupportedName>
        target;
    Suffix suffix = Suffix::none;
    Text subqueue;
    /// As given, less surrounding white space.
    Text text;
};

/// Drops the white space, line ends and byte-order mark that come with a name read from a file.
TextView trim(TextView text);
PathName parse_path_name(TextView text);
struct SubqueuePath {
    PathName queue;
    /// Empty if the path names the queue itself.
    Text subqueue;
};
SubqueuePath parse_subqueue_path(TextView text);
/// The elements of a format name: several for a multiple-element name, else one.
std::vector<FormatName> parse_format_names(TextView text);
/// Refuses a multiple-element name.
FormatName parse_format_name(TextView text);
/// For a name that came in a message, where there is no caller to tell: empty unless it is one well-formed
/// name with no suffix, as a queue that can be sent to has.
std::optional<FormatName> parse_destination(TextView text);
bool is_computer_name(TextView text);
/// `a.b.c.d:port`, with a from 224 to 239.
bool is_multicast_address(TextView text);

}  // namespace mqport::engine
