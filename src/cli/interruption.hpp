// Ctrl-C and SIGTERM.
//
// A wait registers a std::stop_callback on interruption() that ends it, then calls throw_if_interrupted. A
// blocking system call on the main thread needs no callback: it fails with EINTR. A command that has not
// ended five seconds after the signal is ended by it.
#pragma once

#include <chrono>
#include <stop_token>

namespace mqport::cli {

/// When it reaches main, the process ends as the signal would have ended it.
struct Interrupted {};

void watch_for_interruption();
std::stop_token interruption() noexcept;
void throw_if_interrupted();
/// Throws Interrupted.
void sleep_unless_interrupted(std::chrono::milliseconds duration);

}  // namespace mqport::cli
