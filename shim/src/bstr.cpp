#include <objbase.h>

#include <algorithm>
#include <comkit/wide_text.hpp>
#include <cstddef>
#include <cstdint>

namespace {

// The byte count sits just before the characters, as on Windows.
struct BstrPrefix {
    UINT padding;
    UINT bytes;
};

constexpr std::uint64_t most_bstr_bytes = UINT32_MAX - 32;

BstrPrefix* prefix_of(BSTR string) { return reinterpret_cast<BstrPrefix*>(string) - 1; }

// Zeroes all but the first `filled` bytes, which the caller writes.
BSTR allocate_for(std::uint64_t bytes, std::size_t filled) {
    if (bytes > most_bstr_bytes) return nullptr;
    // Rounded up to whole characters, so that there is a terminator after any byte count.
    const std::size_t capacity = ((bytes + sizeof(OLECHAR) - 1) / sizeof(OLECHAR) + 1) * sizeof(OLECHAR);
    auto* prefix = static_cast<BstrPrefix*>(CoTaskMemAlloc(sizeof(BstrPrefix) + capacity));
    if (!prefix) return nullptr;
    *prefix = {0, static_cast<UINT>(bytes)};
    auto* content = reinterpret_cast<char*>(prefix + 1);
    memset(content + filled, 0, capacity - filled);
    return reinterpret_cast<BSTR>(content);
}

// Copies `available` bytes and zeroes the rest.
BSTR allocate_bstr(std::uint64_t bytes, const void* source, std::uint64_t available) {
    const std::size_t copied = source ? std::min(bytes, available) : 0;
    BSTR string = allocate_for(bytes, copied);
    if (string && copied != 0) memcpy(string, source, copied);
    return string;
}

BSTR allocate_characters(const OLECHAR* text, std::uint64_t length) {
    return allocate_bstr(length * sizeof(OLECHAR), text, length * sizeof(OLECHAR));
}

void replace_bstr(BSTR* string, BSTR replacement) {
    SysFreeString(*string);
    *string = replacement;
}

}  // namespace

BSTR mqport::detail::allocate_unfilled_bstr(std::size_t length) noexcept {
    return allocate_for(length * sizeof(OLECHAR), length * sizeof(OLECHAR));
}

BSTR SysAllocString(const OLECHAR* text) noexcept {
    return text ? allocate_characters(text, wcslen(text)) : nullptr;
}

BSTR SysAllocStringLen(const OLECHAR* text, UINT length) noexcept {
    return allocate_characters(text, length);
}

BSTR SysAllocStringByteLen(LPCSTR bytes, UINT size) noexcept { return allocate_bstr(size, bytes, size); }

INT SysReAllocString(BSTR* string, const OLECHAR* text) noexcept {
    if (!string) return FALSE;
    BSTR replacement = SysAllocString(text);
    if (text && !replacement) return FALSE;
    replace_bstr(string, replacement);
    return TRUE;
}

INT SysReAllocStringLen(BSTR* string, const OLECHAR* text, UINT length) noexcept {
    if (!string) return FALSE;
    // Callers grow a string by passing it, or null, as its own source.
    BSTR replacement = !text || text == *string ? allocate_bstr(std::uint64_t{length} * sizeof(OLECHAR),
                                                                *string, SysStringByteLen(*string))
                                                : allocate_characters(text, length);
    if (!replacement) return FALSE;
    replace_bstr(string, replacement);
    return TRUE;
}

void SysFreeString(BSTR string) noexcept {
    if (string) CoTaskMemFree(prefix_of(string));
}

UINT SysStringLen(BSTR string) noexcept { return SysStringByteLen(string) / UINT{sizeof(OLECHAR)}; }

UINT SysStringByteLen(BSTR string) noexcept { return string ? prefix_of(string)->bytes : 0; }
