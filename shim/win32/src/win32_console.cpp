// The standard handles, and the terminal's title and colours.
#include <sys/ioctl.h>

#include "win32_file.hpp"

namespace mqport::win32 {
namespace {

constexpr WORD usual_colours = FOREGROUND_RED | FOREGROUND_GREEN | FOREGROUND_BLUE;

struct Console {
    std::mutex guard;
    HANDLE handles[3] = {};
    WORD colours = usual_colours;
    std::string title;
};
constinit platform::PerProcess<Console> process_console;

/// ANSI has red in the low bit, where Windows has blue.
std::string ansi_colour(int colour, int base) {
    return ';' +
           std::to_string(base + (colour & 8 ? 60 : 0) + (colour >> 2 & 1) + (colour & 2) + (colour & 1) * 4);
}

std::shared_ptr<File> require_console(HANDLE handle) {
    auto file = shim::require_waitable<File>(handle);
    check(file->stream && file->may_write, ERROR_INVALID_HANDLE);
    return file;
}

}  // namespace
}  // namespace mqport::win32

HANDLE mqport_standard_handle(DWORD which) noexcept {
    using namespace mqport::win32;
    return win32_call(INVALID_HANDLE_VALUE, [&] {
        const DWORD index = STD_INPUT_HANDLE - which;
        if (index >= 3) fail(ERROR_INVALID_HANDLE);
        Console& console = process_console.get();
        const std::lock_guard lock{console.guard};
        if (!console.handles[index]) {
            const auto file = std::make_shared<File>();
            file->descriptor = static_cast<int>(index);
            file->stream = index == 0 ? stdin : index == 1 ? stdout : stderr;
            file->may_read = index == 0;
            file->may_write = index != 0;
            console.handles[index] = new_handle(file);
        }
        return console.handles[index];
    });
}

BOOL mqport_console_write(size_t width, HANDLE console, LPCVOID text, DWORD length, LPDWORD done) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        if (done) *done = 0;
        check(text || length == 0);
        require_console(console)->write_all(Text{width}.read(text, length));
        if (done) *done = length;
    });
}

BOOL mqport_console_set_title(size_t width, LPCVOID title) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const auto output = require_console(GetStdHandle(STD_OUTPUT_HANDLE));
        Console& console = process_console.get();
        const std::lock_guard lock{console.guard};
        console.title = Text{width}.read(title);
        if (isatty(output->descriptor)) output->write_all("\33]0;" + one_line(console.title) + '\a');
    });
}

DWORD mqport_console_title(size_t width, LPVOID buffer, DWORD size) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        Console& console = process_console.get();
        const std::lock_guard lock{console.guard};
        Text{width}.cut(console.title, buffer, size);
        return size == 0 ? 0 : Text{width}.length(console.title);
    });
}

BOOL mqport_console_set_colours(HANDLE console, WORD attributes) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const auto output = require_console(console);
        Console& state = process_console.get();
        const std::lock_guard lock{state.guard};
        state.colours = attributes;
        // Grey and black stand for the terminal's own colours.
        std::string command = "\33[0";
        if ((attributes & 0xF) != usual_colours) command += ansi_colour(attributes & 0xF, 30);
        if (attributes & 0xF0) command += ansi_colour(attributes >> 4 & 0xF, 40);
        if (isatty(output->descriptor)) output->write_all(command + 'm');
    });
}

BOOL mqport_console_info(HANDLE console, PCONSOLE_SCREEN_BUFFER_INFO info) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        if (!info) fail(ERROR_INVALID_PARAMETER);
        winsize window{};
        const bool is_terminal = ioctl(require_console(console)->descriptor, TIOCGWINSZ, &window) == 0;
        Console& state = process_console.get();
        const std::lock_guard lock{state.guard};
        // Callers restore these colours without looking at the result.
        const COORD size{static_cast<SHORT>(window.ws_col), static_cast<SHORT>(window.ws_row)};
        *info = {size,
                 state.colours,
                 {0, 0, static_cast<SHORT>(size.X - 1), static_cast<SHORT>(size.Y - 1)},
                 size};
        check(is_terminal, ERROR_INVALID_HANDLE);
    });
}
