// What the C runtime's functions share.
#pragma once

#include <mqport/crt_base.h>

#include <algorithm>
#include <boost/nowide/convert.hpp>
#include <cerrno>
#include <comkit/uncancellable.hpp>
#include <comkit/wide_text.hpp>
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <optional>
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

template <class Body>
errno_t errno_call(const char* caller, Body body) noexcept {
    const int result = crt_call(caller, body);
    return result < 0 ? errno : result;
}

/// Puts `text` after the first `kept` characters. The buffer is left empty if that fails.
template <class Char>
errno_t place(Char* to, std::size_t size, std::size_t kept, std::basic_string_view<Char> text, bool may_cut) {
    if (!to || size == 0) throw BadArgument{"there is no buffer", EINVAL};
    const bool fits = kept < size && text.size() < size - kept;
    if (!fits && (!may_cut || kept >= size)) {
        to[0] = 0;
        require(kept < size, "the buffer is not terminated");
        require_room(false);
    }
    const std::size_t length = std::min(text.size(), size - kept - 1);
    std::char_traits<Char>::move(to + kept, text.data(), length);
    to[kept + length] = 0;
    return fits ? 0 : STRUNCATE;
}

template <class Char>
std::basic_string_view<Char> up_to(const Char* text, std::size_t count) {
    std::size_t length = 0;
    while (length < count && text[length]) ++length;
    return {text, length};
}

/// Text that is wchar_t if `wide`, as UTF-8. Null is empty.
inline std::string utf8_of(int wide, const void* text) {
    if (!text) return {};
    return wide ? recoded<char, wchar_t>(static_cast<const wchar_t*>(text)) : static_cast<const char*>(text);
}

/// How many characters `text` takes, with its terminator.
inline std::size_t size_for(int wide, std::string_view text) {
    return (wide ? recoded<wchar_t>(text).size() : text.size()) + 1;
}

inline errno_t give_text(int wide, void* to, std::size_t size, std::string_view text, bool may_cut = false) {
    if (wide) return place<wchar_t>(static_cast<wchar_t*>(to), size, 0, recoded<wchar_t>(text), may_cut);
    return place(static_cast<char*>(to), size, 0, text, may_cut);
}

/// A copy of `text` from malloc, with room for at least `size` characters.
inline void* allocate_text(int wide, std::string_view text, std::size_t size) {
    size = std::max(size, size_for(wide, text));
    std::unique_ptr<void, decltype(&std::free)> copy{std::calloc(size, wide ? sizeof(wchar_t) : 1),
                                                     &std::free};
    if (!copy) throw std::bad_alloc{};
    give_text(wide, copy.get(), size, text);
    return copy.release();
}

inline bool write_bytes(std::FILE* stream, const std::string& bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

/// What printf would write.
std::string formatted(const char* format, va_list list);
std::wstring formatted(const wchar_t* format, va_list list);

/// The next line of stdin without its ending, or nothing at the end of input.
std::optional<std::string> read_input_line();

/// Tells fflush that scanf has looked at the line that stdin stands in, though it took none of it.
void note_refused_input() noexcept;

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
