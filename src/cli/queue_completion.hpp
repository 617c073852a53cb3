// The names of queues, for bash completion.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mqport::cli {

/// One name for each queue: the shortest that begins as `typed` does. `store_as_typed` is the line's --store,
/// or empty. If the store is slow to answer, SIGALRM ends the process.
std::vector<std::string> queue_names_for(std::string_view typed, const std::string& store_as_typed);

}  // namespace mqport::cli
