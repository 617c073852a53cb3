// Exceptions as Visual C++ has them: std::exception with a text, throw specifications, and __try.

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

// The replacement derives from std::exception, so handlers and references stay as they are.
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

void drop_throw_specifications(Source& source) {
    const auto drop = [&](const Tokens& tokens, std::size_t first, std::size_t last) {
        for (auto i = first; i <= last; ++i) source.replace(tokens[i], "");
        source.note(tokens[first].line, "dropped a throw specification");
    };
    const auto& code = source.code;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code.text(i) != "throw" || code.text(i + 1) != "(" || code.text(i + 2) == ")") continue;
        const bool follows_declarator =
            is_any(code.text(i - 1), {")", "const", "volatile"}) && !opens_statements(code, code[i].parent);
        if (code[i + 1].partner == nowhere || (!follows_declarator && code.text(i + 2) != "...")) continue;
        drop(code, i, code[i + 1].partner);
        const bool is_destructor = code.text(i - 1) == ")" && code.text(code[i - 1].partner - 2) == "~";
        if (is_destructor) source.replace(code[i], "noexcept(false)");
    }
    for (const auto& directive : source.directives) {
        const auto& tokens = directive.tokens;
        for (std::size_t i = 2; tokens.text(0) == "define" && i < tokens.size(); ++i) {
            if (tokens.text(i) == "throw" && tokens.text(i + 2) == "...") drop(tokens, i, i + 3);
        }
    }
}

void refuse_structured_exceptions(Source& source) {
    const auto& code = source.code;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const auto handler = code.after(i + 1);
        if (code.text(i) != "__try" || !is_any(code.text(handler), {"__except", "__finally"})) continue;
        source.replace(
            code[i],
            R"c(_Pragma("GCC error \"__try needs Windows: use try and catch, a destructor or goto\""))c");
        // So that the one error is not followed by others.
        const auto last = code.text(handler) == "__except" ? code.after(handler + 1) - 1 : handler;
        for (auto k = handler; k <= last; ++k) source.replace(code[k], "");
        source.note(code[i].line, "refused __try");
    }
}

}  // namespace mqport::compiler
