#include "settings.hpp"

#include <fmt/core.h>

#include <charconv>

#include "engine/error.hpp"
#include "engine/names.hpp"
#include "platform/system.hpp"

namespace mqport::transfer {
namespace {

[[noreturn]] void refuse_option(const char* option, std::string_view value, std::string_view remedy) {
    throw engine::Error{
        engine::Errc::invalid_parameter,
        fmt::format("{} cannot be {}. {}", option, engine::quote(engine::from_utf8(value)), remedy)};
}

struct AddressAndNumber {
    asio::ip::address_v4 address;
    /// A port, or the length of a prefix.
    std::uint16_t number = 0;
};

/// `number` stands if the text has no `separator`.
std::optional<AddressAndNumber> address_and_number(std::string_view text, char separator,
                                                   std::uint16_t number) {
    const std::size_t end = text.find(separator);
    ErrorCode bad;
    const auto address = asio::ip::make_address_v4(std::string{text.substr(0, end)}, bad);
    if (bad) return std::nullopt;
    if (end != std::string_view::npos) {
        const auto [last, error] = std::from_chars(text.begin() + end + 1, text.end(), number);
        if (error != std::errc{} || last != text.end()) return std::nullopt;
    }
    return AddressAndNumber{address, number};
}

std::optional<Tcp::endpoint> parse_endpoint(std::string_view text) {
    const auto parts = address_and_number(text, ':', msmq_port);
    return parts ? std::optional{Tcp::endpoint{parts->address, parts->number}} : std::nullopt;
}

}  // namespace

ServerSettings::ServerSettings(const ServerOptions& options) {
    const auto listen = parse_endpoint(options.listen);
    if (!listen)
        refuse_option("--listen", options.listen, "Give an IPv4 address, such as 10.0.0.5 or 10.0.0.5:1801.");
    listen_ = *listen;
    for (const std::string& text : options.allowed) {
        const auto parts = address_and_number(text, '/', 32);
        if (!parts || parts->number > 32)
            refuse_option("--allow", text, "Give an IPv4 network, such as 10.0.0.0/24.");
        allowed_.push_back(asio::ip::network_v4{parts->address, parts->number}.canonical());
    }
    if (allowed_.empty() && !listen_.address().is_loopback()) {
        refuse_option("Without --allow, --listen", options.listen,
                      "The protocol has no authentication, so name the networks that may connect.");
    }
    for (const std::string& text : options.peers) {
        const std::size_t equals = text.find('=');
        const engine::Text name = engine::from_utf8(text.substr(0, equals));
        const auto endpoint =
            equals == std::string::npos ? std::nullopt : parse_endpoint(text.substr(equals + 1));
        if (!endpoint || endpoint->port() == 0 || !engine::is_computer_name(name))
            refuse_option("--peer", text, "Give a name and an IPv4 address, such as billing=10.0.0.6:1801.");
        if (!peers_.emplace(engine::fold_case(name), *endpoint).second)
            refuse_option("--peer", text, "That name has an address already.");
    }
}

std::vector<engine::Text> ServerSettings::own_addresses() const {
    const asio::ip::address address = listen_.address();
    std::vector<engine::Text> own;
    for (const auto& each :
         address.is_unspecified() ? platform::interface_addresses() : std::vector{address.to_string()})
        own.push_back(engine::from_utf8(each));
    return own;
}

bool ServerSettings::allows(const asio::ip::address& source) const {
    if (allowed_.empty()) return source.is_loopback();
    return std::ranges::any_of(allowed_, [&](const asio::ip::network_v4& network) {
        return asio::ip::network_v4{source.to_v4(), network.prefix_length()}.canonical() == network;
    });
}

std::optional<Tcp::endpoint> ServerSettings::endpoint_of(engine::TextView host) const {
    if (const auto found = peers_.find(engine::fold_case(host)); found != peers_.end()) return found->second;
    auto literal = parse_endpoint(engine::to_utf8(host));
    // Final acknowledgments go to an address, whose port may have been given under a name.
    for (const auto& [name, endpoint] : peers_) {
        if (literal && endpoint.address() == literal->address()) return endpoint;
    }
    return literal;
}

std::string text_of(const Tcp::endpoint& endpoint) {
    return fmt::format("{}:{}", endpoint.address().to_string(), endpoint.port());
}

}  // namespace mqport::transfer
