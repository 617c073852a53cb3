#include "runtime/text.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/passwords.hpp"
#include "runtime/error.hpp"

namespace mqport::script {
namespace {

constexpr wchar_t first_odd_byte = UCHAR_MAX_VALUE + 1;

/// Two surrogates that a script made with ChrW become one character.
icu::UnicodeString to_icu(std::wstring_view text) {
    icu::UnicodeString units;
    for (const wchar_t c : text) units.append(static_cast<UChar32>(c));
    return units;
}

void append_units(std::wstring& text, const icu::UnicodeString& units) {
    for (std::int32_t i = 0; i < units.length(); i = units.moveIndex32(i, 1))
        text += static_cast<wchar_t>(units.char32At(i));
}

std::wstring mapped(std::wstring_view text, UChar32 (*map)(UChar32)) {
    std::wstring result{text};
    for (wchar_t& c : result) c = static_cast<wchar_t>(map(static_cast<UChar32>(c)));
    return result;
}

char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::shared_ptr<UConverter> strict_converter(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter* converter = ucnv_open(encoding.c_str(), &status);
    if (!converter) {
        fail(Fault::invalid_argument,
             fmt::format("there is no encoding \"{}\". Give --encoding a name such as windows-1252.",
                         encoding));
    }
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    ucnv_setFromUCallBack(converter, UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return {converter, ucnv_close};
}

}  // namespace

void require_string_space(std::size_t characters) {
    if (characters > most_string_characters) {
        fail(Fault::string_space,
             fmt::format("a string holds at most {} characters.", most_string_characters));
    }
}

Text::Text(std::wstring characters) : length_{characters.size()}, buffer_{std::make_shared<Buffer>()} {
    require_string_space(length_);
    buffer_->characters = std::move(characters);
}

Text operator+(const Text& left, const Text& right) {
    if (ends_in_odd_byte(left.view())) {
        const std::size_t whole = left.length_ - 1;
        return Text{std::wstring{left.view().substr(0, whole)} +
                    from_utf16le(to_utf16le(left.view().substr(whole)) + to_utf16le(right.view()))};
    }
    const std::size_t length = left.length_ + right.length_;
    require_string_space(length);
    const bool appends = left.length_ >= right.length_;
    Text joined = appends ? left : right;
    Text::Buffer& buffer = *joined.buffer_;
    if (appends && left.offset_ + left.length_ == buffer.characters.size()) {
        buffer.characters += right.view();
    } else if (!appends && right.offset_ == buffer.room_in_front && right.offset_ >= left.length_) {
        joined.offset_ = buffer.room_in_front -= left.length_;
        left.view().copy(buffer.characters.data() + joined.offset_, left.length_);
    } else {
        joined.buffer_ = std::make_shared<Text::Buffer>();
        joined.offset_ = joined.buffer_->room_in_front = appends ? 0 : length / 2;
        joined.buffer_->characters.reserve(joined.offset_ + length);
        joined.buffer_->characters.append(joined.offset_, L'\0').append(left.view()).append(right.view());
    }
    joined.length_ = length;
    return joined;
}

std::string to_utf8(std::wstring_view text) {
    std::string bytes;
    return to_icu(text).toUTF8String(bytes);
}

std::string to_utf16le(std::wstring_view text) {
    std::string bytes;
    const auto add_unit = [&](int unit) { bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)}; };
    for (const wchar_t c : text) {
        if (c >= first_odd_byte) {
            bytes += static_cast<char>(c - first_odd_byte);
        } else if (c > 0xFFFF) {
            add_unit(U16_LEAD(c));
            add_unit(U16_TRAIL(c));
        } else {
            add_unit(c);
        }
    }
    return bytes;
}

std::wstring from_utf8(std::string_view text) {
    std::wstring wide;
    append_units(wide, icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())}));
    return wide;
}

std::wstring from_utf16le(std::string_view bytes) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    icu::UnicodeString units;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
        units.append(static_cast<char16_t>(byte(i) | byte(i + 1) << 8));
    std::wstring wide;
    append_units(wide, units);
    if (bytes.size() % 2 != 0) wide += static_cast<wchar_t>(first_odd_byte + byte(bytes.size() - 1));
    return wide;
}

