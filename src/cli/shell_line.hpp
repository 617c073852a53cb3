// Bash's quoting, for a line that is still being typed. Nothing in the line is expanded or run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mqport::cli {

struct ShellWord {
    std::string as_typed;
    /// Without its quotes and escapes.
    std::string text;
    /// It follows < or >, so the command will not see it.
    bool is_redirection = false;
};

struct ShellLine {
    /// Never empty: after a blank, the last word is an empty one.
    std::vector<ShellWord> words;
    /// ' or ", or 0 if neither is open at the end.
    char open_quote = 0;
    /// The line ends in a backslash that has yet to escape anything.
    bool ends_in_escape = false;
};

ShellLine read_shell_line(std::string_view line);
/// What to type, with that quote open, so that bash reads `text`. The quote is still open after it.
std::string escaped_for_shell(std::string_view text, char open_quote);

}  // namespace mqport::cli
