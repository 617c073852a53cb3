// Starts `mqport console` or `mqport metrics` on a free port of loopback, and makes requests of it.
#pragma once

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <map>
#include <utility>

#include "cli/shell.hpp"

namespace cli_test {

using WebHeaders = std::map<std::string, std::string>;

struct WebReply {
    /// 0 if the server hung up without one.
    int status = 0;
    WebHeaders headers;
    std::string body;

    [[nodiscard]] Json json() const { return Json::parse(body); }
};

/// Sends bytes just as they are given, which an HTTP library would not.
class WebConnection {
public:
    explicit WebConnection(int port) : socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(static_cast<std::uint16_t>(port));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        const timeval patience{120, 0};
        ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        REQUIRE(::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    }
    WebConnection(const WebConnection&) = delete;
    WebConnection& operator=(const WebConnection&) = delete;
    ~WebConnection() { ::close(socket_); }

    /// False if the server has hung up.
    [[nodiscard]] bool send(const std::string& bytes) const {
        return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
    }
    void finish_sending() const { ::shutdown(socket_, SHUT_WR); }

    [[nodiscard]] WebReply reply() const {
        std::string all;
        std::array<char, 16384> part{};
        for (ssize_t count = 0; (count = ::recv(socket_, part.data(), part.size(), 0)) > 0;)
            all.append(part.data(), static_cast<std::size_t>(count));
        const std::size_t head_end = all.find("\r\n\r\n");
        if (head_end == std::string::npos) return {};

        WebReply parsed{std::stoi(all.substr(all.find(' '), 4)), {}, all.substr(head_end + 4)};
        for (std::size_t at = all.find("\r\n"); at < head_end;) {
            const std::size_t colon = all.find(": ", at);
            const std::size_t end = all.find("\r\n", colon);
            parsed.headers[all.substr(at + 2, colon - at - 2)] = all.substr(colon + 2, end - colon - 2);
            at = end;
        }
        return parsed;
    }

private:
    int socket_;
};

class Web {
public:
    explicit Web(const Shell& shell, Words words = {"console"})
        : process{shell.start(on_free_port(std::move(words)))} {
        process.wait_for("\n");
        const std::string line = process.output();
        CAPTURE(line, process.errors());
        const std::string start = "http://127.0.0.1:";
        REQUIRE(line.starts_with(start));
        port = std::stoi(line.substr(start.size()));
        root = line.substr(line.find('/', start.size()));
        root.pop_back();
    }

    [[nodiscard]] std::string host() const { return "127.0.0.1:" + std::to_string(port); }

    [[nodiscard]] WebReply raw(const std::string& bytes) const {
        const WebConnection connection{port};
        CHECK(connection.send(bytes));
        return connection.reply();
    }

    /// Host, Content-Type and Content-Length are supplied, unless they are given. An empty one is left out.
    [[nodiscard]] WebReply request(const std::string& method, const std::string& target,
                                   WebHeaders headers = {}, const std::string& body = {}) const {
        headers.insert({{"Host", host()},
                        {"Content-Type", "application/json"},
                        {"Content-Length", std::to_string(body.size())}});
        std::string head = method + ' ' + target + " HTTP/1.1\r\n";
        for (const auto& [name, value] : headers)
            if (!value.empty()) head.append(name).append(": ").append(value).append("\r\n");
        return raw(head + "\r\n" + body);
    }

    /// Both take the name of a route, such as "queues".
    [[nodiscard]] WebReply get(const std::string& name,
                               const std::map<std::string, std::string>& query = {}) const {
        std::string target = root + "api/" + name;
        char separator = '?';
        for (const auto& [key, value] : query) {
            target += std::exchange(separator, '&') + key + '=';
            constexpr std::string_view hex = "0123456789ABCDEF";
            for (const unsigned char each : value) target += {'%', hex[each / 16], hex[each % 16]};
        }
        return request("GET", target);
    }
    [[nodiscard]] WebReply post(const std::string& name, const Json& object) const {
        return request("POST", root + "api/" + name, {}, object.dump());
    }

    support::Subprocess process;
    int port = 0;
    /// The path of the URL that it printed: "/TOKEN/" for the console.
    std::string root;

private:
    static Words on_free_port(Words words) {
        words.insert(words.end(), {"--listen", "127.0.0.1:0"});
        return words;
    }
};

}  // namespace cli_test
