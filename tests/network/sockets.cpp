#include "sockets.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include "store/harness.hpp"

namespace network_tests {
namespace {

void require_success(long result, const char* call) {
    if (result < 0) throw std::system_error{errno, std::generic_category(), call};
}

sockaddr_in address_of(const Endpoint& endpoint) {
    sockaddr_in address{AF_INET, htons(endpoint.port), {}, {}};
    inet_pton(AF_INET, endpoint.address.c_str(), &address.sin_addr);
    return address;
}

bool is_readable(int descriptor, int milliseconds) {
    pollfd wanted{descriptor, POLLIN, 0};
    return poll(&wanted, 1, milliseconds) > 0;
}

void await_readable(int descriptor) {
    if (!is_readable(descriptor, store_tests::patience)) throw std::runtime_error{"the socket stayed silent"};
}

}  // namespace

Socket::Socket(const std::string& address) : Socket{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
    const int on = 1;
    const sockaddr_in local = address_of({address});
    // Set after binding, or the system might choose a port that another such socket has.
    require_success(bind(descriptor_, reinterpret_cast<const sockaddr*>(&local), sizeof local), "bind");
    setsockopt(descriptor_, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

Socket::~Socket() {
    if (descriptor_ >= 0) close(descriptor_);
}

Endpoint Socket::endpoint() const {
    sockaddr_in local{};
    socklen_t size = sizeof local;
    require_success(getsockname(descriptor_, reinterpret_cast<sockaddr*>(&local), &size), "getsockname");
    std::array<char, INET_ADDRSTRLEN> text{};
    return {inet_ntop(AF_INET, &local.sin_addr, text.data(), text.size()), ntohs(local.sin_port)};
}

void Socket::listen() const { require_success(::listen(descriptor_, 16), "listen"); }

Socket Socket::accept() const {
    await_readable(descriptor_);
    return Socket{accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC)};
}

bool Socket::connect(const Endpoint& to) const {
    const sockaddr_in remote = address_of(to);
    return ::connect(descriptor_, reinterpret_cast<const sockaddr*>(&remote), sizeof remote) == 0;
}

bool Socket::write(std::string_view bytes) const {
    return send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string Socket::read(std::size_t count) const {
    std::string bytes(count, '\0');
    for (std::size_t have = 0; have < count;) {
        await_readable(descriptor_);
        const ssize_t more = recv(descriptor_, &bytes[have], count - have, 0);
        if (more <= 0) return bytes.substr(0, have);
        have += more;
    }
    return bytes;
}

Relay::Relay(const std::string& source, Endpoint target) : source_{source}, target_{std::move(target)} {
    listener_.listen();
    thread_ = std::thread{[this] {
        while (!stopping_) {
            if (is_readable(listener_.descriptor(), 10)) pass_on(listener_.accept());
        }
    }};
}

Relay::~Relay() {
    stopping_ = true;
    thread_.join();
}

void Relay::pass_on(const Socket& near) const {
    const Socket far{source_};
    if (!far.connect(target_)) return;
    std::string buffer(1 << 16, '\0');
    for (const int cuts = cuts_; !stopping_;) {
        std::array<pollfd, 2> ends{{{near.descriptor(), POLLIN, 0}, {far.descriptor(), POLLIN, 0}}};
        poll(ends.data(), ends.size(), 10);
        if (cuts != cuts_) return;
        for (const pollfd& end : ends) {
            if (end.revents == 0) continue;
            const ssize_t size = recv(end.fd, buffer.data(), buffer.size(), 0);
            if (size <= 0 ||
                !(end.fd == near.descriptor() ? far : near).write({buffer.data(), std::size_t(size)}))
                return;
        }
    }
}

}  // namespace network_tests
