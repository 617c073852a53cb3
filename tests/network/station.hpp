// A computer on loopback: a store, this process's connection to it, and `mqport serve`.
#pragma once

#include "sockets.hpp"
#include "store/harness.hpp"
#include "support/subprocess.hpp"

namespace network_tests {

using namespace store_tests;

/// It has the queue "plain" and the transactional queue "exact".
class Station : support::SharedStore, public Computer {
public:
    explicit Station(const std::string& address);

    /// Returns once it is listening. It is told where each of `peers` listens.
    void start(const std::vector<Endpoint>& peers = {}, const std::vector<std::string>& options = {});
    void kill() { server.reset(); }
    /// Runs the command on this store.
    support::Outcome command(std::vector<std::string> words) const;
    /// Whether a queue's labels come to be these.
    [[nodiscard]] bool comes_to_hold(const std::string& queue, const std::string& expected,
                                     Access access = Access::peek) const;
    /// The name by which other computers send to a queue here.
    [[nodiscard]] std::string name_of(const std::string& queue) const;

    const Socket reservation;
    const Endpoint endpoint = reservation.endpoint();
    std::optional<support::Subprocess> server;
};

}  // namespace network_tests
