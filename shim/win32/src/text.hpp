// What the C runtime's functions share.
#pragma once

#include <algorithm>
#include <boost/nowide/convert.hpp>
#include <cerrno>
#include <comkit/uncancellable.hpp>
#include <comkit/wide_text.hpp>
#include <string>
#include <string_view>

namespace mqport::crt {

/// Between UTF-8 and wchar_t. A surrogate pair is one character, and what is not valid becomes U+FFFD.
template <class To, class From>
std::basic_string<To> recoded(std::basic_string_view<From> text) {
    if constexpr (std::is_same_v<To, From>) {
        return std::basic_string<To>{text};
    } else if constexpr (std::is_same_v<To, char>) {
        return boost::nowide::narrow(detail::with_pairs_joined(text));
    } else {
        return boost::nowide::widen(text.data(), text.size());
    }
}

/// Thrown inside crt_call.
struct BadArgument {
    const char* cause;
    int code = EINVAL;
};

inline void require(bool condition, const char* cause, int code = EINVAL) {
    if (!condition) throw BadArgument{cause, code};
}
inline void require_room(bool condition) { require(condition, "the buffer is too small", ERANGE); }

/// Calls the invalid parameter handler, or ends the program if there is none.
void report(const char* caller, const char* cause) noexcept;

/// Runs `body`. If that throws, sets errno and returns -1.
template <class Body>
int crt_call(const char* caller, Body body) noexcept {
    const detail::Uncancellable uncancellable;
    try {
        return body();
    } catch (const BadArgument& bad) {
        report(caller, bad.cause);
        errno = bad.code;
    } catch (...) {
        errno = ENOMEM;
    }
    return -1;
}

/// Reads the parts of a format that printf and scanf share.
template <class Char>
struct FormatReader {
    enum class Size { plain, byte, half, l, wide, bits64, long_double };

    bool accept(std::string_view word) {
        const Char* end = at;
        for (const char letter : word) {
            if (*end++ != letter) return false;
        }
        at = end;
        return true;
    }

    /// -1 if there are no digits.
    int number() {
        int value = -1;
        for (; *at >= '0' && *at <= '9'; ++at) {
            require(value < 100'000'000, "the format has a number that is too large");
            value = std::max(value, 0) * 10 + (*at - '0');
        }
        return value;
    }

    Size size() {
        if (accept("hh")) return Size::byte;
        if (accept("h")) return Size::half;
        if (accept("ll") || accept("I64") || accept("j")) return Size::bits64;
        if (accept("l")) return Size::l;
        if (accept("w")) return Size::wide;
        if (accept("L")) return Size::long_double;
        if (accept("I32")) return Size::plain;
        if (accept("I") || accept("z") || accept("t")) return sizeof(void*) == 8 ? Size::bits64 : Size::plain;
        return Size::plain;
    }

    char conversion(std::string_view known) {
        require(*at > 0 && *at < 0x7F && known.find(static_cast<char>(*at)) != known.npos,
                "the format has an unknown conversion");
        return static_cast<char>(*at++);
    }

    /// %s and %c have the function's own width, and %S and %C the other.
    static bool is_wide(Size size, char conversion) {
        if (size == Size::half) return false;
        if (size == Size::l || size == Size::wide) return true;
        return std::is_same_v<Char, wchar_t> != (conversion == 'S' || conversion == 'C');
    }

    const Char* at;
};

}  // namespace mqport::crt
