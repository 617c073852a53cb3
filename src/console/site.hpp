// What the console serves, and to whom.
#pragma once

#include "http.hpp"
#include "routes.hpp"

namespace mqport::console {

class Site {
public:
    /// `host` is the name or address that it listens on.
    Site(const std::string& host, bool read_only);

    /// "/TOKEN/", with a fresh random token. Everything is served under it.
    [[nodiscard]] const std::string& root() const { return root_; }
    [[nodiscard]] HttpReply answer(const HttpRequest& request) const;

private:
    void require_own_host(const HttpRequest& request) const;
    void require_token(const HttpRequest& request) const;
    [[nodiscard]] HttpReply call_route(std::string_view name, const HttpRequest& request) const;

    std::string upper_case_host_;
    bool read_only_;
    std::string root_;
    std::vector<Route> routes_ = all_routes();
};

}  // namespace mqport::console