bool ends_in_odd_byte(std::wstring_view text) { return !text.empty() && text.back() >= first_odd_byte; }

std::wstring from_bstr_bytes(std::wstring_view whole_characters, std::string_view bytes) {
    const auto is_character = [](wchar_t c) {
        return static_cast<std::uint32_t>(c) <= first_odd_byte + 0xFF;
    };
    const bool is_text =
        bytes.size() % sizeof(wchar_t) == 0 && std::ranges::all_of(whole_characters, is_character);
    return is_text ? std::wstring{whole_characters} : from_utf16le(bytes);
}

std::wstring to_lower(std::wstring_view text) { return mapped(text, u_tolower); }
std::wstring to_upper(std::wstring_view text) { return mapped(text, u_toupper); }

void end_lines_with_lf(std::wstring& text) {
    std::size_t kept = 0;
    wchar_t previous = L'\0';
    for (const wchar_t c : text) {
        if (c != L'\n' || previous != L'\r') text[kept++] = c == L'\r' ? L'\n' : c;
        previous = c;
    }
    text.resize(kept);
}

std::string folded(std::string_view name) {
    std::string key{name};
    std::transform(key.begin(), key.end(), key.begin(), ascii_lower);
    return key;
}

bool is_same_name(std::string_view one, std::string_view other) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                      [](char a, char b) { return ascii_lower(a) == ascii_lower(b); });
}

std::string quote(std::wstring_view value) {
    constexpr std::size_t most = 120;
    const std::wstring text = from_utf8(engine::without_passwords(to_utf8(value.substr(0, 20 * most))));
    return fmt::format("\"{}{}\"", to_utf8(text.substr(0, most)), text.size() > most ? "..." : "");
}

void Decoder::open(std::string_view first_bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char* signature =
        ucnv_detectUnicodeSignature(first_bytes.empty() ? "" : first_bytes.data(),
                                    static_cast<std::int32_t>(first_bytes.size()), nullptr, &status);
    skips_signature_ = signature != nullptr;
    if (signature) encoding_ = signature;
    if (encoding_.empty()) encoding_ = "UTF-8";
    converter_ = strict_converter(encoding_);
}

void Decoder::decode(std::string_view bytes, bool is_last, std::wstring& text) {
    if (!converter_) open(bytes);
    icu::UnicodeString units;
    const char* next = bytes.data();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        std::array<UChar, 4096> piece{};
        UChar* end = piece.data();
        status = U_ZERO_ERROR;
        ucnv_toUnicode(converter_.get(), &end, piece.data() + piece.size(), &next,
                       bytes.data() + bytes.size(), nullptr, static_cast<UBool>(is_last), &status);
        units.append(piece.data(), static_cast<std::int32_t>(end - piece.data()));
    }
    if (std::exchange(skips_signature_, false)) units.remove(0, 1);
    append_units(text, units);
    if (U_FAILURE(status))
        fail(Fault::invalid_argument, fmt::format("the text is not valid {}. {}", encoding_, remedy_));
}

Encoder::Encoder(const std::string& encoding)
    : converter_{strict_converter(encoding.empty() ? "UTF-8" : encoding)} {}

std::optional<std::string> Encoder::encode(std::wstring_view text) {
    const icu::UnicodeString units = to_icu(text);
    std::string bytes(UCNV_GET_MAX_BYTES_FOR_STRING(static_cast<std::size_t>(units.length()),
                                                    ucnv_getMaxCharSize(converter_.get())),
                      '\0');
    char* end = bytes.data();
    const UChar* next = units.getBuffer();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_fromUnicode(converter_.get(), &end, end + bytes.size(), &next, next + units.length(), nullptr, 0,
                     &status);
    if (U_FAILURE(status)) return std::nullopt;
    bytes.resize(end - bytes.data());
    return bytes;
}

}  // namespace mqport::script
