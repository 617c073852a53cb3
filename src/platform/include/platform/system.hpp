// What the operating system knows and the standard library does not.
#pragma once

#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace mqport::platform {

/// Without its domain.
std::string host_name();

/// The IPv4 addresses of this machine, dotted.
std::vector<std::string> interface_addresses();

/// Those, and its names as far as its own files give them. It never asks DNS.
std::vector<std::string> machine_names();

/// What debuggers, and the sandbox, know the library's threads by.
inline constexpr const char* background_thread_name = "mqport-library";

/// Starts a thread that takes no signals, so that the program's own threads get them all.
std::thread start_background_thread(std::function<void()> body);

/// Sets whether pthread_cancel can act on this thread, and returns whether it could. It is for handlers of
/// exit and fork, which are outside any call of the library.
bool set_cancellable(bool is_cancellable) noexcept;

}  // namespace mqport::platform
