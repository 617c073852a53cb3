// Tables, JSON lines and complaints.
#pragma once

#include <chrono>
#include <nlohmann/json.hpp>
#include <optional>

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

/// A running count on standard error, if that is a terminal.
class Progress {
public:
    explicit Progress(const char* verb, bool wanted = true);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { end_line(); }

    void advance() { reach(count_ + 1); }
    /// With a total, the count is of bytes. Otherwise it is of messages.
    void reach(std::uint64_t count, std::optional<std::uint64_t> total = {});
    /// Replaces the running count with the final one.
    void finish(const char* verb);
    [[nodiscard]] std::uint64_t count() const noexcept { return count_; }

private:
    void show();
    void end_line() noexcept;

    const char* verb_;
    bool is_wanted_;
    bool is_showing_ = false;
    std::uint64_t count_ = 0;
    std::optional<std::uint64_t> total_;
    std::chrono::steady_clock::time_point next_showing_;
};

}  // namespace mqport::cli
