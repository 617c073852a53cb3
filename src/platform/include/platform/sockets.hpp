// For a socket that another library owns.
#pragma once

#include <chrono>

namespace mqport::platform {

/// It may return early.
void wait_until_readable(int socket, std::chrono::milliseconds at_most) noexcept;
/// Ends the connection, and any wait on it.
void shut_down(int socket) noexcept;
/// Gives up a forked child's share in its parent's connection, without ending it.
void abandon_socket(int socket) noexcept;

}  // namespace mqport::platform
