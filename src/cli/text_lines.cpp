#include "text_lines.hpp"

#include "bad_record.hpp"
#include "text.hpp"

namespace mqport::cli {

TextLines::TextLines(const std::string& path) : input_{path} {
    // UTF-8 has neither of the mark's bytes.
    is_big_endian_ = input_.peek_byte() == 0xFE;
    is_utf16_ = is_big_endian_ || input_.peek_byte() == 0xFF;
}

std::optional<std::string> TextLines::read(std::size_t limit) {
    if (!is_utf16_) return input_.read_line(limit);
    std::u16string units;
    while (units.size() <= limit && !at_end()) {
        const char16_t unit = read_unit();
        if (unit == u'\n') break;
        units += unit;
    }
    std::string line = utf8_of(units);
    if (line.size() > limit) return std::nullopt;
    if (utf16_of(line) != units)
        throw BadRecord{"it has half of a UTF-16 surrogate pair. Write such a body in base64."};
    return line;
}

char16_t TextLines::read_unit() {
    const auto first = input_.read_byte();
    const auto second = input_.read_byte();
    if (!first || !second)
        throw BadRecord{
            "the file ends in the middle of a UTF-16 character. Copy it again, as a binary file."};
    return static_cast<char16_t>(is_big_endian_ ? *first << 8 | *second : *second << 8 | *first);
}

}  // namespace mqport::cli
