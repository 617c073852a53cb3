// The printf family. Numbers go to the C library one at a time; text is handled here, whatever the locale.
#include <mqport/crt_format.h>

#include <climits>

#include "text.hpp"

namespace mqport::crt {
namespace {

template <class Char>
class Formatter {
public:
    Formatter(const Char* format, va_list list) : format_{format} {
        require(format != nullptr, "the format is null");
        va_copy(list_, list);
    }
    Formatter(const Formatter&) = delete;
    Formatter& operator=(const Formatter&) = delete;
    ~Formatter() { va_end(list_); }

    std::basic_string<Char> run() {
        while (*format_.at) {
            if (format_.accept("%") && *format_.at != '%') {
                directive();
            } else {
                out_ += *format_.at++;
            }
        }
        require(out_.size() <= INT_MAX, "the text is too long", EOVERFLOW);
        return std::move(out_);
    }

private:
    using Size = typename FormatReader<Char>::Size;

    template <class T>
    T next() {
        return va_arg(list_, T);
    }

    void directive() {
        flags_.clear();
        while (std::wstring_view{L"-+ #0"}.find(*format_.at) != std::wstring_view::npos) {
            flags_ += static_cast<char>(*format_.at++);
        }
        width_ = format_.accept("*") ? next<int>() : std::max(format_.number(), 0);
        precision_ = -1;
        if (format_.accept("."))
            precision_ = format_.accept("*") ? next<int>() : std::max(format_.number(), 0);
        const Size size = format_.size();
        // Windows refuses %n too.
        const char conversion = format_.conversion("cCsSpdiouxXeEfFgGaA");
        const bool wide = format_.is_wide(size, conversion);
        switch (conversion) {
            case 'c':
            case 'C': return wide ? character<wchar_t>() : character<char>();
            case 's':
            case 'S': return wide ? string<wchar_t>() : string<char>();
            case 'p':
                precision_ = 2 * sizeof(void*);
                return number("z", 'X', reinterpret_cast<std::size_t>(next<void*>()));
            case 'd':
            case 'i':
            case 'o':
            case 'u':
            case 'x':
            case 'X':
                if (size == Size::bits64) return number("ll", conversion, next<long long>());
                // `l` is 32 bits. A long fills the same argument slot, so its low half is what is read.
                return number(size == Size::byte   ? "hh"
                              : size == Size::half ? "h"
                                                   : "",
                              conversion, next<int>());
            default:
                if (size == Size::long_double) return number("L", conversion, next<long double>());
                return number("", conversion, next<double>());
        }
    }

    template <class Number>
    void number(const char* size, char conversion, Number value) {
        const std::string format = '%' + flags_ + "*.*" + size + conversion;
        const int length = std::snprintf(nullptr, 0, format.c_str(), width_, precision_, value);
        require(length >= 0, "the text is too long", EOVERFLOW);
        std::string digits(length, '\0');
        std::snprintf(digits.data(), digits.size() + 1, format.c_str(), width_, precision_, value);
        out_ += recoded<Char, char>(digits);
    }

    template <class From>
    void character() {
        const auto value = static_cast<From>(next<int>());
        padded<From>({&value, 1});
    }

    template <class From>
    void string() {
        const From* text = next<const From*>();
        if (!text) return padded(std::string_view{"(null)"}.substr(0, precision_));
        // With a precision, the text need not be terminated.
        std::size_t length = 0;
        while (length < static_cast<std::size_t>(precision_) && text[length]) ++length;
        padded<From>({text, length});
    }

    template <class From>
    void padded(std::basic_string_view<From> text) {
        const auto converted = recoded<Char>(text);
        const std::size_t length = std::min(text.size(), converted.size());
        const std::size_t padding = std::max<std::size_t>(std::llabs(width_), length) - length;
        const bool left = width_ < 0 || flags_.find('-') != std::string::npos;
        if (!left) out_.append(padding, flags_.find('0') != std::string::npos ? '0' : ' ');
        out_ += converted;
        if (left) out_.append(padding, ' ');
    }

    FormatReader<Char> format_;
    va_list list_;
    std::basic_string<Char> out_;
    std::string flags_;
    int width_ = 0;
    int precision_ = -1;
};

template <class Char>
int format_to_buffer(const char* caller, mqport_fit fit, Char* buffer, std::size_t size, std::size_t count,
                     const Char* format, va_list list) noexcept {
    const bool secure = fit == MQPORT_FIT_SECURE;
    return crt_call(caller, [&] {
        require(secure ? buffer && size > 0 : buffer || size == 0, "there is no buffer");
        const auto text = Formatter<Char>{format, list}.run();
        const auto length = static_cast<int>(text.size());
        if (!buffer) return fit == MQPORT_FIT_TERMINATE ? -1 : length;
        if (fit == MQPORT_FIT_UNTERMINATED) {
            std::copy_n(text.c_str(), std::min(text.size() + 1, size), buffer);
            return text.size() <= size ? length : -1;
        }
        if (size == 0) return fit == MQPORT_FIT_MEASURE ? length : -1;
        const std::size_t wanted = secure ? std::min(text.size(), count) : text.size();
        buffer[0] = 0;
        require_room(!secure || wanted < size || count == _TRUNCATE);
        const std::size_t copied = text.copy(buffer, std::min(wanted, size - 1));
        buffer[copied] = 0;
        return copied == text.size() || fit == MQPORT_FIT_MEASURE ? length : -1;
    });
}

template <class Char>
int format_to_stream(const char* caller, std::FILE* stream, const Char* format, va_list list) noexcept {
    return crt_call(caller, [&] {
        require(stream != nullptr, "the stream is null");
        const auto text = Formatter<Char>{format, list}.run();
        return write_bytes(stream, recoded<char, Char>(text)) ? static_cast<int>(text.size()) : -1;
    });
}

}  // namespace

std::string formatted(const char* format, va_list list) { return Formatter<char>{format, list}.run(); }
std::wstring formatted(const wchar_t* format, va_list list) { return Formatter<wchar_t>{format, list}.run(); }

}  // namespace mqport::crt

int mqport_format(const char* caller, mqport_fit fit, char* buffer, size_t size, size_t count,
                  const char* format, va_list list) noexcept {
    return mqport::crt::format_to_buffer(caller, fit, buffer, size, count, format, list);
}

int mqport_wformat(const char* caller, mqport_fit fit, wchar_t* buffer, size_t size, size_t count,
                   const wchar_t* format, va_list list) noexcept {
    return mqport::crt::format_to_buffer(caller, fit, buffer, size, count, format, list);
}

int mqport_vfprintf(FILE* stream, const char* format, va_list list) noexcept {
    return mqport::crt::format_to_stream("printf", stream, format, list);
}

int mqport_vfwprintf(FILE* stream, const wchar_t* format, va_list list) noexcept {
    return mqport::crt::format_to_stream("wprintf", stream, format, list);
}
