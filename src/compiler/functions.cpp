// Entry points, throw specifications and __try.

#include "rewrites.hpp"

namespace mqport::compiler {
namespace {

/// Whether a `return` inside this brace belongs to a lambda or to a local class.
bool opens_another_function(const Tokens& code, std::size_t brace) {
    if (!opens_statements(code, brace)) return true;
    auto before = brace - 1;
    while (code.is_word(before) || is_any(code.text(before), {"->", "::", "*", "&", "<", ">"})) --before;
    if (code.text(before) == ")") before = code[before].partner - 1;
    return code.text(before) == "]";
}

std::size_t end_of_statement(const Tokens& code, std::size_t i) {
    while (i < code.size() && code.text(i) != ";") i = code.after(i);
    return i;
}

void return_zero_from(Source& source, std::size_t body) {
    const auto& code = source.code;
    for (auto i = body + 1; i < std::min(code[body].partner, code.size()); ++i) {
        if (code.text(i) == "{" && opens_another_function(code, i)) i = code.after(i) - 1;
        if (code.text(i) == "return")
            source.replace(code[end_of_statement(code, i)], code.text(i + 1) == ";" ? " 0;" : ", 0;");
    }
}

bool ends_with_return(const Tokens& code, std::size_t body) {
    auto i = code[body].partner - 2;
    while (i > body && i < code.size() && !is_any(code.text(i), {";", "}"})) --i;
    return code.text(i + 1) == "return";
}

}  // namespace

bool opens_statements(const Tokens& code, std::size_t bracket) {
    if (code.text(bracket) != "{") return false;
    if (is_any(code.text(bracket - 1), {")", "const", "noexcept", "override", "try"})) return true;
    for (auto i = bracket - 1; i < code.size() && !is_any(code.text(i), {";", "{", "}"}); --i) {
        if (is_any(code.text(i), {"class", "struct", "union", "interface", "namespace", "extern"}))
            return false;
    }
    return true;
}

void rewrite_entry_points(Source& source) {
    const auto& code = source.code;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const auto name = code.text(i);
        if (!is_any(name, {"main", "wmain", "_tmain"}) || code.text(i + 1) != "(") continue;
        if (code[i].parent != nowhere && code.text(code[i].parent - 2) != "extern") continue;

        const auto type = is_any(code.text(i - 1),
                                 {"__cdecl", "_cdecl", "CDECL", "WINAPI", "WINAPIV", "__stdcall", "_CRTAPI1"})
                              ? i - 2
                              : i - 1;
        auto body = code.after(i + 1);
        while (body < code.size() && !is_any(code.text(body), {"{", ";"})) body = code.after(body);
        const bool has_body = code.text(body) == "{" && code[body].partner != nowhere;
        const bool is_void = is_any(code.text(type), {"void", "VOID"});
        if (is_void) {
            source.replace(code[type], "int");
            source.note(code[i].line, "void " + std::string{name} + " returns int");
            if (has_body) return_zero_from(source, body);
        } else if (is_any(code.text(type), {"", ";", "}"})) {
            source.replace(code[type + 1], "int " + std::string{code.text(type + 1)});
            source.note(code[i].line, std::string{name} + " without a type returns int");
        }
        if (has_body && name != "main" && !ends_with_return(code, body)) {
            source.replace(code[code[body].partner], "return 0; }");
            source.note(code[code[body].partner].line, std::string{name} + " returns 0 at its end");
        }
    }
}

void drop_annotations(Source& source) {
    const auto& code = source.code;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (!is_any(code.text(i), {"__in", "__out"}) || !is_any(code.text(i - 1), {"(", ","})) continue;
        if (!code.is_word(i + 1) && code.text(i + 1) != "::") continue;
        source.replace(code[i], "");
        source.note(code[i].line, "dropped " + std::string{code.text(i)});
    }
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
