// Message classes, for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "admin/admin.hpp"

namespace mqport::cli {

struct NamedClass {
    std::uint16_t number;
    /// What follows MQMSG_CLASS_.
    std::string_view name;
    const char* sentence;
};

/// Null for a class that MSMQ does not define.
const NamedClass* class_numbered(std::int64_t number);
/// In any case, with or without MQMSG_CLASS_ and NACK_. Null if there is none.
const NamedClass* class_named(std::string_view name);
/// As tables show it: "NACK_RECEIVE_TIMEOUT", or "0x1234" for a class that has no name.
std::string class_name(engine::MessageClass message_class);
std::vector<std::string> all_class_names();

}  // namespace mqport::cli
