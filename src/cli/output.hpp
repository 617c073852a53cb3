// Tables, JSON lines and complaints.
#pragma once

#include <nlohmann/json.hpp>

namespace mqport::cli {

using Json = nlohmann::ordered_json;

/// With its line feed.
std::string json_line(const Json& object);
void print_json(const Json& object);
/// Null if the text is empty.
Json text_or_null(std::u16string_view text);
Json json_array(const std::vector<std::u16string>& texts);
/// 5.0 is one too, since some tools write every number so.
bool is_whole_number(const Json& value);
/// As COM's LONG shows it: INFINITE is -1.
inline std::int32_t as_long(std::uint32_t value) { return static_cast<std::int32_t>(value); }

using Row = std::vector<std::string>;
/// Aligns the columns and escapes control characters.
void print_table(const std::vector<Row>& rows);
/// For a table that comes in parts. `widths` starts empty, and its columns only ever grow.
void print_more_of_table(const std::vector<Row>& rows, std::vector<std::size_t>& widths);

/// One line on standard error, with control characters escaped.
void complain(std::string_view sentence);

}  // namespace mqport::cli
