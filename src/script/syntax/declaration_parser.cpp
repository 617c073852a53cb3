#include "syntax/declaration_parser.hpp"

#include <fmt/core.h>

#include <utility>

namespace mqport::script {

Symbol& DeclarationParser::declare(const Token& name, Symbol::Kind kind) {
    Symbol& symbol = scope_->symbols[scope_->slot_of(name.spelling, name.at)];
    if (std::exchange(symbol.is_declared, true))
        fail(Fault::name_redefined, fmt::format("'{}' is declared already.", name.spelling), name.at);
    symbol.kind = kind;
    symbol.at = name.at;
    return symbol;
}

void DeclarationParser::constant() {
    const Token& name = expect_name();
    Symbol& symbol = declare(name, Symbol::Kind::constant);
    if (accept("As")) symbol.type = type(false);
    expect("=");
    symbol.initializer = constant_expression();
    scope_->constants.push_back(scope_->slot_of(name.spelling, name.at));
}

void DeclarationParser::variable(bool is_private) {
    const bool has_events = peek(1).kind == Token::Kind::name && accept("WithEvents");
    Symbol& symbol = declare(expect_name(), Symbol::Kind::variable);
    symbol.has_events = has_events;
    symbol.is_private = is_private;
    if (accept("(")) symbol.bounds = bounds(true);
    if (!accept("As")) return;
    symbol.is_auto_created = accept("New");
    symbol.type = type(symbol.is_auto_created);
    if (symbol.is_auto_created && symbol.bounds)
        unsupported("An array declared As New", "Set each element to a New object.", symbol.at);
}

std::vector<Bound> DeclarationParser::bounds(bool are_constant) {
    const auto limit = [&] { return are_constant ? constant_expression() : expression(); };
    std::vector<Bound> result;
    while (result.empty() ? !are_constant || !sees(")")
                          : result.size() < most_array_dimensions && accept(",")) {
        Bound bound{nullptr, limit()};
        if (accept("To")) bound.lower = std::exchange(bound.upper, limit());
        result.push_back(std::move(bound));
    }
    expect(")");
    return result;
}

ReDim DeclarationParser::redim(bool preserves) {
    const Slot slot = expect_symbol();
    Symbol& symbol = scope_->symbols[slot];
    symbol.is_redimmed = true;
    expect("(");
    ReDim result{slot, bounds(false), preserves};
    if (accept("As")) {
        symbol.type = type(false);
        if (!symbol.bounds) symbol.bounds.emplace();
    }
    return result;
}

void DeclarationParser::parameter() {
    const bool is_optional = accept("Optional");
    const bool is_by_value = !accept("ByRef") && accept("ByVal");
    const Token& name = expect_name();
    Symbol& symbol = declare(name, Symbol::Kind::variable);
    scope_->parameters.push_back(scope_->slot_of(name.spelling, name.at));
    symbol.is_optional = is_optional;
    symbol.is_by_value = is_by_value;
    if (accept("(")) {
        expect(")");
        symbol.bounds.emplace();
    }
    if (accept("As")) symbol.type = type(false);
    if (is_optional && accept("=")) symbol.initializer = constant_expression();
}

void DeclarationParser::heading(Procedure& procedure, std::string_view kind) {
    const Token& name = expect_name();
    procedure.name = name.spelling;
    procedure.is_function = kind == "function" || kind == "get";
    Symbol& symbol = scope_->symbols[scope_->slot_of(name.spelling, name.at)];
    const Procedure*& place = kind == "let"   ? symbol.letter
                              : kind == "set" ? symbol.setter
                                              : symbol.procedure;
    // Outside a class, as in VBScript, the last procedure of a name is the one that counts.
    if (symbol.kind != Symbol::Kind::procedure || (place && procedure.members))
        declare(name, Symbol::Kind::procedure);
    place = &procedure;

    scope_ = &procedure;
    if (accept("(") && !accept(")")) {
        do parameter();
        while (accept(","));
        expect(")");
    }
    if (&place != &symbol.procedure && procedure.parameters.empty())
        expected("a parameter for the new value");
    if (!procedure.is_function) return;
    Symbol& result = declare(name, Symbol::Kind::variable);
    result.procedure = &procedure;
    if (accept("As")) result.type = type(false);
    procedure.result = procedure.slot_of(name.spelling, name.at);
}

void DeclarationParser::offer_members(Class& definition, const std::string& default_member) {
    for (const Symbol& symbol : definition.members.symbols) {
        if (!symbol.is_declared || symbol.is_private || (symbol.procedure && symbol.procedure->is_private))
            continue;
        definition.offered.push_back({symbol.key, "..."});
        if (symbol.key == default_member) std::swap(definition.offered.front(), definition.offered.back());
    }
    definition.has_default = !default_member.empty();
}

}  // namespace mqport::script
