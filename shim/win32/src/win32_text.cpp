// The caller's text, and letter case.
#include <clocale>
#include <cwctype>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

/// Knows every letter, whatever locale the program has set.
locale_t unicode_locale() {
    static const auto locale = [] {
        const auto unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return unicode ? unicode : newlocale(LC_CTYPE_MASK, "C", nullptr);
    }();
    return locale;
}

std::wstring in_case(mqport_letter to, std::wstring text) {
    for (wchar_t& letter : text)
        letter =
            static_cast<wchar_t>((to == MQPORT_UPPER ? towupper_l : towlower_l)(letter, unicode_locale()));
    return text;
}

}  // namespace

std::string Text::read(const void* text) const {
    if (!text) return {};
    return read(text, is_wide() ? wcslen(static_cast<LPCWSTR>(text)) : strlen(static_cast<LPCSTR>(text)));
}

std::string Text::read(const void* text, std::size_t length) const {
    if (!is_wide()) return {static_cast<LPCSTR>(text), length};
    return crt::recoded<char, wchar_t>({static_cast<LPCWSTR>(text), length});
}

DWORD Text::length(std::string_view text) const {
    return static_cast<DWORD>(is_wide() ? widened(text).size() : text.size());
}

DWORD Text::cut(std::string_view text, void* buffer, std::size_t size) const {
    if (size == 0) return 0;
    check(buffer != nullptr);
    std::size_t count = std::min(text.size(), size - 1);
    if (is_wide()) {
        count = widened(text).copy(static_cast<LPWSTR>(buffer), size - 1);
    } else {
        while (count > 0 && count < text.size() && mqport_continues(sizeof(text[count]), text[count]))
            --count;
        text.copy(static_cast<LPSTR>(buffer), count);
    }
    terminate(buffer, count);
    return static_cast<DWORD>(count);
}

DWORD Text::fit(std::string_view text, void* buffer, std::size_t size) const {
    const DWORD needed = length(text) + 1;
    return needed > size ? needed : cut(text, buffer, size);
}

void* Text::allocate(std::string_view text, std::size_t least_size) const {
    const std::size_t size = std::max<std::size_t>(length(text) + 1, least_size);
    std::unique_ptr<void, void (*)(void*)> block{LocalAlloc(LPTR, size * width_), free};
    check(block != nullptr, ERROR_NOT_ENOUGH_MEMORY);
    cut(text, block.get(), size);
    return block.release();
}

std::wstring folded(std::string_view text) { return in_case(MQPORT_UPPER, widened(text)); }

std::string one_line(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return text;
}

}  // namespace mqport::win32

int mqport_compare_text(size_t width, BOOL ignore_case, LPCVOID a, int a_length, LPCVOID b,
                        int b_length) noexcept {
    using namespace mqport::win32;
    return win32_call(0, [&] {
        const Text text{width};
        const std::string first = a_length < 0 ? text.read(a) : text.read(a, a_length);
        const std::string second = b_length < 0 ? text.read(b) : text.read(b, b_length);
        int order = folded(first).compare(folded(second));
        // Case only settles a tie, and lower case comes first.
        if (order == 0 && !ignore_case) order = second.compare(first);
        return CSTR_EQUAL + (order > 0) - (order < 0);
    });
}

DWORD mqport_recase(size_t width, mqport_letter to, LPVOID text, DWORD length) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        if (width != 1) {
            in_case(to, {static_cast<LPWSTR>(text), length}).copy(static_cast<LPWSTR>(text), length);
            return length;
        }
        char* const bytes = static_cast<char*>(text);
        for (DWORD at = 0, end = 1; at < length; at = end++) {
            while (end < length && mqport_continues(sizeof(bytes[end]), bytes[end])) ++end;
            const std::wstring letter = widened({bytes + at, end - at});
            const std::wstring other = in_case(to, letter);
            // A letter whose other case has another length cannot be changed in place.
            const std::string changed = mqport::crt::recoded<char, wchar_t>(other);
            if (other != letter && changed.size() == end - at) changed.copy(bytes + at, changed.size());
        }
        return length;
    });
}

BOOL mqport_is_letter(size_t width, mqport_letter kind, int character) noexcept {
    if (character < 0 || (width == 1 && character > 0x7F)) return FALSE;
    const auto locale = mqport::win32::unicode_locale();
    switch (kind) {
        case MQPORT_UPPER: return iswupper_l(character, locale) != 0;
        case MQPORT_LOWER: return iswlower_l(character, locale) != 0;
        case MQPORT_ALPHA: return iswalpha_l(character, locale) != 0;
        default: return iswalnum_l(character, locale) != 0;
    }
}
