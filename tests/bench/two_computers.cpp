#include "two_computers.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "measure.hpp"

namespace bench {
namespace {

/// ADDRESS:PORT, with a port that is free now.
std::string free_endpoint(const std::string& address) {
    sockaddr_in bound{};
    bound.sin_family = AF_INET;
    inet_pton(AF_INET, address.c_str(), &bound.sin_addr);
    auto* generic = reinterpret_cast<sockaddr*>(&bound);
    socklen_t size = sizeof bound;
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    require_call(probe >= 0 && bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0,
                 "finding a free port");
    close(probe);
    return address + ":" + std::to_string(ntohs(bound.sin_port));
}

support::Subprocess serve(const Computer& own, const Computer& other) {
    return support::Subprocess{{support::command_path(), "serve", "--store", own.store, "--listen",
                                own.endpoint, "--peer", other.address + "=" + other.endpoint}};
}

}  // namespace

Computer::Computer(std::string loopback_address)
    : address{std::move(loopback_address)}, endpoint{free_endpoint(address)} {}

std::wstring Computer::queue(const std::wstring& name) const {
    return L"DIRECT=TCP:" + std::wstring{address.begin(), address.end()} + L"\\private$\\" + name;
}

TwoComputers::TwoComputers() : server_here_{serve(here, there)}, server_there_{serve(there, here)} {
    server_here_.wait_for("listening");
    server_there_.wait_for("listening");
}

}  // namespace bench
