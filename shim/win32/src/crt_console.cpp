// The keyboard. Everything reads through stdin's buffer, so keys, lines and fields stay in order.
#include <conio.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include "text.hpp"

namespace mqport::crt {
namespace {

/// A loop that waits for one key would otherwise spin for ever once input has ended.
constexpr int most_reads_past_end = 10'000;
constinit std::atomic<int> reads_past_end = 0;
constinit std::atomic<const char*> refused_input = nullptr;

/// While it lives, a terminal gives each key at once and does not show it.
class SingleKeys {
public:
    SingleKeys() : is_terminal_{tcgetattr(STDIN_FILENO, &saved_) == 0} {
        if (!is_terminal_) return;
        termios keys = saved_;
        // Ctrl+C must not end the program while the terminal is like this.
        keys.c_lflag &= ~tcflag_t{ICANON | ECHO | ISIG};
        keys.c_cc[VMIN] = 1;
        keys.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &keys);
    }
    SingleKeys(const SingleKeys&) = delete;
    SingleKeys& operator=(const SingleKeys&) = delete;
    ~SingleKeys() {
        if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &saved_);
    }

    [[nodiscard]] bool interrupts(int key) const { return is_terminal_ && key == saved_.c_cc[VINTR]; }
    /// Windows's Backspace is '\b'.
    [[nodiscard]] bool erases(int key) const { return is_terminal_ && key == saved_.c_cc[VERASE]; }

private:
    termios saved_{};
    bool is_terminal_;
};

/// Whether a read would return at once, as it does at the end of input.
bool input_is_ready() {
    pollfd input{fileno(stdin), POLLIN, 0};
    return stdin->_IO_read_ptr < stdin->_IO_read_end || poll(&input, 1, 0) > 0;
}

int read_one_key(bool wide) {
    for (;;) {
        {
            const SingleKeys keys;
            const int key = wide ? static_cast<int>(mqport_fgetwc(stdin)) : std::getc(stdin);
            if (key == '\r' && input_is_ready()) {
                if (const int next = std::getc(stdin); next != '\n') std::ungetc(next, stdin);
            }
            if (keys.erases(key)) return '\b';
            if (!keys.interrupts(key)) return key == '\n' ? '\r' : key;
        }
        kill(getpid(), SIGINT);
    }
}

/// A Windows console buffers one line, so only the line that has been begun is lost.
void discard_rest_of_line() {
    flockfile(stdin);
    const char* next = stdin->_IO_read_ptr;
    const bool was_refused = next && refused_input.exchange(nullptr) == next;
    if (was_refused || (next > stdin->_IO_read_base && next[-1] != '\n')) {
        for (int byte = 0; byte != '\n' && byte != EOF && input_is_ready();) byte = std::getc(stdin);
    }
    funlockfile(stdin);
}

}  // namespace

void note_refused_input() noexcept { refused_input = stdin->_IO_read_ptr; }

std::optional<std::string> read_input_line() {
    std::string line;
    int byte = 0;
    while ((byte = std::getc(stdin)) != EOF && byte != '\n') line += static_cast<char>(byte);
    if (byte == EOF && line.empty()) return std::nullopt;
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

}  // namespace mqport::crt

int mqport_key_is_waiting() noexcept {
    using namespace mqport::crt;
    const mqport::detail::Uncancellable uncancellable;
    // The end of input is a key, with a gap after it so that `while (_kbhit()) _getch();` ends too.
    if (reads_past_end.exchange(0) > 0 || ftrylockfile(stdin) != 0) return 0;
    const SingleKeys keys;
    const bool ready = input_is_ready();
    funlockfile(stdin);
    return ready ? 1 : 0;
}

int mqport_read_key(int wide, int echo) noexcept {
    using namespace mqport::crt;
    return crt_call("_getch", [&] {
        std::fflush(stdout);
        const int key = read_one_key(wide != 0);
        if (key != EOF) {
            reads_past_end = 0;
            if (echo) wide ? static_cast<int>(_putwch(static_cast<wchar_t>(key))) : _putch(key);
        } else if (++reads_past_end > most_reads_past_end) {
            std::fputs("_getch: input has ended, and the program still waits for a key\n", stderr);
            std::exit(EXIT_FAILURE);
        }
        return key;
    });
}

void* mqport_gets(const char* caller, int wide, void* to, size_t size) noexcept {
    using namespace mqport::crt;
    const int result = crt_call(caller, [&] {
        give_text(wide, to, size, "");
        const auto line = read_input_line();
        return line ? give_text(wide, to, size, *line) : EOF;
    });
    return result == 0 ? to : nullptr;
}

wint_t mqport_fgetwc(FILE* stream) noexcept {
    using Utf8 = boost::nowide::utf::utf_traits<char>;
    const mqport::detail::Uncancellable uncancellable;
    int byte = std::getc(stream);
    if (byte == EOF) return WEOF;
    char bytes[4] = {static_cast<char>(byte)};
    char* end = bytes + 1;
    for (int left = Utf8::trail_length(bytes[0]); left > 0; --left) {
        byte = std::getc(stream);
        if ((byte & 0xC0) != 0x80) {
            std::ungetc(byte, stream);
            break;
        }
        *end++ = static_cast<char>(byte);
    }
    char* start = bytes;
    const auto letter = Utf8::decode(start, end);
    return boost::nowide::utf::is_valid_codepoint(letter) ? letter : 0xFFFD;
}

wint_t mqport_ungetwc(wint_t letter, FILE* stream) noexcept {
    if (!boost::nowide::utf::is_valid_codepoint(letter)) return WEOF;
    char bytes[4];
    for (const char* end = boost::nowide::utf::utf_traits<char>::encode(letter, +bytes); end != bytes;) {
        if (std::ungetc(static_cast<unsigned char>(*--end), stream) == EOF) return WEOF;
    }
    return letter;
}

int mqport_fflush(FILE* stream) noexcept {
    const mqport::detail::Uncancellable uncancellable;
    if (stream != stdin) return std::fflush(stream);
    mqport::crt::discard_rest_of_line();
    return 0;
}

int mqport_system(const char* command) noexcept {
    return mqport::crt::crt_call("system", [&] {
        std::string word = command ? command : "";
        std::erase(word, ' ');
        const auto is = [&](const char* name) { return strcasecmp(word.c_str(), name) == 0; };
        if (is("cls")) return isatty(STDOUT_FILENO) ? _cputs("\033[H\033[2J") : 0;
        if (!is("pause") && !is("pause>nul")) return std::system(command);
        if (is("pause")) _cputs("Press any key to continue . . . ");
        mqport::crt::read_one_key(true);
        return is("pause") ? _cputs("\n") : 0;
    });
}
