#include "listen_address.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "../cli/command.hpp"
#include "../cli/text.hpp"

namespace mqport::console {

bool is_ip_address(const std::string& host) {
    in6_addr address{};
    return host.find('\0') == std::string::npos && (::inet_pton(AF_INET, host.c_str(), &address) == 1 ||
                                                    ::inet_pton(AF_INET6, host.c_str(), &address) == 1);
}

std::optional<ListenAddress> split_host_and_port(std::string_view text, std::optional<int> usual_port) {
    const bool has_brackets = text.starts_with('[');
    const std::size_t end = has_brackets ? text.find(']') : std::min(text.find(':'), text.size());
    if (end == std::string_view::npos) return std::nullopt;
    const std::string host{has_brackets ? text.substr(1, end - 1) : text.substr(0, end)};
    const std::string_view rest = text.substr(has_brackets ? end + 1 : end);

    // The resolver would take a bare number, such as a port given alone, for an IPv4 address.
    const bool is_name = !has_brackets && host.find_first_not_of("0123456789.") != std::string::npos &&
                         std::ranges::all_of(host, [](unsigned char each) {
                             return std::isalnum(each) != 0 || each == '-' || each == '.' || each == '_';
                         });
    if (!is_name && !is_ip_address(host)) return std::nullopt;

    std::optional<int> port;
    if (rest.empty()) port = usual_port;
    if (rest.starts_with(':')) port = cli::parse_integer<std::uint16_t>(rest.substr(1));
    if (!port) return std::nullopt;
    return ListenAddress{host, *port};
}

ListenAddress parse_listen_address(const std::string& text, std::optional<int> usual_port) {
    if (auto address = split_host_and_port(cli::trimmed(text), usual_port)) return *std::move(address);
    throw cli::UsageError{fmt::format(
        "--listen is \"{}\". Give {}, such as 127.0.0.1:8080 or [::1]:8080. Port 0 takes a free one.",
        cli::abridged(text), usual_port ? "ADDRESS or ADDRESS:PORT" : "ADDRESS:PORT")};
}

}  // namespace mqport::console
