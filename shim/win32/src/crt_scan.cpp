// The scanf family. The C library reads one field at a time, and the result is stored as Windows would store
// it.
#include <mqport/crt_scan.h>

#include <cstring>
#include <memory>
#include <span>

#include "text.hpp"

namespace mqport::crt {
namespace {

/// The input as UTF-8, from a string or a stream.
class ScanInput {
public:
    ScanInput(std::FILE* stream, std::string text) : stream_{stream}, text_{std::move(text)} {}

    /// Reads with one directive of the C library. False if it did not match.
    template <class... Out>
    bool read(const std::string& directive, Out*... out) {
        const std::string format = directive + "%n";
        int used = -1;
        const int result = stream_ ? std::fscanf(stream_, format.c_str(), out..., &used)
                                   : std::sscanf(text_.c_str() + used_, format.c_str(), out..., &used);
        ended_ = result == EOF;
        if (stream_ && stream_ == stdin && used < 0 && !ended_) note_refused_input();
        used_ += std::max(used, 0);
        return used >= 0;
    }

    /// Appends what is left of the character that `text` ends in.
    void finish_character(std::string& text) {
        std::size_t start = text.size() - 1;
        while (start > 0 && (text[start] & 0xC0) == 0x80) --start;
        const int trailing = boost::nowide::utf::utf_traits<char>::trail_length(text[start]);
        for (char byte = 0; trailing > 0 && text.size() <= start + trailing && read("%c", &byte);)
            text += byte;
    }

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] std::size_t used() const { return used_; }

private:
    std::FILE* stream_;
    std::string text_;
    std::size_t used_ = 0;
    bool ended_ = false;
};

template <class Char>
class FieldScanner {
public:
    FieldScanner(bool secure, ScanInput input, const Char* format,
                 std::span<const mqport_scan_argument> arguments)
        : secure_{secure}, input_{std::move(input)}, format_{format}, arguments_{arguments} {}

    int run() {
        while (*format_.at && step()) {
        }
        return assigned_ == 0 && input_.ended() ? EOF : assigned_;
    }

private:
    using Size = typename FormatReader<Char>::Size;

    bool step() {
        if (format_.accept("%%")) return input_.read("%%");
        if (!format_.accept("%")) {
            const Char* start = format_.at;
            while (*format_.at && *format_.at != '%') ++format_.at;
            return input_.read(recoded<char, Char>({start, format_.at}));
        }
        discard_ = format_.accept("*");
        const int width = format_.number();
        const Size size = format_.size();
        const char conversion = format_.conversion("cCsS[ndiouxXpeEfFgGaA");
        if (conversion == 'n') return store_integer(size, static_cast<long long>(input_.used()), true);
        const bool matched = field(width, size, conversion);
        if (matched && !discard_) ++assigned_;
        return matched;
    }

    bool field(int width, Size size, char conversion) {
        const std::string start = width > 0 ? '%' + std::to_string(width) : "%";
        if (std::strchr("cCsS[", conversion)) {
            return format_.is_wide(size, conversion) ? text<wchar_t>(start, width, conversion)
                                                     : text<char>(start, width, conversion);
        }
        if (std::strchr("diouxXp", conversion)) {
            long long value = 0;
            const bool pointer = conversion == 'p';
            return input_.read(start + "ll" + (pointer ? 'x' : conversion), &value) &&
                   store_integer(pointer && sizeof(void*) == 8 ? Size::bits64 : size, value,
                                 conversion == 'd' || conversion == 'i');
        }
        if (size == Size::long_double) return real<long double>(start + "Lf");
        return size == Size::l ? real<double>(start + "lf") : real<float>(start + 'f');
    }

    template <class Real>
    bool real(const std::string& directive) {
        Real value = 0;
        return input_.read(directive, &value) && (discard_ || store(take_address(), value));
    }

    bool store_integer(Size size, long long value, bool is_signed) {
        if (discard_) return true;
        const auto target = take_address();
        if (size == Size::byte) return store(target, static_cast<char>(value));
        if (size == Size::half) return store(target, static_cast<short>(value));
        if (size == Size::bits64) return store(target, value);
        if (!target.is_address_of_long) return store(target, static_cast<int>(value));
        return store(target,
                     is_signed ? long{static_cast<int>(value)} : static_cast<long>(value & 0xFFFFFFFF));
    }

