// What the Win32 families share. Text is UTF-8 inside, whichever form was called.
#pragma once

#include <mqport/win32_api.h>

#include <string>
#include <string_view>
#include <vector>

#include "kernel.hpp"
#include "platform/fork.hpp"
#include "text.hpp"

namespace mqport::win32 {

using shim::win32_call;

[[noreturn]] inline void fail(DWORD error) { throw shim::Win32Error{error}; }
inline void check(bool condition, DWORD error = ERROR_INVALID_PARAMETER) {
    if (!condition) fail(error);
}

/// Runs `body` for a function that returns BOOL.
template <class Body>
BOOL succeeds(Body body) noexcept {
    return win32_call(FALSE, [&] {
        body();
        return TRUE;
    });
}

/// The caller's text: narrow for an A form and wide for a W form. Sizes count its characters.
class Text {
public:
    explicit Text(std::size_t width) : width_{width} {}

    /// Null is empty.
    [[nodiscard]] std::string read(const void* text) const;
    [[nodiscard]] std::string read(const void* text, std::size_t length) const;
    [[nodiscard]] DWORD length(std::string_view text) const;
    /// Writes as many whole characters as fit before a terminator, and returns their length.
    DWORD cut(std::string_view text, void* buffer, std::size_t size) const;
    /// Returns the length, or writes nothing and returns the size that is needed.
    DWORD fit(std::string_view text, void* buffer, std::size_t size) const;
    /// A copy for LocalFree.
    [[nodiscard]] void* allocate(std::string_view text, std::size_t least_size = 0) const;
    [[nodiscard]] const void* skip(const void* text, std::size_t count) const {
        return static_cast<const char*>(text) + count * width_;
    }
    void terminate(void* buffer, std::size_t at) const {
        memset(static_cast<char*>(buffer) + at * width_, 0, width_);
    }
    [[nodiscard]] bool is_wide() const { return width_ != 1; }

private:
    std::size_t width_;
};

inline std::wstring widened(std::string_view text) { return crt::recoded<wchar_t>(text); }
/// In upper case, for comparing.
std::wstring folded(std::string_view text);
/// Whether a file's name fits a pattern with * and ?, in any letter case.
bool fits_pattern(std::string_view pattern, std::string_view name);
/// The name as the environment spells it. The exact spelling wins.
std::string variable_spelling(const std::string& name);
/// With spaces for control characters, so that it stays one line and cannot command a terminal.
std::string one_line(std::string text);

/// An object that has a handle only so that CloseHandle can free it.
struct Closable : Waitable {
    Closable() : Waitable{true, true} {}
    [[nodiscard]] bool is_event() const noexcept override { return false; }
};
inline HANDLE new_handle(std::shared_ptr<Waitable> object) {
    return handle_of(HandleTable::instance().add(std::move(object)));
}

/// The program's name, then its arguments.
const std::vector<std::string>& program_arguments();

/// Only mqport_module makes these.
bool has_msmq_messages(const void* module);

/// From now on, SIGINT and SIGTERM call `stop` if no console handler takes them. Null undoes that.
void on_stop_signal(void (*stop)(int signal));
[[noreturn]] void end_by_signal(int signal);
/// Gives the program a few seconds to end by itself first.
[[noreturn]] void end_by_signal_soon(int signal);

}  // namespace mqport::win32
