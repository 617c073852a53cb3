#include <fmt/core.h>

#include "builtins/builtins.hpp"
#include "syntax/parser.hpp"

namespace mqport::script {
namespace {

/// Binds a name that no Dim or Const in reach declares, if it is a procedure or is predefined.
bool bind_known(Symbol& symbol, const std::string& key, const Program& program) {
    if (const auto found = program.procedures.find(key); found != program.procedures.end()) {
        symbol.kind = Symbol::Kind::procedure;
        symbol.procedure = &found->second;
    } else if (symbol.is_redimmed) {
        return false;
    } else if (const Builtin* builtin = find_builtin(key)) {
        symbol.kind = Symbol::Kind::builtin;
        symbol.builtin = builtin;
    } else if (remedy_if_left_out(key)) {
        symbol.kind = Symbol::Kind::left_out;
    } else if (const auto constant = find_language_constant(key)) {
        symbol.kind = Symbol::Kind::constant;
        symbol.initial = *constant;
    } else if (const auto predefined = find_msmq_constant(key)) {
        symbol.kind = Symbol::Kind::variable;
        symbol.is_predefined = true;
        symbol.initial = *predefined;
    }
    return symbol.kind != Symbol::Kind::unbound;
}

void bind_own(Symbol& symbol, const std::string& key, const Program& program) {
    if (symbol.kind != Symbol::Kind::unbound || bind_known(symbol, key, program)) return;
    symbol.kind =
        program.is_explicit && !symbol.is_redimmed ? Symbol::Kind::undefined : Symbol::Kind::variable;
}

void require_constant(const Symbol& use, const Symbol& definition) {
    if (!use.needed_as_constant || definition.kind == Symbol::Kind::constant || definition.is_predefined)
        return;
    fail(Fault::syntax,
         fmt::format(
             "'{}' is not a constant. Use a variable for a value, or ReDim for a size, that is worked out.",
             use.name),
         *use.needed_as_constant);
}

void bind_in_procedure(Symbol& symbol, Program& program) {
    const std::string key = folded(symbol.name);
    Procedure& main = program.main;
    if (symbol.kind == Symbol::Kind::unbound && (main.slots.contains(key) || find_msmq_constant(key))) {
        const Slot slot = main.slot_of(symbol.name, symbol.at);
        Symbol& outer = main.symbols[slot];
        bind_own(outer, key, program);
        if (outer.kind == Symbol::Kind::variable || outer.kind == Symbol::Kind::constant) {
            symbol.kind = Symbol::Kind::global;
            symbol.global = slot;
            require_constant(symbol, outer);
            return;
        }
    }
    bind_own(symbol, key, program);
    require_constant(symbol, symbol);
}

}  // namespace

Slot Procedure::slot_of(const std::string& spelling, Position at) {
    const auto [found, is_new] = slots.try_emplace(folded(spelling), symbols.size());
    if (is_new) symbols.push_back({spelling, at});
    return found->second;
}

void bind_names(Program& program) {
    for (Symbol& symbol : program.main.symbols) {
        const std::string key = folded(symbol.name);
        if (symbol.is_declared && program.procedures.contains(key))
            fail(Fault::name_redefined, fmt::format("'{}' is also a procedure.", symbol.name), symbol.at);
        bind_own(symbol, key, program);
        require_constant(symbol, symbol);
    }
    for (auto& [key, procedure] : program.procedures) {
        for (Symbol& symbol : procedure.symbols) bind_in_procedure(symbol, program);
    }
}

}  // namespace mqport::script
