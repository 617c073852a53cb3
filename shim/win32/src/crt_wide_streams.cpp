// std::wcin, std::wcout and their like, as UTF-8 through the C library's streams.
#include <mqport/crt_console.h>
#include <mqport/crt_format.h>

#include <atomic>
#include <iostream>

#include "text.hpp"

namespace mqport::crt {
namespace {

class Utf8Writer final : public std::wstreambuf {
public:
    explicit Utf8Writer(std::FILE* stream) : stream_{stream} {}

private:
    std::streamsize xsputn(const wchar_t* text, std::streamsize length) override {
        std::wstring whole(text, length);
        if (const wchar_t half = half_pair_.exchange(0)) whole.insert(0, 1, half);
        if (!whole.empty() && detail::is_high_surrogate(whole.back())) {
            half_pair_ = whole.back();
            whole.pop_back();
        }
        return write_bytes(stream_, recoded<char, wchar_t>(whole)) ? length : 0;
    }
    int_type overflow(int_type value) override {
        if (value == traits_type::eof()) return traits_type::not_eof(value);
        const wchar_t letter = traits_type::to_char_type(value);
        return xsputn(&letter, 1) == 1 ? value : traits_type::eof();
    }
    int sync() override { return std::fflush(stream_); }

    std::FILE* stream_;
    // A high surrogate waits for the next write. Atomic, since threads share the standard streams.
    std::atomic<wchar_t> half_pair_ = 0;
};

/// Keeps nothing back, so that std::wcin can take turns with scanf and _getch.
class Utf8Reader final : public std::wstreambuf {
    int_type underflow() override { return mqport_ungetwc(mqport_fgetwc(stdin), stdin); }
    int_type uflow() override { return last_ = mqport_fgetwc(stdin); }
    int_type pbackfail(int_type letter) override {
        const int_type last = last_.exchange(WEOF);
        return mqport_ungetwc(letter == WEOF ? last : letter, stdin);
    }

    std::atomic<int_type> last_ = WEOF;
};

}  // namespace

bool make_wide_streams_write_utf8() noexcept {
    // Once, so that a library loaded later does not undo the program's own redirection.
    static const bool done = [] {
        const std::ios_base::Init streams;
        // Never destroyed, like the streams themselves.
        static auto* const out = new (std::nothrow) Utf8Writer{stdout};
        static auto* const errors = new (std::nothrow) Utf8Writer{stderr};
        static auto* const in = new (std::nothrow) Utf8Reader;
        if (!out || !errors || !in) return false;
        std::wcin.rdbuf(in);
        std::wcout.rdbuf(out);
        std::wcerr.rdbuf(errors);
        std::wclog.rdbuf(errors);
        return true;
    }();
    return done;
}

}  // namespace mqport::crt
