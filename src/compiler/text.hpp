// Strings, and lists of words.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace mqport::compiler {

using Words = std::vector<std::string>;

inline bool is_any(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

inline void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// A C string literal.
std::string as_literal(std::string_view text);
/// Splits at white space, with the quotes and backslashes of a response file.
Words split_words(std::string_view text);

}  // namespace mqport::compiler
