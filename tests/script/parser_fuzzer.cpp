// A libFuzzer target: bytes to text, text to a tree, and an error to its report.
#include <cstdint>

#include "syntax/parser.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mqport::script;
    std::wstring source;
    try {
        Decoder{{}, {}}.decode({reinterpret_cast<const char*>(data), size}, true, source);
        end_lines_with_lf(source);
        parse(source);
    } catch (const Error& error) {
        report(error, "error", "input", source);
    }
    return 0;
}
