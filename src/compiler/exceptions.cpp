// The replacement derives from std::exception, so handlers and references stay as they are.

#include "rewrites.hpp"

namespace mqport::compiler {
namespace {

bool names_exception(const Tokens& code, std::size_t at) {
    return code.text(at) == "std" && code.text(at + 1) == "::" && code.text(at + 2) == "exception";
}

/// Where the class whose body opens at `bracket` lists std::exception as a base.
std::size_t exception_base(const Tokens& code, std::size_t bracket) {
    for (auto i = bracket - 1; i < code.size() && !is_any(code.text(i), {";", "{", "}", ")"}); --i) {
        if (names_exception(code, i) && is_any(code.text(i + 3), {",", "{"})) return i;
    }
    return nowhere;
}

}  // namespace

bool give_exceptions_text(Source& source) {
    const auto& code = source.code;
    std::set<std::size_t> places;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (!names_exception(code, i) || code.text(i + 3) != "(") continue;
        if (code.text(i - 1) == "throw" && code.text(i + 4) != ")") places.insert(i);
        if (!is_any(code.text(i - 1), {":", ","}) || code.text(i + 4) == ")") continue;
        if (const auto base = exception_base(code, code[i].parent); base != nowhere) places.insert(base);
    }
    // Every initialiser of a base that changes must change with it, also an empty one.
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (names_exception(code, i) && code.text(i + 3) == "(" && is_any(code.text(i - 1), {":", ","}) &&
            places.contains(exception_base(code, code[i].parent)))
            places.insert(i);
    }
    for (const auto place : places) {
        source.replace(code[place], "mqport::crt");
        source.replace(code[place + 2], "ExceptionWithText");
        source.note(code[place].line, "std::exception takes a text");
    }
    return !places.empty();
}

}  // namespace mqport::compiler
