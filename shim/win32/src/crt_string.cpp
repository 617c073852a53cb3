// The C runtime's checked copies and conversions.
#include <mqport/crt_number.h>
#include <mqport/crt_string.h>
#include <mqport/crt_text.h>

#include <atomic>
#include <charconv>
#include <cstdio>
#include <cwctype>
#include <mutex>
#include <set>

#include "text.hpp"

namespace mqport::crt {
namespace {

constinit std::atomic<_invalid_parameter_handler> parameter_handler = nullptr;

template <class Char>
errno_t copy_text(const char* caller, bool append, Char* to, std::size_t size, const Char* from,
                  std::size_t count) noexcept {
    return errno_call(caller, [&] {
        require(to && size > 0, "there is no buffer");
        if (!from && count > 0) to[0] = 0;
        require(from || count == 0, "the source is null");
        const Char nothing = 0;
        return place(to, size, append ? up_to(to, size).size() : 0,
                     up_to(from ? from : &nothing, std::min(count, size)), count == _TRUNCATE);
    });
}

template <class Char>
errno_t number_text(const char* caller, long long value, int bits, Char* to, std::size_t size,
                    int radix) noexcept {
    return errno_call(caller, [&] {
        require(radix >= 2 && radix <= 36, "the radix is not between 2 and 36");
        char digits[64];
        const auto pattern = static_cast<unsigned long long>(value) & (~0ULL >> (64 - bits));
        const char* end = radix == 10 ? std::to_chars(digits, std::end(digits), value).ptr
                                      : std::to_chars(digits, std::end(digits), pattern, radix).ptr;
        return place<Char>(to, size, 0, recoded<Char, char>({+digits, end}), false);
    });
}

template <class To, class From>
errno_t convert_text(const char* caller, std::size_t* converted, To* to, std::size_t size, const From* from,
                     std::size_t count) noexcept {
    if (converted) *converted = 0;
    return errno_call(caller, [&] {
        require(from != nullptr, "the source is null");
        // No character of the result needs more than four of the source.
        auto text = recoded<To>(up_to(from, to && count < SIZE_MAX / 4 ? count * 4 : SIZE_MAX));
        errno_t result = 0;
        if (to || size > 0) {
            std::size_t length = std::min(text.size(), count == _TRUNCATE && size > 0 ? size - 1 : count);
            while (sizeof(To) == 1 && length > 0 && (text[length] & 0xC0) == 0x80) --length;
            if (count == _TRUNCATE && length < text.size()) result = STRUNCATE;
            text.resize(length);
            place<To>(to, size, 0, text, false);
        }
        if (converted) *converted = text.size() + 1;
        return result;
    });
}

template <class To, class From>
std::size_t recode_unchecked(To* to, const From* from, std::size_t size) {
    const auto text = recoded<To>(up_to(from, to && size < SIZE_MAX / 4 ? size * 4 : SIZE_MAX));
    if (!to) return text.size();
    std::size_t length = std::min(text.size(), size);
    while (sizeof(To) == 1 && length > 0 && (text[length] & 0xC0) == 0x80) --length;
    std::copy_n(text.c_str(), text.size() < size ? length + 1 : length, to);
    return length;
}

template <class Char>
void change_case(bool upper, Char* text, std::size_t size) {
    require(text && up_to(text, size).size() < size, "the text is null or not terminated");
    for (; *text; ++text) {
        // A byte of a longer UTF-8 character is no letter.
        const std::wint_t letter = std::char_traits<Char>::to_int_type(*text);
        if (sizeof(Char) > 1 || letter < 0x80) {
            *text = static_cast<Char>(upper ? std::towupper(letter) : std::towlower(letter));
        }
    }
}

}  // namespace

void report(const char* caller, const char* cause) noexcept {
    const auto handler = parameter_handler.load();
    if (!handler) {
        std::fflush(stdout);
        std::fprintf(stderr, "%s: %s\n", caller, cause);
        std::abort();
    }
    wchar_t wide_caller[64];
    wchar_t wide_cause[128];
    handler(boost::nowide::widen(wide_cause, std::size(wide_cause), cause),
            boost::nowide::widen(wide_caller, std::size(wide_caller), caller), nullptr, 0, 0);
}

}  // namespace mqport::crt

