// A script's strings, and their encodings.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

namespace mqport::script {

constexpr std::size_t most_string_characters = std::size_t{1} << 27;

/// Raises "Out of string space" for a length past the limit.
void require_string_space(std::size_t characters);

/// An immutable string that is a slice of a shared buffer. Joining grows the buffer in place when the slice
/// reaches its edge, so `s = s & x` and `s = x & s` cost the length of x.
class Text {
public:
    explicit Text(std::wstring characters);

    /// Valid until the next join.
    [[nodiscard]] std::wstring_view view() const noexcept {
        return {buffer_->characters.data() + offset_, length_};
    }
    friend Text operator+(const Text& left, const Text& right);

private:
    struct Buffer {
        std::wstring characters;
        std::size_t room_in_front = 0;
    };

    std::size_t offset_ = 0;
    std::size_t length_;
    std::shared_ptr<Buffer> buffer_;
};

std::string to_utf8(std::wstring_view text);
std::string to_utf16le(std::wstring_view text);
std::wstring from_utf8(std::string_view text);
/// Any bytes come back whole from to_utf16le. An odd last one, such as ChrB makes, is held as a character
/// past Unicode, which a join pairs with the byte that follows.
std::wstring from_utf16le(std::string_view bytes);
bool ends_in_odd_byte(std::wstring_view text);
/// A BSTR's bytes. If they cannot be WCHARs, they are taken for UTF-16, so that none is lost.
std::wstring from_bstr_bytes(std::wstring_view whole_characters, std::string_view bytes);

/// These map each character by itself, so positions stay.
std::wstring to_lower(std::wstring_view text);
std::wstring to_upper(std::wstring_view text);

/// Replaces each CRLF, and each CR by itself.
void end_lines_with_lf(std::wstring& text);

/// The key under which a name of the language is looked up.
std::string folded(std::string_view name);
bool is_same_name(std::string_view one, std::string_view other);

/// In quotation marks, and cut short if it is long.
std::string quote(std::wstring_view text);

/// Turns bytes into text, a piece at a time. A signature at the start overrides the encoding given.
class Decoder {
public:
    /// `remedy` ends the error for bytes that are not in the encoding.
    Decoder(std::string encoding, std::string remedy)
        : encoding_{std::move(encoding)}, remedy_{std::move(remedy)} {}

    /// Appends to `text`. If it raises an error, `text` ends where the bad bytes begin.
    void decode(std::string_view bytes, bool is_last, std::wstring& text);

private:
    void open(std::string_view first_bytes);

    std::string encoding_;
    std::string remedy_;
    std::shared_ptr<UConverter> converter_;
    bool skips_signature_ = false;
};

/// Turns text into bytes, a piece at a time. An empty encoding is UTF-8.
class Encoder {
public:
    explicit Encoder(const std::string& encoding);
    /// Nothing if the encoding lacks one of the characters.
    std::optional<std::string> encode(std::wstring_view text);

private:
    std::shared_ptr<UConverter> converter_;
};

}  // namespace mqport::script
