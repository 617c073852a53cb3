// The commands, in the order of the help.
#pragma once

#include "command.hpp"

namespace mqport::cli {

Command explain_command();

inline std::vector<Command> all_commands() {
    return {
        explain_command(),
    };
}

}  // namespace mqport::cli
