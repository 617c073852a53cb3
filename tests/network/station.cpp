#include "station.hpp"

namespace network_tests {

Station::Station(const std::string& address) : Computer{location()}, reservation{address} {
    create("plain");
    create("exact", true);
}

void Station::start(const std::vector<Endpoint>& peers, const std::vector<std::string>& options) {
    std::vector<std::string> words{support::command_path(), "serve", "--store", location(), "--listen",
                                   endpoint.text()};
    for (const Endpoint& peer : peers)
        words.insert(words.end(), {"--peer", peer.address + "=" + peer.text()});
    words.insert(words.end(), options.begin(), options.end());
    server.emplace(words).wait_for("listening");
}

support::Outcome Station::command(std::vector<std::string> words) const {
    words.insert(words.begin(), support::command_path());
    return support::run_program(words, {.environment = {"MQPORT_STORE=" + location()}});
}

bool Station::comes_to_hold(const std::string& queue, const std::string& expected, Access access) const {
    return eventually([&] { return labels(queue, access) == expected; });
}

std::string Station::name_of(const std::string& queue) const {
    return "DIRECT=TCP:" + endpoint.address + "\\private$\\" + queue;
}

}  // namespace network_tests
