// A line that defines a queue, in a file for import --all.
#pragma once

#include <mqoai.h>

#include <mqport/owned.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace mqport::cli {

struct QueueDefinition {
    std::string path_name;
    /// Has the path and the properties. Its queue may not exist.
    ComPtr<IMSMQQueueInfo4> info;
    bool transactional = false;
};

/// Returns nothing unless the line is an object with a PathName. Keys ignore case, and one that is absent or
/// null leaves its default. Throws BadRecord, or _com_error for a value that MSMQQueueInfo refuses.
std::optional<QueueDefinition> parse_queue_definition(std::string_view line);

}  // namespace mqport::cli
