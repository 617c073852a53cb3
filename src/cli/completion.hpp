// The program's half of bash completion. completion.sh is the other, and what passes between them may change.
#pragma once

#include <span>
#include <string>

#include "command.hpp"

namespace mqport::cli {

/// What completion.sh gives in place of a command.
inline constexpr const char* completion_request = "--internal-completion";

struct Cursor {
    /// The command line on each side of it.
    std::string before, after;
    /// The end of `before` that readline will replace. It starts after any open quote, = or colon.
    std::string replaced;
};

/// The line "files" or "folders", for bash to find those; or "words", and then a line for each replacement.
std::string completions_at(const Cursor& cursor, std::span<const Command> commands);

}  // namespace mqport::cli
