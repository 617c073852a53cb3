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

/// Starts a thread that takes no signals, so that the program's own threads get them all.
std::thread start_background_thread(std::function<void()> body);

}  // namespace mqport::platform
