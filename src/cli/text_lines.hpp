// The lines of a text file, however Windows saved it.
#pragma once

#include <optional>
#include <string>

#include "streams.hpp"

namespace mqport::cli {

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
class TextLines {
public:
    /// "-" is standard input.
    explicit TextLines(const std::string& path);

    bool at_end() { return input_.at_end(); }
    /// In UTF-8, without its line feed. Returns nothing if that is more than `limit` bytes. Throws BadRecord
    /// for UTF-16 that is not valid.
    std::optional<std::string> read(std::size_t limit);

private:
    char16_t read_unit();

    Input input_;
    bool is_utf16_ = false;
    bool is_big_endian_ = false;
};

}  // namespace mqport::cli
