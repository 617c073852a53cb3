// main and wmain, which Visual C++ lets return nothing.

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

}  // namespace mqport::compiler
