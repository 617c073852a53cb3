// Input and output that Ctrl-C can interrupt, and whose failures say what could not be read or written.
#pragma once

#include <cstdint>
#include <optional>

#include "platform/console.hpp"

namespace mqport::cli {

/// Unbuffered: when it returns, the system has every byte. A closed pipe fails even for no bytes.
void print(std::string_view bytes);
/// If standard output is a file, waits until it is on the disk.
void make_output_durable();
/// If standard output is a pipe, waits until its reader has taken everything. Until then the bytes are only
/// in a buffer, which a reader such as `head` throws away.
void wait_until_output_is_taken();
/// Never fails, since there would be nowhere to say so.
void print_to_standard_error(std::string_view text) noexcept;

class Input {
public:
    /// "-" is standard input.
    explicit Input(const std::string& path);

    /// Both return nothing if there are more than `limit` bytes.
    std::optional<std::string> read_all(std::size_t limit);
    /// Without its line feed.
    std::optional<std::string> read_line(std::size_t limit);
    /// What has come so far, waiting only if nothing has. Empty at the end.
    std::string read_some();
    /// Both return nothing at the end.
    std::optional<std::uint8_t> peek_byte();
    std::optional<std::uint8_t> read_byte();
    bool at_end() { return next_ == buffer_.size() && !refill(); }

private:
    bool refill();

    std::string name_;
    platform::Stream stream_;
    std::string buffer_;
    std::size_t next_ = 0;
};

}  // namespace mqport::cli
