// On Windows `long` is LONG and `unsigned long` is DWORD. Making that so in the user's files mends every
// pointer, callback, override and struct at once, where an overload would mend one function, in C++ only.

#include "rewrites.hpp"

namespace mqport::compiler {
namespace {

bool is_specifier(std::string_view word) {
    return is_any(word, {"long", "int", "signed", "unsigned", "double", "const", "volatile"});
}

/// What to write for the `long` at `i`: itself in `long long` and `long double`, and nothing beside an `int`.
std::string_view narrowed(const Tokens& tokens, std::size_t i) {
    auto first = i;
    while (is_specifier(tokens.text(first - 1))) --first;
    std::string_view result = "int";
    for (auto k = first; is_specifier(tokens.text(k)); ++k) {
        if (k != i && is_any(tokens.text(k), {"long", "double"})) return "long";
        if (tokens.text(k) == "int") result = "";
    }
    return result;
}

/// A function's name and parameter types, as they would be once narrowed. `longs` gets what that changes.
std::string signature(const Tokens& code, std::size_t open, std::vector<std::size_t>& longs) {
    auto first = open - 1;
    for (std::size_t back = 2; back <= 4; ++back) {
        if (code.text(open - back) == "operator") first = open - back;
    }
    while (code.text(first - 1) == "::" && code.is_word(first - 2)) first -= 2;
    std::string result = std::to_string(code[open].parent);
    for (auto i = first; i < code[open].partner; ++i) {
        auto text = code.text(i);
        if (text == "long" && narrowed(code, i) != text) {
            longs.push_back(i);
            text = narrowed(code, i);
        }
        const bool follows_type =
            code.is_word(i - 1) ? code.text(i - 1) != "const" : is_any(code.text(i - 1), {"*", "&"});
        const bool is_name = i > open && code.is_word(i) && !is_specifier(code.text(i)) &&
                             !is_any(text, {"char", "short"}) && follows_type;
        if (!is_name && !text.empty()) result.append(" ").append(text);
    }
    return result;
}

/// Where a file has both f(int) and f(long), the second must stay as it is.
std::set<const Token*> longs_that_tell_overloads_apart(const Tokens& code) {
    std::set<std::string> with_int;
    std::multimap<std::string, std::size_t> with_long;
    for (std::size_t i = 1; i < code.size(); ++i) {
        if (code.text(i) != "(" || code[i].partner == nowhere) continue;
        if (code.text(code[i].parent) == "(" || is_any(code.text(i - 1), {"sizeof", "=", ")"})) continue;
        if (opens_statements(code, code[i].parent)) continue;
        std::vector<std::size_t> longs;
        const auto key = signature(code, i, longs);
        if (longs.empty()) with_int.insert(key);
        for (const auto index : longs) with_long.emplace(key, index);
    }
    std::set<const Token*> kept;
    for (const auto& [key, index] : with_long) {
        if (with_int.contains(key)) kept.insert(&code[index]);
    }
    return kept;
}

/// Leaves out #if, where every integer has 64 bits anyway.
template <class Visit>
void visit_code_and_macros(const Source& source, Visit visit) {
    for (std::size_t i = 0; i < source.code.size(); ++i) visit(source.code, i);
    for (const auto& directive : source.directives) {
        if (directive.tokens.text(0) != "define") continue;
        for (std::size_t i = 2; i < directive.tokens.size(); ++i) visit(directive.tokens, i);
    }
}

struct SuffixedNumber {
    std::string digits;
    std::string suffix;  ///< In lower case.
};

/// Empty unless the token is a number with more than digits in it.
SuffixedNumber split_suffix(const Token& token) {
    if (token.kind != Token::Kind::number) return {};
    const auto text = lower_case(token.text);
    const auto end = text.find_first_not_of(text.starts_with("0x") ? "0123456789abcdefx'" : "0123456789'");
    if (end == nowhere) return {};
    return {std::string{token.text.substr(0, end)}, text.substr(end)};
}

}  // namespace

void narrow_long(Source& source) {
    // A library that is kept among the user's files, as Catch2 often is, was written for either size.
    const auto marks_library = [](const Directive& directive) {
        return directive.tokens.text(0) == "pragma" && directive.tokens.text(2) == "system_header";
    };
    if (std::any_of(source.directives.begin(), source.directives.end(), marks_library)) return;

    const auto kept = longs_that_tell_overloads_apart(source.code);
    visit_code_and_macros(source, [&](const Tokens& tokens, std::size_t i) {
        const auto& token = tokens[i];
        const auto [digits, suffix] = split_suffix(token);
        // The 3L of 1e-3L is a token of its own here.
        const bool is_exponent = tokens[i - 2].kind == Token::Kind::number &&
                                 is_any(tokens.text(i - 1), {"+", "-"}) &&
                                 lower_case(tokens.text(i - 2)).ends_with('e') &&
                                 !lower_case(tokens.text(i - 2)).starts_with("0x");
        if (kept.contains(&token)) return;
        if (token.text == "long" && narrowed(tokens, i) != "long") {
            source.replace(token, std::string{narrowed(tokens, i)});
        } else if (is_any(token.text, {"LONG_MAX", "LONG_MIN", "ULONG_MAX"})) {
            source.replace(token, replace_all(token.text, "LONG", "INT"));
        } else if (is_any(suffix, {"l", "ul", "lu"}) && !is_exponent) {
            source.replace(token, suffix == "l" ? digits : digits + 'U');
        } else {
            return;
        }
        source.note(token.line, "long has 32 bits");
    });
}

void rewrite_sized_suffixes(Source& source) {
    const auto rewrite = [&](const Tokens& tokens) {
        for (const auto& token : tokens.all) {
            auto [digits, suffix] = split_suffix(token);
            if (!is_any(suffix, {"i8", "i16", "i32", "i64", "ui8", "ui16", "ui32", "ui64"})) continue;
            source.replace(
                token, digits.append(suffix[0] == 'u' ? "U" : "").append(suffix.ends_with("64") ? "LL" : ""));
            source.note(token.line, "gave the suffix " + suffix + " its standard spelling");
        }
    };
    rewrite(source.code);
    for (const auto& directive : source.directives) {
        if (is_any(directive.tokens.text(0), {"define", "if", "elif"})) rewrite(directive.tokens);
    }
}

}  // namespace mqport::compiler
