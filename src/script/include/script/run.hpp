// Runs a VBScript file. docs/scripting.md describes the language and the host.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace mqport::script {

/// Gives the next bytes, or none at the end of the input.
using ByteSource = std::function<std::string()>;
using ByteSink = std::function<void(std::string_view)>;

/// The standard streams. They are called on the script's thread, and may throw.
struct Console {
    ByteSource input;
    ByteSink output;
    ByteSink errors;
    /// Whether `input` would return at once. Empty unless the input is a terminal.
    std::function<bool()> has_typed_line = {};
};

struct Script {
    std::string name;      ///< For error reports and WScript.ScriptName.
    std::string bytes;     ///< As the file holds them.
    std::string encoding;  ///< For text with no signature. Empty means UTF-8.
    std::vector<std::string> arguments;
    bool sandbox = false;
};

/// A request to stop ended the script. Its objects have been released.
struct Interrupted {};

constexpr std::size_t most_script_bytes = std::size_t{4} << 20;

/// Returns what the script gave WScript.Quit, or 0. Reports an unhandled error on the console and returns 1.
int run(const Script& script, const Console& console, const std::stop_token& stop = {});

/// The usual words for one of VBScript's own error numbers, or null.
const char* language_error_words(int number);

}  // namespace mqport::script
