// The command's own text is UTF-8.
#pragma once

#include <charconv>
#include <chrono>
#include <mqport/owned.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace mqport::cli {

/// A lone surrogate becomes U+FFFD.
std::string utf8_of(std::u16string_view text);
std::string utf8_of(std::wstring_view text);
/// Both throw UsageError unless `text` is UTF-8.
std::u16string utf16_of(std::string_view text);
Bstr bstr_of(std::string_view text);

/// Only ASCII letters change.
std::string upper_case(std::string_view text);
bool begins_in_any_case(std::string_view text, std::string_view start);
/// Without the blanks, line ends and byte-order mark that come with text from a file.
std::string_view trimmed(std::string_view text);
/// With whatever could move a terminal's cursor, or reorder its text, written as <U+001B>.
std::string printable(std::string_view text);
/// For an error message: the start of a text that may be huge, without any password in it.
std::string abridged(std::string_view text);
std::string joined(const std::vector<std::u16string>& texts, std::string_view separator);

/// Empty unless the whole text is a number that fits the type.
template <class Number>
std::optional<Number> parse_integer(std::string_view digits, int base = 10) {
    Number value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    return error == std::errc{} && end == digits.data() + digits.size() ? std::optional{value} : std::nullopt;
}

std::string base64_of(std::span<const std::uint8_t> bytes);
/// RFC 4648, with padding.
std::optional<std::vector<std::uint8_t>> parse_base64(std::string_view text);
/// ISO 8601, in UTC.
std::string time_text(std::chrono::sys_seconds time);

}  // namespace mqport::cli
