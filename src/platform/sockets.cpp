#include "platform/sockets.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace mqport::platform {

void wait_until_readable(int socket, std::chrono::milliseconds at_most) noexcept {
    pollfd wanted{socket, POLLIN, 0};
    poll(&wanted, 1, static_cast<int>(at_most.count()));
}

void shut_down(int socket) noexcept { shutdown(socket, SHUT_RDWR); }
void abandon_socket(int socket) noexcept { close(socket); }

}  // namespace mqport::platform