    template <class To>
    bool text(const std::string& start, int width, char conversion) {
        const bool terminated = conversion != 'c' && conversion != 'C';
        std::string bytes;
        if (terminated) {
            char* allocated = nullptr;
            const bool matched =
                input_.read(start + 'm' + (conversion == '[' ? scan_set() : "s"), &allocated);
            const std::unique_ptr<char, decltype(&std::free)> owner{allocated, &std::free};
            if (!matched) return false;
            bytes = allocated;
            if (std::is_same_v<To, wchar_t>) input_.finish_character(bytes);
        }
        for (int left = terminated ? 0 : std::max(width, 1); left > 0; --left) {
            bytes += '\0';
            if (!input_.read("%c", &bytes.back())) return false;
            if (std::is_same_v<To, wchar_t>) input_.finish_character(bytes);
        }
        if (discard_) return true;

        const auto value = recoded<To, char>(bytes);
        const auto target = take_address();
        const std::size_t room = room_of<To>(target, terminated ? 0 : std::max(width, 1), width);
        const std::size_t needed = value.size() + (terminated ? 1 : 0);
        auto* const to = reinterpret_cast<To*>(target.value);
        if (needed > room) {
            if (room > 0) to[0] = 0;
            errno = ENOMEM;
            return false;
        }
        std::copy_n(value.c_str(), needed, to);
        return true;
    }

    template <class To>
    std::size_t room_of(const mqport_scan_argument& target, int characters, int width) {
        const std::size_t known = target.known_bytes ? target.known_bytes / sizeof(To) : SIZE_MAX;
        if (!secure_) return known;
        // C pads the list with zeros, so a zero is not a size.
        if (!arguments_.empty() && !arguments_[0].is_address && arguments_[0].value != 0) {
            const std::size_t given = arguments_[0].value;
            arguments_ = arguments_.subspan(1);
            return std::min(given, known);
        }
        if (characters > 0) return std::min<std::size_t>(characters, known);
        require(target.known_bytes != 0 || width > 0, "a buffer's size is missing");
        return known;
    }

    std::string scan_set() {
        const Char* start = format_.at - 1;
        format_.accept("^");
        format_.accept("]");
        while (!format_.accept("]")) require(*format_.at++ != 0, "the format lacks a ]");
        return recoded<char, Char>({start, format_.at});
    }

    mqport_scan_argument take_address() {
        require(!arguments_.empty() && arguments_[0].is_address && arguments_[0].value != 0,
                "a field has no address to go to");
        const auto argument = arguments_[0];
        arguments_ = arguments_.subspan(1);
        return argument;
    }

    template <class Value>
    static bool store(const mqport_scan_argument& target, Value value) {
        std::memcpy(reinterpret_cast<void*>(target.value), &value, sizeof value);
        return true;
    }

    bool secure_;
    ScanInput input_;
    FormatReader<Char> format_;
    std::span<const mqport_scan_argument> arguments_;
    bool discard_ = false;
    int assigned_ = 0;
};

template <class Char>
int scan(bool secure, std::FILE* stream, const Char* text, const Char* format,
         std::span<const mqport_scan_argument> arguments) noexcept {
    return crt_call(secure ? "scanf_s" : "scanf", [&] {
        require(format && (stream || text), "the input or the format is null");
        return FieldScanner<Char>{secure, {stream, text ? recoded<char, Char>(text) : ""}, format, arguments}
            .run();
    });
}

}  // namespace
}  // namespace mqport::crt

int mqport_scan(int secure, FILE* stream, const char* text, const char* format,
                const mqport_scan_argument* arguments, size_t count) noexcept {
    return mqport::crt::scan(secure != 0, stream, text, format, {arguments, count});
}

int mqport_wscan(int secure, FILE* stream, const wchar_t* text, const wchar_t* format,
                 const mqport_scan_argument* arguments, size_t count) noexcept {
    return mqport::crt::scan(secure != 0, stream, text, format, {arguments, count});
}

wchar_t* mqport_fgetws(wchar_t* buffer, int size, FILE* stream) noexcept {
    using namespace mqport::crt;
    const int length = crt_call("fgetws", [&] {
        require(buffer && size > 0 && stream, "there is no buffer or no stream");
        int count = 0;
        for (wchar_t letter = 0;
             count < size - 1 && letter != '\n' && mqport_fwscanf(stream, L"%c", &letter) == 1;) {
            buffer[count++] = letter;
        }
        return count;
    });
    if (length < 0 || (length == 0 && size > 1)) return nullptr;
    buffer[length] = 0;
    return buffer;
}
