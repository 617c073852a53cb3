#include "script/run.hpp"

#include <algorithm>

#include "runtime/interpreter.hpp"
#include "syntax/parser.hpp"

namespace mqport::script {
namespace {

/// After an error, `source` has the text before the bad bytes.
void decode_source(const Script& script, std::wstring& source) {
    // A wrong name is refused even when a signature makes it needless for the script itself.
    const Encoder named{script.encoding};
    try {
        Decoder{script.encoding, "Name its code page with --encoding, such as --encoding windows-1252."}
            .decode(script.bytes, true, source);
        end_lines_with_lf(source);
    } catch (Error& error) {
        end_lines_with_lf(source);
        const std::size_t line_start = source.rfind(L'\n') + 1;
        error.at = {static_cast<int>(std::ranges::count(source, L'\n')) + 1,
                    static_cast<int>(source.size() - line_start) + 1};
        throw;
    }
}

/// The system keeps only eight bits, which would make 256 a success.
int exit_status(int code) { return code >= 0 && code <= 255 ? code : 255; }

}  // namespace

int run(const Script& script, const Console& console, const std::stop_token& stop) {
    std::wstring source;
    int status = 0;
    const auto attempt = [&](const auto& action) {
        try {
            action();
        } catch (const Quit& quit) {
            status = exit_status(quit.code);
        } catch (const Error& error) {
            console.errors(report(error, "error", script.name, source));
            status = 1;
        }
    };
    attempt([&] {
        decode_source(script, source);
        const auto program = parse(source);
        Host host{script, console, stop};
        Interpreter interpreter{*program, host, source};
        attempt([&] { interpreter.run(); });
        interpreter.finish();
    });
    return status;
}

}  // namespace mqport::script
