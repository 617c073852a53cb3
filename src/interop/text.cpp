// Written out because the libraries' converters replace or reject lone surrogates.
#include "interop/text.hpp"

#include <bit>

namespace mqport::interop {
namespace {

constexpr char32_t high_surrogates = 0xD800;
constexpr char32_t low_surrogates = 0xDC00;
constexpr char32_t first_supplementary = 0x10000;
constexpr char32_t last_code_point = 0x10FFFF;

bool is_among(char32_t surrogates, char16_t unit) { return (unit & 0xFC00U) == surrogates; }

}  // namespace

engine::Text to_text(std::wstring_view wide) {
    engine::Text text;
    text.reserve(wide.size());
    for (const wchar_t character : wide) {
        const auto point = std::bit_cast<char32_t>(character);
        if (point < first_supplementary) {
            text += static_cast<char16_t>(point);
        } else if (point <= last_code_point) {
            text += static_cast<char16_t>(high_surrogates + ((point - first_supplementary) >> 10));
            text += static_cast<char16_t>(low_surrogates + (point & 0x3FF));
        } else {
            text += u'\uFFFD';
        }
    }
    return text;
}

std::size_t copy_wide(engine::TextView text, std::span<wchar_t> buffer) noexcept {
    std::size_t length = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        char32_t point = text[i];
        if (is_among(high_surrogates, text[i]) && i + 1 < text.size() &&
            is_among(low_surrogates, text[i + 1])) {
            point = first_supplementary + ((point - high_surrogates) << 10) + (text[++i] - low_surrogates);
        }
        if (length < buffer.size()) buffer[length] = static_cast<wchar_t>(point);
        ++length;
    }
    return length;
}

std::wstring to_wide(engine::TextView text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(copy_wide(text, wide));
    return wide;
}

}  // namespace mqport::interop
