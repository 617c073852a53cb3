// A host and a port, as --listen and the Host header give them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mqport::console {

struct ListenAddress {
    /// A name or an IP address, without brackets.
    std::string host;
    int port = 0;
};

/// HOST, HOST:PORT or [IPV6]:PORT. Without a `usual_port`, it must have a port.
std::optional<ListenAddress> split_host_and_port(std::string_view text, std::optional<int> usual_port);
/// The same, for the value of --listen. Throws UsageError.
ListenAddress parse_listen_address(const std::string& text, std::optional<int> usual_port);
bool is_ip_address(const std::string& host);

}  // namespace mqport::console
