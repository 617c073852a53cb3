// What one run of a script has besides its variables, and the objects that the host offers.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>

#include "host/events.hpp"
#include "host/text_stream.hpp"
#include "runtime/arguments.hpp"
#include "runtime/error.hpp"
#include "script/run.hpp"

namespace mqport::script {

/// It outlives every object that refers to it.
struct Host {
    Host(const Script& chosen, const Console& streams, const std::stop_token& token);

    void throw_if_interrupted() const;
    /// In a sandbox, these follow and move its clock.
    [[nodiscard]] std::chrono::system_clock::time_point now() const;
    void sleep(std::chrono::milliseconds duration);
    Value create_object(const std::string& progid);
    /// The store's name, so that a path made from it is local.
    Value computer_name();

    const Script& script;
    const Console& console;
    const std::stop_token stop;
    /// The library's MQPort.Sandbox.
    const std::optional<Value> sandbox;
    Events events;
    const std::shared_ptr<TextReader> input;
    /// The script's own current folder and environment. Those of the process stay, since the store needs
    /// them.
    std::filesystem::path folder;
    std::map<std::string, std::string> variables;
    /// What Err holds.
    Error error;
    std::uint32_t random_state = 0x50000;
    const Value err;
    const Value wscript;
};

Value create_instance(const CLSID& clsid);

Value start_sandbox();
/// Calls a member of what start_sandbox gave. A misuse is "Invalid procedure call or argument".
Value call_sandbox(const Value& kit, const std::wstring& member, const Actuals& given = {});

Value make_dictionary();
Value make_err(Host& host);
Value make_file_system(const Host& host);
Value make_network(Host& host);
Value make_sandbox(Host& host);
Value make_response(const Host& host);
Value make_server(Host& host);
Value make_shell(Host& host);
Value make_wscript(Host& host);
/// 0 is the input, 1 the output and 2 the errors.
Value make_standard_stream(const Host& host, int number);

/// `Arguments(0)` hands the 0 to the property, not to the collection that it gives.
Value whole_or_item(const Value& collection, Args arguments);

/// In local time, and whole seconds.
Value local_date(std::chrono::system_clock::time_point time);

}  // namespace mqport::script
