// A small HTTP server: one request to a connection, bounded in size and time.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

#include "listen_address.hpp"

namespace mqport::console {

struct HttpRequest {
    std::string method;
    std::string path;
    std::multimap<std::string, std::string> query;
    /// Empty if it is absent. The values of a repeated header are joined by commas.
    std::function<std::string(const char* name)> header;
    /// Call it at most once. Until then, no memory is spent on the body. Throws HttpError.
    std::function<std::string()> read_body;
    /// Whether the client has gone, or the server is stopping.
    std::function<bool()> is_abandoned;

    /// Throws HttpError unless it is a GET or a HEAD.
    void require_reading_method() const;
};

struct HttpReply {
    int status = 200;
    std::string type = "text/plain; charset=utf-8";
    std::string body = {};
    /// These add to, or replace, the headers that keep a browser from running, framing or keeping a reply.
    std::map<std::string, std::string> headers = {};
};

/// If a handler lets it out, it is sent as plain text.
class HttpError : public std::runtime_error {
public:
    HttpError(int code, const std::string& sentence, const char* methods = nullptr)
        : std::runtime_error{sentence}, status{code}, allowed_methods{methods} {}

    [[nodiscard]] HttpReply reply() const;

    int status;
    /// For status 405.
    const char* allowed_methods;
};

struct Listening {
    /// As "http://127.0.0.1:8801".
    std::string origin;
    bool is_loopback;
};

/// Called on several threads at once.
using HttpHandler = std::function<HttpReply(const HttpRequest&)>;

/// Returns after Ctrl-C or SIGTERM.
void serve_http(const ListenAddress& address, const std::function<void(const Listening&)>& on_listening,
                const HttpHandler& handler);

}  // namespace mqport::console
