#include <fmt/core.h>

#include <algorithm>

#include "builtins/builtins.hpp"
#include "runtime/constants.hpp"
#include "syntax/parser.hpp"

namespace mqport::script {
namespace {

// The only predefined names that a script cannot take by assigning to them. Never add one: a script may
// already have a variable of that name.
constexpr std::string_view reserved_names =
    " abs array asc ascb ascw atn cbool cbyte ccur cdate cdbl chr chrw cint clng cos createobject csng"
    " cstr date dateadd datediff datepart dateserial datevalue day err exp filter fix formatcurrency"
    " formatdatetime formatnumber formatpercent hex hour inputbox instr instrrev int isarray isdate"
    " isempty ismissing isnull isnumeric isobject join lbound lcase left leftb len lenb log ltrim mid midb"
    " minute month monthname msgbox now oct randomize replace rgb right rightb rnd round rtrim second sgn"
    " sin space split sqr stop strcomp string strreverse tan time timer timeserial timevalue trim typename"
    " ubound ucase vartype vbabort vbabortretryignore vbapplicationmodal vbarray vbbinarycompare vbboolean"
    " vbbyte vbcancel vbcr vbcritical vbcrlf vbcurrency vbdataobject vbdate vbdecimal vbdefaultbutton1"
    " vbdefaultbutton2 vbdefaultbutton3 vbdefaultbutton4 vbdouble vbempty vberror vbexclamation vbfalse"
    " vbfirstfourdays vbfirstfullweek vbfirstjan1 vbformfeed vbfriday vbgeneraldate vbignore vbinformation"
    " vbinteger vblf vblong vblongdate vblongtime vbmonday vbnewline vbno vbnull vbnullchar vbnullstring"
    " vbobject vbobjecterror vbok vbokcancel vbokonly vbquestion vbretry vbretrycancel vbsaturday"
    " vbshortdate vbshorttime vbsingle vbstring vbsunday vbsystemmodal vbtab vbtextcompare vbthursday"
    " vbtrue vbtuesday vbusedefault vbusesystem vbusesystemdayofweek vbvariant vbverticaltab vbwednesday"
    " vbyes vbyesno vbyesnocancel weekday weekdayname wscript wsh year ";

/// A name counts as assigned if it is passed to a ByRef parameter that is.
void spread_assignments(const std::vector<Procedure*>& scopes) {
    std::unordered_map<std::string, std::vector<Symbol*>> arguments;
    std::unordered_map<const Symbol*, std::vector<std::string>> parameter_keys;
    std::vector<const Symbol*> assigned;
    for (Procedure* scope : scopes) {
        for (const auto& [key, slot] : scope->passed) arguments[key].push_back(&scope->symbols[slot]);
        for (std::size_t i = 0; i < scope->parameters.size(); ++i) {
            const Symbol& parameter = scope->symbols[scope->parameters[i]];
            if (parameter.is_by_value) continue;
            parameter_keys[&parameter] = {parameter_key(scope->name, std::to_string(i)),
                                          parameter_key(scope->name, parameter.key)};
            if (parameter.is_assigned || parameter.is_redimmed) assigned.push_back(&parameter);
        }
    }
    for (std::size_t i = 0; i < assigned.size(); ++i) {
        for (const std::string& key : parameter_keys[assigned[i]]) {
            for (Symbol* argument : std::exchange(arguments[key], {})) {
                if (!std::exchange(argument->is_assigned, true)) assigned.push_back(argument);
            }
        }
    }
}

/// A script that never uses the name as an object means a variable by it, even if that stays Empty.
void take_unless_object(const std::vector<Procedure*>& scopes, const std::string& key) {
    std::vector<Symbol*> uses;
    for (Procedure* scope : scopes) {
        if (const auto found = scope->slots.find(key); found != scope->slots.end())
            uses.push_back(&scope->symbols[found->second]);
    }
    const auto means_host = [](const Symbol* use) {
        return use->is_object && !use->is_declared && !use->is_assigned;
    };
    if (std::ranges::any_of(uses, means_host)) return;
    for (Symbol* use : uses) use->is_assigned = true;
}

/// Whether the script uses a name that may be predefined as a variable of its own.
bool is_taken(const Symbol& symbol, const Builtin* builtin, bool is_intrinsic) {
    const std::string_view parameters = builtin ? builtin->signature.parameters : "";
    const bool needs_arguments =
        is_intrinsic || (!parameters.empty() && !parameters.substr(0, parameters.find(' ')).ends_with('?'));
    return (symbol.is_assigned || (symbol.stands_alone && needs_arguments)) &&
           reserved_names.find(' ' + symbol.key + ' ') == std::string_view::npos;
}

void bind_predefined(Symbol& symbol) {
    const bool is_intrinsic = position_in("Eval Execute ExecuteGlobal GetRef", symbol.key).has_value();
    const Builtin* builtin = find_builtin(symbol.key);
    if (const auto predefined = find_msmq_constant(symbol.key)) {
        symbol.kind = Symbol::Kind::variable;
        symbol.is_predefined = true;
        symbol.initial = *predefined;
    } else if (is_taken(symbol, builtin, is_intrinsic)) {
        return;
    } else if (is_intrinsic) {
        symbol.kind = Symbol::Kind::intrinsic;
    } else if (builtin) {
        symbol.kind = Symbol::Kind::builtin;
        symbol.builtin = builtin;
    } else if (remedy_if_left_out(symbol.key)) {
        symbol.kind = Symbol::Kind::left_out;
    } else if (const auto constant = find_language_constant(symbol.key)) {
        symbol.kind = Symbol::Kind::constant;
        symbol.initial = *constant;
    }
}

const Symbol* declared_in(const Procedure& scope, const std::string& key) {
    const auto found = scope.slots.find(key);
    return found != scope.slots.end() && scope.symbols[found->second].is_declared
               ? &scope.symbols[found->second]
               : nullptr;
}

void bind(Symbol& symbol, const Program& program) {
    if (symbol.is_declared) return;
    if (const Symbol* outer = declared_in(program.main, symbol.key); outer && outer->procedure) {
        symbol.kind = Symbol::Kind::procedure;
        symbol.procedure = outer->procedure;
    } else if (!symbol.is_redimmed) {
        bind_predefined(symbol);
    }
    if (symbol.kind != Symbol::Kind::unbound) return;
    symbol.kind =
        program.is_explicit && !symbol.is_redimmed ? Symbol::Kind::undefined : Symbol::Kind::variable;
}

void require_constant(const Symbol& use, const Procedure& main) {
    if (!use.needed_as_constant) return;
    const Symbol* outer = use.is_declared ? nullptr : declared_in(main, use.key);
    const Symbol& definition = outer ? *outer : use;
    if (definition.kind == Symbol::Kind::constant || definition.is_predefined) return;
    fail_syntax(
        Fault::expected_constant,
        fmt::format(
            "'{}' is not a constant. Use a variable for a value, or ReDim for a size, that is worked out.",
            use.name),
        *use.needed_as_constant);
}

}  // namespace

Slot Procedure::slot_of(const std::string& spelling, Position at) {
    const auto [found, is_new] = slots.try_emplace(folded(spelling), symbols.size());
    if (is_new) symbols.push_back({spelling, found->first, at});
    return found->second;
}

void bind_names(Program& program, Source kind) {
    Procedure& main = program.main;
    std::vector<Procedure*> scopes;
    scopes.reserve(program.procedures.size() + program.classes.size() + 1);
    for (Procedure& procedure : program.procedures) scopes.push_back(&procedure);
    for (auto& [key, definition] : program.classes) scopes.push_back(&definition.members);
    // Last, since the others tell it which of its names they assign.
    scopes.push_back(&main);
    spread_assignments(scopes);
    if (kind == Source::file && !program.is_explicit) {
        for (const char* key : {"server", "response"}) take_unless_object(scopes, key);
    }

    // A constant may also come from code that is not here yet.
    const bool sees_all_constants =
        kind == Source::file && !main.slots.contains("execute") && !main.slots.contains("executeglobal");
    for (Procedure* scope : scopes) {
        for (Symbol& symbol : scope->symbols) {
            bind(symbol, program);
            if (scope->members && declared_in(*scope->members, symbol.key)) continue;
            if (sees_all_constants) require_constant(symbol, main);
            if (scope != &main && !symbol.is_declared &&
                (symbol.is_predefined || main.slots.contains(symbol.key)))
                main.symbols[main.slot_of(symbol.name, symbol.at)].is_assigned |= symbol.is_assigned;
        }
    }
}

}  // namespace mqport::script