_invalid_parameter_handler mqport_set_invalid_parameter_handler(_invalid_parameter_handler handler) noexcept {
    return mqport::crt::parameter_handler.exchange(handler);
}

errno_t mqport_strcopy(const char* caller, int append, char* to, size_t size, const char* from,
                       size_t count) noexcept {
    return mqport::crt::copy_text(caller, append != 0, to, size, from, count);
}

errno_t mqport_wcscopy(const char* caller, int append, wchar_t* to, size_t size, const wchar_t* from,
                       size_t count) noexcept {
    return mqport::crt::copy_text(caller, append != 0, to, size, from, count);
}

errno_t mqport_strnumber(const char* caller, long long value, int bits, char* to, size_t size,
                         int radix) noexcept {
    return mqport::crt::number_text(caller, value, bits, to, size, radix);
}

errno_t mqport_wcsnumber(const char* caller, long long value, int bits, wchar_t* to, size_t size,
                         int radix) noexcept {
    return mqport::crt::number_text(caller, value, bits, to, size, radix);
}

errno_t mqport_move_bytes(const char* caller, void* to, size_t size, const void* from,
                          size_t count) noexcept {
    using namespace mqport::crt;
    if (count == 0) return 0;
    return errno_call(caller, [&] {
        require(to != nullptr, "there is no buffer");
        if (!from || count > size) memset(to, 0, size);
        require(from != nullptr, "the source is null");
        require_room(count <= size);
        memmove(to, from, count);
        return 0;
    });
}

errno_t mqport_widen(size_t* converted, wchar_t* to, size_t size, const char* from, size_t count) noexcept {
    return mqport::crt::convert_text("mbstowcs_s", converted, to, size, from, count);
}

errno_t mqport_narrow(size_t* converted, char* to, size_t size, const wchar_t* from, size_t count) noexcept {
    return mqport::crt::convert_text("wcstombs_s", converted, to, size, from, count);
}

int mqport_wcsnicmp(const wchar_t* left, const wchar_t* right, size_t count) noexcept {
    return wcsncasecmp(left, right, count);
}

errno_t mqport_unsigned_text(const char* caller, unsigned long long value, int wide, void* to, size_t size,
                             int radix) noexcept {
    using namespace mqport::crt;
    return errno_call(caller, [&] {
        require(radix >= 2 && radix <= 36, "the radix is not between 2 and 36");
        char digits[64];
        return give_text(wide, to, size, {digits, std::to_chars(digits, std::end(digits), value, radix).ptr});
    });
}

errno_t mqport_change_case(const char* caller, int upper, int wide, void* text, size_t size) noexcept {
    using namespace mqport::crt;
    return errno_call(caller, [&] {
        wide ? change_case(upper != 0, static_cast<wchar_t*>(text), size)
             : change_case(upper != 0, static_cast<char*>(text), size);
        return 0;
    });
}

size_t mqport_recode(int to_wide, void* to, const void* from, size_t size) noexcept {
    using namespace mqport::crt;
    size_t length = SIZE_MAX;
    crt_call(to_wide ? "mbstowcs" : "wcstombs", [&] {
        require(from != nullptr, "the source is null");
        length = to_wide ? recode_unchecked(static_cast<wchar_t*>(to), static_cast<const char*>(from), size)
                         : recode_unchecked(static_cast<char*>(to), static_cast<const wchar_t*>(from), size);
        return 0;
    });
    return length;
}

wchar_t* mqport_keep_wide(const char* text, int for_good) noexcept {
    if (!text) return nullptr;
    if (!for_good) {
        thread_local wchar_t latest[128];
        return boost::nowide::widen(latest, std::size(latest), text);
    }
    const wchar_t* copy = nullptr;
    mqport::crt::crt_call("_wgetenv", [&] {
        static std::mutex mutex;
        // Never destroyed, since a destructor may yet use a name.
        static auto& kept = *std::make_unique<std::set<std::wstring>>().release();
        const std::scoped_lock lock{mutex};
        copy = kept.insert(boost::nowide::widen(text)).first->c_str();
        return 0;
    });
    return const_cast<wchar_t*>(copy);
}
