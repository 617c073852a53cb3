// Blocking loopback sockets, and a link that a test can cut.
#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <utility>

namespace network_tests {

struct Endpoint {
    std::string address;
    std::uint16_t port = 0;

    [[nodiscard]] std::string text() const { return address + ":" + std::to_string(port); }
};

/// Each wait throws when patience runs out.
class Socket {
public:
    /// Bound to a free port. Until it listens, a server may take the same port, and nobody else will.
    explicit Socket(const std::string& address);
    Socket(Socket&& other) noexcept : descriptor_{std::exchange(other.descriptor_, -1)} {}
    Socket& operator=(Socket&&) = delete;
    ~Socket();

    [[nodiscard]] Endpoint endpoint() const;
    void listen() const;
    [[nodiscard]] Socket accept() const;
    [[nodiscard]] bool connect(const Endpoint& to) const;
    /// Returns false if the other end has gone.
    bool write(std::string_view bytes) const;
    /// Fewer if the other end has gone.
    [[nodiscard]] std::string read(std::size_t count) const;
    [[nodiscard]] int descriptor() const noexcept { return descriptor_; }

private:
    explicit Socket(int descriptor) : descriptor_{descriptor} {}
    int descriptor_;
};

/// Passes one connection at a time to `target`, as if from `source`.
class Relay {
public:
    Relay(const std::string& source, Endpoint target);
    ~Relay();

    [[nodiscard]] Endpoint endpoint() const { return listener_.endpoint(); }
    /// Drops the present connection, and whatever is on its way.
    void cut() { ++cuts_; }

private:
    void pass_on(const Socket& near) const;

    const std::string source_;
    const Endpoint target_;
    const Socket listener_{target_.address};
    std::atomic<int> cuts_ = 0;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

}  // namespace network_tests
