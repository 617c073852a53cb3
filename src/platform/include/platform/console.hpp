// Signals and streams, for a program rather than a library. Failures throw std::system_error.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace mqport::platform {

/// Call it first in main, on the main thread. At the first Ctrl-C or SIGTERM, `on_signal` runs on another
/// thread. From then on the main thread's blocking calls fail with EINTR, and if the process is still there
/// five seconds later, the signal ends it.
/// A write to a closed pipe or past the file size limit becomes an error in place of a signal.
void catch_termination_signals(std::function<void()> on_signal);
/// Ends the process by the signal that was caught, so that a shell stops the loop or script around it.
[[noreturn]] void exit_by_caught_signal();

/// Occupies any standard stream that is closed, or the first file opened would be taken for it.
void reserve_standard_streams();
void set_environment_variable(const char* name, const std::string& value);

/// Unbuffered. Calls that a signal interrupts return zero bytes, so the caller can decide whether to go on.
class Stream {
public:
    static Stream standard_input() { return Stream{0}; }
    static Stream standard_output() { return Stream{1}; }
    static Stream standard_error() { return Stream{2}; }
    static Stream open_for_reading(const std::string& path);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    std::size_t read_some(std::span<char> buffer);
    [[nodiscard]] bool at_end() const noexcept { return at_end_; }
    std::size_t write_some(std::string_view bytes);
    /// If this is a file, waits until what was written is on the disk.
    void make_durable();
    /// If this is a pipe, waits a little for its reader to take all that was written, and returns whether it
    /// has. Throws EPIPE if the reader has gone and left some.
    bool wait_until_taken(std::chrono::microseconds at_most);
    [[nodiscard]] bool is_terminal() const noexcept;
    /// Whether read_some would return at once.
    [[nodiscard]] bool is_readable() const noexcept;

private:
    explicit Stream(int descriptor) noexcept : descriptor_{descriptor} {}
    void wait_if_not_ready(short event) const;

    int descriptor_;
    bool at_end_ = false;
};

}  // namespace mqport::platform
