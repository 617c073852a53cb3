// How mqport's own code handles its callers' wide text. Not for clients.
#pragma once

#include <oaidl.h>

#include <string>
#include <string_view>

namespace mqport::detail {

constexpr bool is_high_surrogate(char32_t value) noexcept { return value >> 10 == 0xD800 >> 10; }
constexpr bool is_low_surrogate(char32_t value) noexcept { return value >> 10 == 0xDC00 >> 10; }
constexpr char32_t joined_pair(char32_t high, char32_t low) noexcept {
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

/// Code written for UTF-16 holds a surrogate pair in two wchar_t, which a UTF-32 converter would reject.
inline std::wstring with_pairs_joined(std::wstring_view text) {
    std::wstring joined;
    joined.reserve(text.size());
    for (const wchar_t character : text) {
        if (is_low_surrogate(character) && !joined.empty() && is_high_surrogate(joined.back())) {
            joined.back() = static_cast<wchar_t>(joined_pair(joined.back(), character));
        } else {
            joined += character;
        }
    }
    return joined;
}

/// The string that `value` holds or refers to; otherwise null. Unlike VariantCopyInd this reads no length,
/// which a plain L"..." does not have.
inline const BSTR* string_in(const VARIANT& value) noexcept {
    const VARIANT& inner = value.vt == (VT_BYREF | VT_VARIANT) && value.pvarVal ? *value.pvarVal : value;
    if (inner.vt == VT_BSTR) return &inner.bstrVal;
    return inner.vt == (VT_BYREF | VT_BSTR) ? inner.pbstrVal : nullptr;
}

/// SysAllocStringLen(nullptr, length), less the cost of zeroing characters that are about to be written.
MQPORT_HIDDEN BSTR allocate_unfilled_bstr(std::size_t length) noexcept;

}  // namespace mqport::detail
