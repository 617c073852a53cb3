// C++ lets a goto pass a declaration only if that has no initialiser. An object with a constructor is still
// refused once it is split, as it should be: its destructor would run on nothing.

#include <optional>

#include "rewrites.hpp"

namespace mqport::compiler {
namespace {

struct Declarator {
    std::size_t first;
    std::size_t name;
    std::size_t initialiser;  ///< Its `=` or `(`; `end` if it has none.
    std::size_t end;          ///< The comma or semicolon.
};

bool starts_statement(const Tokens& code, std::size_t i) {
    return is_any(code.text(i - 1), {";", "{", "}", ":"});
}

/// The index of the name, if a declarator starts at `i`.
std::optional<std::size_t> declared_name(const Tokens& code, std::size_t i) {
    while (is_any(code.text(i), {"*", "const", "volatile"})) ++i;
    if (code.is_word(i) && is_any(code.text(i + 1), {"=", ",", ";", "[", "("})) return i;
    return {};
}

/// Where the type that starts a statement ends, if the statement declares automatic variables.
std::optional<std::size_t> end_of_type(const Tokens& code, std::size_t i) {
    bool has_type = false;
    int angles = 0;
    for (; i < code.size() && code.text(i) != ";"; ++i) {
        const auto text = code.text(i);
        if (is_any(text, {"return", "else", "do", "goto", "throw", "new", "delete", "case", "using",
                          "typedef", "static", "extern", "auto", "constexpr", "thread_local", "void"}) &&
            (text != "void" || code.text(i + 1) != "*")) {
            break;
        }
        const bool is_qualifier = is_any(text, {"const", "volatile"});
        if (has_type && angles == 0 && !is_qualifier && code.text(i - 1) != "::" && declared_name(code, i))
            return i;
        angles += (text == "<") - (text == ">");
        if (angles == 0 && !code.is_word(i) && !is_any(text, {"::", ">"})) break;
        has_type = has_type || (code.is_word(i) && !is_qualifier);
    }
    return {};
}

std::vector<Declarator> declarators(const Tokens& code, std::size_t i) {
    std::vector<Declarator> all;
    while (const auto name = declared_name(code, i)) {
        auto initialiser = *name + 1;
        while (code.text(initialiser) == "[") initialiser = code.after(initialiser);
        auto end = initialiser;
        while (end < code.size() && code.text(end) != ";" &&
               !(code.text(end) == "," && declared_name(code, end + 1))) {
            end = code.after(end);
        }
        all.push_back({i, *name, initialiser, end});
        if (code.text(end) != ",") break;
        i = end + 1;
    }
    return all;
}

bool is_constant(const Tokens& code, const Declarator& declarator) {
    for (auto i = declarator.initialiser; i < declarator.end; ++i) {
        if (code.text(i) == "sizeof") {
            i = code.after(i + 1) - 1;
        } else if (code.is_word(i) && !is_any(code.text(i), {"_T", "TEXT", "MAX_PATH"})) {
            return false;
        }
    }
    return true;
}

/// The bound that an array's initialiser implies: that of a string, or the number of a list's items.
std::string implied_bound(const Source& source, const Declarator& array) {
    const auto& code = source.code;
    const auto first = array.initialiser + 1;
    if (code.text(first) == "{") {
        std::size_t items = 0;
        for (auto i = first + 1; i + 1 < array.end; i = code.after(i))
            items += i == first + 1 || code.text(i - 1) == ",";
        return std::to_string(items);
    }
    std::string text;
    for (auto i = first; i < array.end; ++i)
        text.append(replace_all(source.spelling(code[i]), "\\\n", "")).append(" ");
    text = replace_all(text, "\n", " ");
    return "sizeof(" + text + ") / sizeof(*(" + text + "))";
}

void split_declaration(Source& source, std::size_t start) {
    const auto& code = source.code;
    const auto type_end = end_of_type(code, start);
    if (!type_end) return;
    const auto all = declarators(code, *type_end);
    const auto is_initialised = [](const Declarator& one) { return one.initialiser != one.end; };
    if (std::none_of(all.begin(), all.end(), is_initialised)) return;
    source.note(code[start].line,
                "a goto may pass the initialisation of " + std::string{code.text(all[0].name)});

    // A constant may be an array's bound, so it must stay one. A goto may pass a static.
    const bool is_pointer = code.text(*type_end) == "*";
    if (code.text(start) == "const" && !is_pointer && all.size() == 1 && is_constant(code, all[0])) {
        source.replace(code[start], "static const");
        return;
    }

    std::string type;
    for (auto i = start; i < *type_end; ++i) {
        if (code.text(i) == "const" && !is_pointer && code.text(*type_end - 1) != ">")
            source.replace(code[i], "");
        type.append(source.spelling(code[i])).append(" ");
    }
    for (const auto& one : all) {
        const std::string name{code.text(one.name)};
        std::string end = ";";
        if (one.name > one.first && code.text(one.name - 1) == "const")
            source.replace(code[one.name - 1], "");
        if (is_initialised(one) && code.text(one.name + 1) == "[") {
            if (code.text(one.name + 2) == "]")
                source.replace(code[one.name + 2], implied_bound(source, one) + ']');
            source.replace(code[one.initialiser], "; { decltype(" + name + ") mqport_initial =");
            end.append(" __builtin_memcpy(")
                .append(name)
                .append(", mqport_initial, sizeof ")
                .append(name)
                .append("); }");
        } else if (is_initialised(one)) {
            source.replace(code[one.initialiser],
                           "; " + name + (code.text(one.initialiser) == "(" ? " = (" : " ="));
        }
        source.replace(code[one.end], code.text(one.end) == "," ? end.append(" ").append(type) : end);
    }
}

/// Whether the macro's expansion may hold the word.
bool expands_to(const Macros& macros, std::string_view macro, std::string_view word) {
    std::set<std::string_view> seen{macro};
    for (std::vector<std::string_view> pending{macro}; !pending.empty();) {
        const auto definition = macros.find(pending.back());
        pending.pop_back();
        if (definition == macros.end()) continue;
        for (const auto& token : definition->second) {
            if (token == word) return true;
            if (seen.insert(token).second) pending.emplace_back(token);
        }
    }
    return false;
}

bool jumps_to(const Tokens& code, std::size_t i, std::string_view label, const Macros& macros) {
    if (code.text(i) == "goto") return code.text(i + 1) == label;
    if (!macros.contains(code.text(i)) || !expands_to(macros, code.text(i), "goto")) return false;
    for (auto k = i + 2; code.text(i + 1) == "(" && k < code.after(i + 1); ++k) {
        if (code.text(k) == label) return true;
    }
    return expands_to(macros, code.text(i), label);
}

}  // namespace

void split_jumped_initialisations(Source& source, const Macros& macros) {
    const auto& code = source.code;
    std::set<std::size_t> passed;
    for (std::size_t label = 0; label < code.size(); ++label) {
        if (!code.is_word(label) || code.text(label + 1) != ":" || !starts_statement(code, label)) continue;
        std::vector<std::size_t> blocks;
        for (auto block = code[label].parent; opens_statements(code, block); block = code[block].parent)
            blocks.push_back(block);
        if (blocks.empty()) continue;

        std::vector<std::size_t> jumps;
        for (auto i = blocks.back(); i < code.after(blocks.back()); ++i) {
            if (jumps_to(code, i, code.text(label), macros)) jumps.push_back(i);
        }
        if (jumps.empty()) continue;
        for (const auto block : blocks) {
            for (auto i = block + 1; i < label; i = code.after(i)) {
                const bool is_passed = jumps.front() < i || jumps.back() > code[block].partner;
                if (is_passed && starts_statement(code, i)) passed.insert(i);
            }
        }
    }
    for (const auto statement : passed) split_declaration(source, statement);
}

}  // namespace mqport::compiler
