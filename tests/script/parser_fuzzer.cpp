// A libFuzzer target: bytes to text, text to a tree, and an error to its report.
#include <cstdint>

#include "syntax/parser.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mqport::script;
    std::wstring source;
    try {
        Decoder{{}, {}}.decode({reinterpret_cast<const char*>(data), size}, true, source);
        end_lines_with_lf(source);
        // A first = or : makes the rest what Eval or Execute is given.
        const Source kind = source.starts_with(L'=')   ? Source::expression
                            : source.starts_with(L':') ? Source::statements
                                                       : Source::file;
        parse(std::wstring_view{source}.substr(kind == Source::file ? 0 : 1), kind);
    } catch (const Error& error) {
        report(error, "error", "input", source);
    }
    return 0;
}
