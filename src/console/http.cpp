// cpp-httplib parses requests and writes replies. It bounds neither the length of a line, nor the number of
// headers, nor a chunked or compressed body, nor a request's total time, so it reads through our own stream.
#include "http.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stop_token>

#include "../cli/interruption.hpp"
#include "../cli/text.hpp"

namespace mqport::console {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

/// Browsers send the cookies of every other server on the same host.
constexpr std::size_t most_head_bytes = std::size_t{64} << 10;
/// The largest message, with every byte escaped in JSON, fits.
constexpr std::size_t most_body_bytes = std::size_t{32} << 20;
constexpr auto time_for_head = 5s;
constexpr auto time_for_body = 60s;
constexpr auto time_to_hang_up = 2s;
constexpr std::size_t connections_at_once = 32;

class Connection final : public httplib::Stream {
public:
    explicit Connection(int socket) : socket_{socket} {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// To close with a refused body unread would reset the connection, and the client could miss the reply.
    ~Connection() override {
        ::shutdown(socket_, SHUT_WR);
        allow(time_to_hang_up, most_body_bytes);
        std::array<char, 16384> unwanted{};
        while (receive(unwanted.data(), unwanted.size()) > 0) {
        }
        ::close(socket_);
    }

    void allow(SteadyClock::duration time, std::size_t bytes_to_read) {
        deadline_ = SteadyClock::now() + time;
        bytes_left_ = bytes_to_read;
    }

    [[nodiscard]] bool is_abandoned() const {
        char byte = 0;
        const ssize_t count = ::recv(socket_, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
        return count == 0 || (count < 0 && errno != EAGAIN) || cli::interruption().stop_requested();
    }

    [[nodiscard]] bool is_readable() const override { return bytes_left_ > 0 && wait_for(POLLIN); }
    [[nodiscard]] bool is_writable() const override { return wait_for(POLLOUT); }

    /// The library reads only the request line and the headers.
    ssize_t read(char* to, std::size_t size) override {
        const ssize_t count = receive(to, size);
        for (ssize_t i = 0; i < count; ++i) hide_range_header(to[i]);
        return count;
    }

    ssize_t receive(char* to, std::size_t size) {
        if (!is_readable()) return -1;
        const ssize_t count = ::recv(socket_, to, std::min(size, bytes_left_), MSG_DONTWAIT);
        if (count > 0) bytes_left_ -= static_cast<std::size_t>(count);
        return count;
    }

    ssize_t write(const char* from, std::size_t size) override {
        return is_writable() ? ::send(socket_, from, size, MSG_DONTWAIT) : -1;
    }

    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    [[nodiscard]] socket_t socket() const override { return socket_; }

private:
    /// Before any guard runs, the library matches Range by recursion, which overflows a stack of 2 MB. It
    /// would also copy the reply for each range. RFC 9110, 14.2, lets a server ignore the header.
    void hide_range_header(char& next) {
        constexpr std::string_view name = "RANGE";
        if (next == ':' && cli::upper_case(line_start_) == name) next = '_';
        if (line_start_.size() <= name.size()) line_start_ += next;
        if (next == '\n') line_start_.clear();
    }

    /// Once the server is stopping, only what needs no wait is done.
    [[nodiscard]] bool wait_for(short event) const {
        while (SteadyClock::now() < deadline_) {
            const bool is_stopping = cli::interruption().stop_requested();
            pollfd wanted{socket_, event, 0};
            if (::poll(&wanted, 1, is_stopping ? 0 : 100) > 0) return true;
            if (is_stopping) break;
        }
        return false;
    }

    int socket_;
    SteadyClock::time_point deadline_;
    std::size_t bytes_left_ = 0;
    std::string line_start_;
};

std::string joined_header(const httplib::Request& request, const char* name) {
    std::string values;
    const auto [first, last] = request.headers.equal_range(name);
    for (auto each = first; each != last; ++each) values += (each == first ? "" : ", ") + each->second;
    return values;
}

void fill_response(httplib::Response& response, HttpReply reply) {
    reply.headers.insert({{"Content-Type", reply.type},
                          {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox"},
                          {"X-Content-Type-Options", "nosniff"},
                          {"X-Frame-Options", "DENY"},
                          {"Cross-Origin-Resource-Policy", "same-origin"},
                          {"Cross-Origin-Opener-Policy", "same-origin"},
                          {"Referrer-Policy", "no-referrer"},
                          {"Cache-Control", "no-store"},
                          {"Accept-Ranges", "none"}});
    response.status = reply.status;
    response.headers = {reply.headers.begin(), reply.headers.end()};
    response.body = std::move(reply.body);
}

/// One request and its reply. With no keep-alive, an idle browser holds no thread, and a body that was
/// refused unread is never taken for the next request.
class Exchange final : httplib::Server {
public:
    Exchange(int socket, const HttpHandler& handler) : connection_{socket}, handler_{handler} {}

    void carry_out() {
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            fill_response(response, answer(request));
            connection_.allow(time_for_body, 0);
            return HandlerResponse::Handled;
        });
        set_error_handler(Handler{[](const httplib::Request& /*request*/, httplib::Response& response) {
            if (!response.body.empty()) return;
            fill_response(response,
                          {.status = response.status,
                           .body = "The request is not HTTP/1.1, or its address or headers are too long.\n"});
        }});
        connection_.allow(time_for_head, most_head_bytes);
        bool is_closed = false;
        process_request(connection_, true, is_closed, [](httplib::Request& request) {
            // Brotli would run at its slowest setting.
            request.headers.erase("Accept-Encoding");
        });
    }

private:
    HttpReply answer(const httplib::Request& request) {
        try {
            return handler_({.method = request.method,
                             .path = request.path,
                             .query = request.params,
                             .header = [&](const char* name) { return joined_header(request, name); },
                             .read_body = [&] { return body_of(request); },
                             .is_abandoned = [this] { return connection_.is_abandoned(); }});
        } catch (const HttpError& error) {
            return error.reply();
        } catch (const std::exception& error) {
            return HttpError{500, error.what()}.reply();
        }
    }

    std::string body_of(const httplib::Request& request) {
        if (request.has_header("Content-Encoding")) throw HttpError{415, "Send the request uncompressed."};
        const auto size = cli::parse_integer<std::size_t>(joined_header(request, "Content-Length"));
        if (!size || request.has_header("Transfer-Encoding"))
            throw HttpError{411, "Send the request with one Content-Length, and not in chunks."};
        if (*size > most_body_bytes)
            throw HttpError{413, fmt::format("The request is larger than {} MB.", most_body_bytes >> 20)};

        connection_.allow(time_for_body, *size);
        std::string body(*size, '\0');
        for (std::size_t done = 0; done < *size;) {
            const ssize_t count = connection_.receive(&body[done], *size - done);
            if (count <= 0) throw HttpError{408, "The request did not all arrive, so nothing was done."};
            done += static_cast<std::size_t>(count);
        }
        return body;
    }

    Connection connection_;
    const HttpHandler& handler_;
};

class Listener final : httplib::Server {
public:
    explicit Listener(const HttpHandler& handler) : handler_{handler} {
        new_task_queue = [] { return new httplib::ThreadPool{connections_at_once}; };
        set_tcp_nodelay(true);
        // The library's own choice, SO_REUSEPORT, would share a port that is taken.
        set_socket_options([](int socket) {
            const int yes = 1;
            ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
    }

    Listening bind(const ListenAddress& address) {
        const bool is_ipv6 = address.host.find(':') != std::string::npos;
        const std::string host = is_ipv6 ? '[' + address.host + ']' : address.host;
        errno = 0;
        if (!bind_to_port(address.host, address.port)) {
            const char* cause =
                errno == EADDRINUSE ? "The port is in use. Give --listen another, or 0 for a free one."
                : errno == EACCES   ? "This user may not use the port. Give --listen one above 1023."
                                    : "That is not an address of this computer.";
            throw std::runtime_error{fmt::format("Cannot listen on {}:{}. {}", host, address.port, cause)};
        }
        // The library's backlog of 5 is less than one browser opens at once.
        ::listen(svr_sock_, SOMAXCONN);

        sockaddr_storage bound{};
        socklen_t size = sizeof bound;
        std::array<char, NI_MAXHOST> ip{};
        std::array<char, NI_MAXSERV> port{};
        auto* const name = reinterpret_cast<sockaddr*>(&bound);
        if (::getsockname(svr_sock_, name, &size) != 0 ||
            ::getnameinfo(name, size, ip.data(), NI_MAXHOST, port.data(), NI_MAXSERV,
                          NI_NUMERICHOST | NI_NUMERICSERV) != 0)
            throw std::runtime_error{"Cannot learn which port was taken."};
        const std::string_view numeric = ip.data();
        return {.origin = fmt::format("http://{}:{}", host, port.data()),
                .is_loopback = numeric.starts_with("127.") || numeric == "::1"};
    }

    void run() {
        // The library's stop() does nothing if it comes before the loop has begun.
        const std::stop_callback on_signal{cli::interruption(), [this] {
                                               const int socket = svr_sock_.exchange(INVALID_SOCKET);
                                               ::shutdown(socket, SHUT_RDWR);
                                               ::close(socket);
                                           }};
        if (!listen_after_bind()) throw std::runtime_error{"Cannot accept connections any more."};
    }

private:
    bool process_and_close_socket(socket_t socket) override {
        try {
            Exchange{socket, handler_}.carry_out();
            return true;
        } catch (const std::exception&) {
            return false;  // The library's threads catch nothing, and only this client need suffer.
        }
    }

    const HttpHandler& handler_;
};

}  // namespace

void HttpRequest::require_reading_method() const {
    if (method != "GET" && method != "HEAD") throw HttpError{405, "Ask for this with GET.", "GET, HEAD"};
}

HttpReply HttpError::reply() const {
    HttpReply made{.status = status, .body = std::string{what()} + '\n'};
    if (allowed_methods != nullptr) made.headers["Allow"] = allowed_methods;
    // RFC 9110, 15.5.2. A browser asks for no password when it does not know the scheme.
    if (status == 401) made.headers["WWW-Authenticate"] = "TokenInUrl";
    return made;
}

void serve_http(const ListenAddress& address, const std::function<void(const Listening&)>& on_listening,
                const HttpHandler& handler) {
    Listener listener{handler};
    on_listening(listener.bind(address));
    listener.run();
}

}  // namespace mqport::console
