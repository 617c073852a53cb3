#include "shell_line.hpp"

#include <utility>

namespace mqport::cli {
namespace {

constexpr std::string_view special_in_double_quotes = "\"$\\`";
constexpr std::string_view special_outside_quotes = " !\"#$&'()*;<>?[\\]^`{|}~";

bool is_among(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

/// Follows a letter that belongs to the last word.
void add_to_last_word(ShellLine& line, char letter) {
    ShellWord& word = line.words.back();
    word.as_typed += letter;
    if (std::exchange(line.ends_in_escape, false)) {
        if (letter == '\n') return;
        if (line.open_quote == '"' && !is_among(letter, special_in_double_quotes)) word.text += '\\';
        word.text += letter;
    } else if (letter == '\\' && line.open_quote != '\'') {
        line.ends_in_escape = true;
    } else if (letter == line.open_quote) {
        line.open_quote = 0;
    } else if (line.open_quote == 0 && is_among(letter, "'\"")) {
        line.open_quote = letter;
    } else {
        word.text += letter;
    }
}

}  // namespace

ShellLine read_shell_line(std::string_view line) {
    ShellLine read{.words = {ShellWord{}}};
    for (const char letter : line) {
        if (read.open_quote != 0 || read.ends_in_escape || !is_among(letter, " \t\n<>")) {
            add_to_last_word(read, letter);
            continue;
        }
        const bool redirects = is_among(letter, "<>");
        ShellWord& last = read.words.back();
        // The 2 of 2>FILE.
        if (redirects && last.as_typed.find_first_not_of("0123456789") == std::string::npos) last = {};
        if (!last.as_typed.empty()) read.words.emplace_back();
        if (redirects) read.words.back().is_redirection = true;
    }
    return read;
}

std::string escaped_for_shell(std::string_view text, char open_quote) {
    std::string escaped;
    for (const char letter : text) {
        // No backslash protects ' within single quotes, or history's ! within double ones.
        const bool must_leave_quotes = open_quote != 0 && letter == (open_quote == '"' ? '!' : '\'');
        const bool is_special =
            open_quote != '\'' &&
            is_among(letter, open_quote == '"' ? special_in_double_quotes : special_outside_quotes);
        if (must_leave_quotes) {
            escaped += {open_quote, '\\', letter, open_quote};
        } else if (is_special) {
            escaped += {'\\', letter};
        } else {
            escaped += letter;
        }
    }
    return escaped;
}

}  // namespace mqport::cli
