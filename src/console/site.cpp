#include "site.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "../cli/text.hpp"
#include "page_files.hpp"

namespace mqport::console {
namespace {

constexpr int deepest_request_nesting = 16;
/// An ordered JSON object looks through all its keys to add one.
constexpr int most_request_values = 10'000;

constexpr const char* page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

std::string fresh_token() {
    std::array<unsigned char, 16> bytes{};
    if (::getentropy(bytes.data(), bytes.size()) != 0)
        throw std::system_error{errno, std::generic_category(), "Cannot make a random token"};
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// How long it takes does not tell how much of a guess was right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
    if (text.size() < secret.size()) return false;
    volatile int difference = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) difference = difference | (text[i] ^ secret[i]);
    return difference == 0;
}

void require_own_origin(const HttpRequest& request) {
    const std::string origin = request.header("Origin");
    if (!origin.empty() && origin != "http://" + request.header("Host"))
        throw HttpError{403, "The request's Origin is another site. Only the console's own page may ask."};
}

/// A GET has no Origin. "none" is an address that the user typed.
void require_own_page(const HttpRequest& request) {
    const std::string site = request.header("Sec-Fetch-Site");
    if (!site.empty() && site != "same-origin" && site != "none")
        throw HttpError{403, "The request came from another site. Only the console's own page may ask."};
}

Json query_parameters(const HttpRequest& request) {
    Json parameters = Json::object();
    for (const auto& [name, value] : request.query) {
        if (parameters.contains(name))
            throw HttpError{400, "The parameter \"" + cli::abridged(name) + "\" is given twice."};
        parameters[name] = value;
    }
    return parameters;
}

Json posted_parameters(const HttpRequest& request) {
    // No form can send this type, and another site's script must first ask leave, which is never given.
    const std::string type = request.header("Content-Type");
    if (cli::upper_case(cli::trimmed(std::string_view{type}.substr(0, type.find(';')))) != "APPLICATION/JSON")
        throw HttpError{415, "Send the request as application/json."};

    int values = 0;
    const auto within_limits = [&values](int depth, Json::parse_event_t event, const Json& /*value*/) {
        using enum Json::parse_event_t;
        const bool opens = event == object_start || event == array_start;
        if (opens && depth >= deepest_request_nesting)
            throw HttpError{400,
                            fmt::format("The request is nested more than {} deep.", deepest_request_nesting)};
        if ((opens || event == value) && ++values > most_request_values)
            throw HttpError{413, fmt::format("The request has more than {} values.", most_request_values)};
        return true;
    };
    Json parameters = Json::parse(request.read_body(), within_limits, false);
    if (!parameters.is_object()) throw HttpError{400, "The request is not a JSON object in UTF-8."};
    return parameters;
}

HttpReply json_http_reply(int status, const Json& body) {
    return {.status = status, .type = "application/json", .body = cli::json_line(body)};
}

HttpReply download_http_reply(Download download) {
    return {.type = "application/octet-stream",
            .body = std::move(download.bytes),
            .headers = {{"Content-Disposition", "attachment; filename=\"" + download.file_name + '"'}}};
}

HttpReply page_http_reply(std::string_view name, const HttpRequest& request) {
    if (name.empty()) name = "index.html";
    const auto bytes = page_file(name);
    if (!bytes) throw HttpError{404, "The console has no such page."};
    request.require_reading_method();
    return {.type = name.ends_with(".html")  ? "text/html; charset=utf-8"
                    : name.ends_with(".css") ? "text/css; charset=utf-8"
                    : name.ends_with(".svg") ? "image/svg+xml"
                                             : "text/javascript; charset=utf-8",
            .body = std::string{*bytes},
            .headers = {{"Content-Security-Policy", page_policy}}};
}

}  // namespace

Site::Site(const std::string& host, bool read_only)
    : upper_case_host_{cli::upper_case(host)}, read_only_{read_only}, root_{'/' + fresh_token() + '/'} {}

/// Another site can point its own name at this address, but cannot then send one of these as Host. Any port
/// will do, since a tunnel changes it.
void Site::require_own_host(const HttpRequest& request) const {
    const auto asked = split_host_and_port(cli::upper_case(request.header("Host")), 80);
    if (asked &&
        (asked->host == "LOCALHOST" || asked->host == upper_case_host_ || is_ip_address(asked->host)))
        return;
    throw HttpError{403,
                    "The request's Host is not this console. Use localhost, an IP address, or the name "
                    "that was given to --listen."};
}

void Site::require_token(const HttpRequest& request) const {
    if (starts_with_secret(request.path + '/', root_)) return;
    throw HttpError{401,
                    "This address lacks the console's token. Open the whole URL that `mqport console` "
                    "printed. It is new each time the console starts."};
}

HttpReply Site::call_route(std::string_view name, const HttpRequest& request) const {
    require_own_page(request);
    const auto route = std::ranges::find_if(routes_, [&](const Route& each) { return each.name == name; });
    if (route == routes_.end()) throw HttpError{404, "The console has no such call."};
    const bool changes = route->method == Method::post;
    if (!changes)
        request.require_reading_method();
    else if (request.method != "POST")
        throw HttpError{405, "This changes the store, so ask with POST.", "POST"};
    else if (read_only_)
        throw HttpError{403, "The console is read-only. To make changes, start it without --read-only."};

    const Request asked{.parameters = changes ? posted_parameters(request) : query_parameters(request),
                        .read_only = read_only_,
                        .is_abandoned = request.is_abandoned};
    try {
        Reply reply = route->answer(asked);
        if (auto* download = std::get_if<Download>(&reply)) return download_http_reply(std::move(*download));
        return json_http_reply(200, std::get<Json>(reply));
    } catch (...) {
        const Refusal refusal = current_refusal();
        return json_http_reply(refusal.status, refusal.body);
    }
}

HttpReply Site::answer(const HttpRequest& request) const {
    constexpr std::string_view api = "api/";
    try {
        require_own_host(request);
        require_own_origin(request);
        require_token(request);
        // The page's relative URLs need the last slash.
        if (request.path.size() < root_.size()) return {.status = 302, .headers = {{"Location", root_}}};
        const std::string_view name = std::string_view{request.path}.substr(root_.size());
        return name.starts_with(api) ? call_route(name.substr(api.size()), request)
                                     : page_http_reply(name, request);
    } catch (const HttpError& error) {
        if (request.path.find(api) == std::string::npos) throw;
        HttpReply reply = json_http_reply(error.status, {{"error", error.what()}});
        reply.headers = error.reply().headers;
        return reply;
    }
}

}  // namespace mqport::console
