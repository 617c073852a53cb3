// What the routes are made of.
#pragma once

#include "../cli/command.hpp"
#include "routes.hpp"

namespace mqport::console {

/// The request as a command line of `command`. Its first argument is the parameter "queue", and each other
/// argument or option is its name in lower case, without dashes. Throws UsageError for a parameter that is
/// not declared, since to drop one in silence could choose more messages than were meant.
cli::Invocation invocation_of(const Request& request, cli::Command command,
                              const std::vector<cli::Option>& more_options = {});
/// For a route that no command matches, which takes a queue and these options.
cli::Invocation invocation_on_queue(const Request& request, const std::vector<cli::Option>& options = {});

inline constexpr cli::Option after_option{"--after", "NEXT", "The Next of the answer before"};

/// The time that one request may spend on work that can be taken up again.
class Slice {
public:
    explicit Slice(const Request& request) : request_{request} {}

    [[nodiscard]] bool is_over() const {
        return std::chrono::steady_clock::now() >= end_ || request_.is_abandoned();
    }

private:
    const Request& request_;
    std::chrono::steady_clock::time_point end_ = std::chrono::steady_clock::now() + slice_time;
};

std::vector<Route> queue_routes();
std::vector<Route> message_routes();
std::vector<Route> change_routes();

}  // namespace mqport::console
