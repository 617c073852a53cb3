// What a name means where it is used, and the functions that run text or look a name up.
#include <fmt/core.h>

#include <utility>

#include "runtime/interpreter.hpp"
#include "runtime/on_exit.hpp"
#include "syntax/parser.hpp"

namespace mqport::script {

Variable& Interpreter::variable_in(Slot slot) {
    Variable& own = frame_->variables[slot];
    if (own.generation != generation_) {
        const bool is_local = own.symbol->is_declared && frame_->scope == frame_ && frame_->added.empty();
        Variable* const found = is_local ? nullptr : find(*frame_->scope, own.symbol->key);
        own.meant = found ? found : &own;
        own.generation = generation_;
    }
    return *own.meant;
}

Variable* Interpreter::find(Frame& scope, const std::string& key) {
    const auto is_declared = [](const Variable* each) { return each && each->symbol->is_declared; };
    const auto is_variable = [](const Variable* each) {
        return each && each->symbol->kind == Symbol::Kind::variable;
    };
    Variable* const local = scope.find(key);
    if (is_declared(local)) return local;
    if (Frame* const fields = scope.me.owner) {
        if (key == "me") return &scope.me;
        if (Variable* const member = fields->find(key); is_declared(member)) return member;
    }
    Variable* const global = main_.find(key);
    if (is_declared(global) || is_variable(global)) return global;
    return is_variable(local) ? local : nullptr;
}

Value Interpreter::call_intrinsic(const Symbol& symbol, Actuals given) {
    const Signature signature{symbol.name, "Text"};
    const Arguments arguments{signature, std::move(given)};
    if (symbol.key == "getref") return reference_to(arguments.utf8(0));
    const Text given_text = arguments.text(0);
    if (given_text.view().size() > most_script_bytes)
        fail(Fault::out_of_memory,
             fmt::format("{} takes at most {} characters.", symbol.name, most_script_bytes));
    std::wstring text{given_text.view()};
    end_lines_with_lf(text);
    if (symbol.key == "eval") return evaluate_text(text);
    execute_text(std::move(text), symbol.key == "execute" ? *frame_->scope : main_);
    return {};
}

Value Interpreter::evaluate_text(std::wstring_view text) {
    if (text.find_first_not_of(L" \t\n") == text.npos) return {};
    const auto program = parse(text, Source::expression, program_.is_explicit);
    Frame frame{program->main};
    frame.scope = frame_->scope;
    frame.in_file = frame_->in_file;
    const OnExit leave{[this, at = at_, caller = std::exchange(frame_, &frame)] {
        frame_ = caller;
        at_ = at;
    }};
    return evaluate(*program->main.symbols[program->main.result].initializer);
}

void Interpreter::execute_text(std::wstring text, Frame& scope) {
    auto parsed = parse(text, Source::statements);
    // An instance, or what GetRef gives, can outlive the scope.
    const bool defines_code = !parsed->procedures.empty() || !parsed->classes.empty();
    auto& programs = (defines_code ? main_ : scope).programs;
    const auto [kept, is_new] = programs.try_emplace(std::move(text), std::move(parsed));
    const Program& program = *kept->second;
    add_classes(program);
    if (!add_names(program, scope) && !defines_code && is_new)
        parsed = std::move(programs.extract(kept).mapped());
    Frame frame{program.main};
    frame.scope = &scope;
    run_frame(frame);
}

bool Interpreter::add_names(const Program& program, Frame& scope) {
    const std::size_t before = generation_;
    for (const Symbol& symbol : program.main.symbols) {
        if (!symbol.is_declared && (symbol.kind != Symbol::Kind::variable || find(scope, symbol.key)))
            continue;
        if (const Variable* old = symbol.is_declared ? scope.find(symbol.key) : nullptr) {
            const Symbol& earlier = *old->symbol;
            if (earlier.is_declared && earlier.kind == Symbol::Kind::constant && &earlier != &symbol)
                fail(Fault::name_redefined, fmt::format("'{}' is a constant already.", symbol.name));
            // A second Dim leaves a variable as it is.
            if (symbol.kind == Symbol::Kind::variable && earlier.kind == symbol.kind && !symbol.bounds &&
                symbol.type.vartype == VT_VARIANT && (earlier.is_declared || &scope == &main_))
                continue;
        }
        scope.added.insert_or_assign(symbol.key, initial_variable(symbol));
        ++generation_;
    }
    return generation_ != before;
}

Value Interpreter::reference_to(const std::string& name) {
    const Variable* found = main_.find(folded(name));
    const Procedure* procedure = found ? found->symbol->procedure : nullptr;
    if (!procedure)
        fail(Fault::invalid_argument,
             fmt::format("GetRef finds no Sub or Function {}.", quote(from_utf8(name))));
    const auto [entry, is_new] = reference_classes_.try_emplace(procedure);
    Class& definition = entry->second;
    if (is_new) {
        Symbol& member = definition.members.symbols[definition.members.slot_of({}, {})];
        member.kind = Symbol::Kind::procedure;
        member.is_declared = true;
        member.procedure = procedure;
        definition.members.name = "Object";
        definition.offered = {{member.key, "..."}};
        definition.has_default = true;
    }
    return instantiate(definition);
}

}  // namespace mqport::script
