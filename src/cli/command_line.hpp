#pragma once

#include <span>

#include "command.hpp"

namespace mqport::cli {

struct Request {
    /// Null if only `answer` was asked for.
    const Command* command = nullptr;
    Invocation invocation;
    /// The help or the version.
    std::string answer;
};

/// `words` leaves out the program's name. Throws UsageError.
Request parse_command_line(std::span<const Command> commands, std::vector<std::string> words);

}  // namespace mqport::cli
