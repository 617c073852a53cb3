// Written out because the libraries' converters replace or reject lone surrogates.
//
// Each direction first copies value for value, in a loop with no branch, which the compiler vectorises.
// Only text that turns out to need surrogates is done again, a character at a time.
#include "interop/text.hpp"

#include <bit>
#include <comkit/wide_text.hpp>
#include <cstring>

namespace mqport::interop {
namespace {

static_assert(std::endian::native == std::endian::little, "UTF-16LE is copied as it lies in memory");
static_assert(sizeof(wchar_t) == sizeof(char32_t));

constexpr char32_t high_surrogates = 0xD800;
constexpr char32_t low_surrogates = 0xDC00;
constexpr char32_t first_supplementary = 0x10000;
constexpr char32_t last_code_point = 0x10FFFF;

template <class Value>
Value value_at(const void* values, std::size_t index) {
    Value value;
    std::memcpy(&value, static_cast<const char*>(values) + index * sizeof value, sizeof value);
    return value;
}

template <class Value>
void put_value(void* values, std::size_t index, char32_t point) {
    const auto value = static_cast<Value>(point);
    std::memcpy(static_cast<char*>(values) + index * sizeof value, &value, sizeof value);
}

bool has_surrogate(const void* utf16, std::size_t count) {
    std::uint16_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const bool is_surrogate = (value_at<char16_t>(utf16, i) & 0xF800) == high_surrogates;
        found |= static_cast<std::uint16_t>(is_surrogate);
    }
    return found != 0;
}

/// Returns whether that was the whole conversion: no value is a surrogate or needs two.
template <class From, class To>
bool copy_values(const void* from, std::size_t count, void* to) {
    From all_bits = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const From value = value_at<From>(from, i);
        put_value<To>(to, i, value);
        all_bits |= value;
    }
    if (all_bits < high_surrogates) return true;
    return all_bits >> 16 == 0 && !has_surrogate(std::is_same_v<To, char16_t> ? to : from, count);
}

/// `Units` is engine::Text or engine::Bytes.
template <class Units>
WideContents narrow_into(Memory wide, Units& units) {
    constexpr std::size_t per_unit = std::is_same_v<Units, engine::Bytes> ? sizeof(char16_t) : 1;
    const std::size_t count = wide.size() / sizeof(wchar_t);
    units.resize(count * per_unit);
    if (copy_values<char32_t, char16_t>(wide.data(), count, units.data())) return {};

    units.resize(2 * count * per_unit);
    WideContents contents;
    std::size_t length = 0;
    const auto append = [&, to = units.data()](char32_t unit) { put_value<char16_t>(to, length++, unit); };
    char32_t previous = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const auto point = value_at<char32_t>(wide.data(), i);
        if (point < first_supplementary) {
            if (detail::is_low_surrogate(point) && detail::is_high_surrogate(previous))
                contents.split_pair = true;
            append(point);
        } else if (point <= last_code_point) {
            contents.joined_pair = true;
            append(high_surrogates + ((point - first_supplementary) >> 10));
            append(low_surrogates + (point & 0x3FF));
        } else {
            contents.invalid = true;
            append(U'\uFFFD');
        }
        previous = point;
    }
    units.resize(length * per_unit);
    return contents;
}

/// Writes up to `capacity` wchar_t, and returns the length of the whole.
std::size_t widen_into(Memory utf16, Pairs pairs, void* wide, std::size_t capacity) {
    const std::size_t count = utf16.size() / sizeof(char16_t);
    if (count <= capacity && copy_values<char16_t, char32_t>(utf16.data(), count, wide)) return count;

    std::size_t length = 0;
    for (std::size_t i = 0; i < count; ++i, ++length) {
        char32_t point = value_at<char16_t>(utf16.data(), i);
        if (detail::is_high_surrogate(point) && pairs == Pairs::joined && i + 1 < count &&
            detail::is_low_surrogate(value_at<char16_t>(utf16.data(), i + 1))) {
            point = detail::joined_pair(point, value_at<char16_t>(utf16.data(), ++i));
        }
        if (length < capacity) put_value<char32_t>(wide, length, point);
    }
    return length;
}

}  // namespace

WideContents to_utf16(Memory wide, engine::Bytes& utf16) { return narrow_into(wide, utf16); }

engine::Bytes to_wide_memory(Memory utf16, Pairs pairs) {
    const std::size_t capacity = utf16.size() / sizeof(char16_t);
    engine::Bytes wide(capacity * sizeof(wchar_t));
    wide.resize(widen_into(utf16, pairs, wide.data(), capacity) * sizeof(wchar_t));
    return wide;
}

Bstr to_bstr(Memory utf16, Pairs pairs) {
    const std::size_t capacity = utf16.size() / sizeof(char16_t);
    Bstr wide;
    wide.attach(detail::require_allocated(detail::allocate_unfilled_bstr(capacity)));
    const std::size_t length = widen_into(utf16, pairs, wide.get(), capacity);
    if (length < capacity) return Bstr{wide.view().substr(0, length)};
    return wide;
}

engine::Text to_text(std::wstring_view wide) {
    engine::Text text;
    narrow_into(memory_of(wide), text);
    return text;
}

std::size_t copy_wide(engine::TextView text, std::span<wchar_t> buffer) noexcept {
    return widen_into(memory_of(text), Pairs::joined, buffer.data(), buffer.size());
}

std::wstring to_wide(engine::TextView text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(copy_wide(text, wide));
    return wide;
}

}  // namespace mqport::interop
