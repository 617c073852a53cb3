// A server's options, parsed.
#pragma once

#include <utility>  // Boost 1.74's Asio uses it without including it.
//
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <map>

#include "engine/text.hpp"
#include "transfer/server.hpp"

namespace mqport::transfer {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

inline constexpr std::uint16_t msmq_port = 1801;

class ServerSettings {
public:
    explicit ServerSettings(const ServerOptions& options);

    [[nodiscard]] const Tcp::endpoint& listen() const noexcept { return listen_; }
    /// Those that count as this computer.
    [[nodiscard]] std::vector<engine::Text> own_addresses() const;
    [[nodiscard]] bool allows(const asio::ip::address& source) const;
    /// Empty if the host must be looked up.
    [[nodiscard]] std::optional<Tcp::endpoint> endpoint_of(engine::TextView host) const;

private:
    Tcp::endpoint listen_;
    std::vector<asio::ip::network_v4> allowed_;
    /// By folded name.
    std::map<engine::Text, Tcp::endpoint> peers_;
};

std::string text_of(const Tcp::endpoint& endpoint);

}  // namespace mqport::transfer
