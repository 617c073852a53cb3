#include <fmt/core.h>

#include "commands.hpp"
#include "interruption.hpp"
#include "script/run.hpp"
#include "streams.hpp"

namespace mqport::cli {
namespace {

constexpr const char* script_words = "FILE [ARGS...]";

script::Script script_of(const Invocation& given) {
    script::Script chosen{.name = "-e",
                          .bytes = {},
                          .encoding = given.text("--encoding"),
                          .arguments = given.texts(script_words),
                          .sandbox = given.has("--sandbox")};
    if (given.has("-e")) {
        for (const std::string& line : given.texts("-e")) chosen.bytes += line + '\n';
        // The command line is UTF-8 whatever the script's files are, and a byte-order mark says so.
        chosen.bytes.insert(0, "\xEF\xBB\xBF");
        return chosen;
    }
    if (chosen.arguments.empty()) throw UsageError{"Name a script, or give -e CODE. See mqport run --help."};
    chosen.name = chosen.arguments.front();
    chosen.arguments.erase(chosen.arguments.begin());
    auto bytes = Input{chosen.name}.read_all(script::most_script_bytes);
    if (!bytes) {
        throw std::runtime_error{fmt::format("\"{}\" is too long. A script has at most {} MB.", chosen.name,
                                             script::most_script_bytes >> 20)};
    }
    chosen.bytes = std::move(*bytes);
    return chosen;
}

int run_script(const Invocation& given) {
    if (given.json()) throw UsageError{"A script prints what it likes, so run takes no --json."};
    given.forbid_together("--sandbox", "--store");
    const script::Script chosen = script_of(given);

    Input input{"-"};
    script::Console console{[&] { return input.read_some(); }, print, print_to_standard_error};
    if (platform::Stream::standard_input().is_terminal())
        console.has_typed_line = [] { return platform::Stream::standard_input().is_readable(); };
    try {
        return script::run(chosen, console, interruption());
    } catch (const script::Interrupted&) {
        throw Interrupted{};
    }
}

}  // namespace

Command run_command() {
    return {
        .name = "run",
        .summary = "Run a VBScript file",
        .arguments = {{script_words, "The script, or - for standard input, then its WScript.Arguments",
                       Argument::Count::rest}},
        .options = {{"-e", "CODE", "Run this line instead of a file"},
                    {"--sandbox", nullptr, "Use fresh computers in memory, and offer MQPort.Sandbox"},
                    {"--encoding", "NAME",
                     "The code page of files with no byte-order mark (default: UTF-8)"}},
        .example =
            "mqport run depth_monitor.vbs /queue:orders /warn:100\n"
            "mqport run -e 'WScript.Echo CreateObject(\"MSMQ.MSMQApplication\").Machine'",
        .run = run_script,
    };
}

}  // namespace mqport::cli
