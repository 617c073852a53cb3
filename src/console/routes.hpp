// What the console's page can ask, apart from HTTP. page/api.js describes every parameter and answer.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "../cli/output.hpp"

namespace mqport::console {

using cli::Json;

/// A search or a repair answers after this long with what it has, and with where to go on from.
inline constexpr std::chrono::milliseconds slice_time{250};

struct Request {
    /// An object: a GET's query, with every value a string, or a POST's body.
    Json parameters = Json::object();
    bool read_only = false;
    /// Whether nobody waits for the answer any more. It is asked often, so it must be quick.
    std::function<bool()> is_abandoned = [] { return false; };
};

/// Other people's bytes, never to be rendered.
struct Download {
    /// Only ASCII letters, digits, '-' and '.'.
    std::string file_name;
    std::string bytes;
};

/// Write the JSON with cli::json_line, which never fails on text that is not UTF-8.
using Reply = std::variant<Json, Download>;

/// Only a POST may change the store.
enum class Method { get, post };

struct Route {
    /// What follows "api/".
    const char* name;
    Method method;
    /// Safe on several threads at once. Give what it throws to current_refusal.
    Reply (*answer)(const Request&);
};

std::vector<Route> all_routes();

struct Refusal {
    int status;
    /// {"error": the cause and remedy, as the command prints them}
    Json body;
};

/// For the exception that is being handled.
Refusal current_refusal();

}  // namespace mqport::console
