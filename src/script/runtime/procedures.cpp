// Frames, and calls of the script's own procedures.
#include <fmt/core.h>

#include <algorithm>

#include "runtime/interpreter.hpp"
#include "runtime/on_exit.hpp"

namespace mqport::script {

Interpreter::Frame::Frame(const Procedure& called) : procedure{called} {
    variables.reserve(called.symbols.size());
    for (const Symbol& symbol : called.symbols) {
        const VARTYPE type = symbol.type.vartype;
        Value initial = symbol.bounds        ? Value{Array{type, {}}}
                        : type == VT_VARIANT ? symbol.initial
                                             : initial_value(type);
        variables.push_back({&symbol, std::move(initial)});
    }
    for (const Slot slot : called.constants) variables[slot].is_ready = false;
}

void Interpreter::run() {
    host_.events.handle = [this](const std::string& procedure, Actuals given) {
        handle_event(procedure, std::move(given));
    };
    try {
        run_frame(main_);
    } catch (...) {
        // The main frame has ended, so nothing traps it. This only gives the error its place.
        main_.on_error = nullptr;
        trap_current_error();
    }
}

void Interpreter::run_frame(Frame& frame) {
    const Position called_at = at_;
    Frame* const caller = std::exchange(frame_, &frame);
    const OnExit leave{[&] { frame_ = caller; }};
    initialize_variables();
    if (run_block(frame.procedure.body) == Flow::jump) refuse_jump();
    at_ = called_at;
}

/// Const and Dim take effect before the first statement, wherever they stand.
void Interpreter::initialize_variables() {
    for (const Slot slot : frame_->procedure.constants) {
        Variable& constant = frame_->variables[slot];
        constant.value = conform(evaluate(*constant.symbol->initializer), constant.symbol->type);
        constant.is_ready = true;
    }
    for (Variable& variable : frame_->variables) {
        const Symbol& symbol = *variable.symbol;
        if (is_fixed_array(symbol))
            variable.value = Value{Array{symbol.type.vartype, bounds_of(*symbol.bounds)}};
        if (symbol.is_optional && symbol.initializer && variable.value.is_missing())
            variable.value = as_declared(evaluate(*symbol.initializer), symbol);
    }
}

std::vector<Interpreter::Passed> Interpreter::pass(const std::vector<Argument>& arguments) {
    std::vector<Passed> passed;
    passed.reserve(arguments.size());
    for (const auto& [name, value, by_value] : arguments) {
        const auto* reference =
            value && !by_value ? boost::variant2::get_if<Reference>(&value->node) : nullptr;
        Passed& each = passed.emplace_back();
        each.name = name;
        if (reference) {
            at_ = value->at;
            each.target = follow(*reference, reference->steps.size());
        } else {
            each.target.value = value ? evaluate(*value) : Value::missing();
        }
    }
    return passed;
}

void Interpreter::bind_parameters(Frame& callee, std::vector<Passed> arguments) {
    const Procedure& procedure = callee.procedure;
    const std::vector<Slot>& parameters = procedure.parameters;
    if (arguments.size() > parameters.size()) {
        fail(Fault::argument_count, fmt::format("{} takes {} argument(s), not {}.", procedure.name,
                                                parameters.size(), arguments.size()));
    }
    std::vector<Target*> given(parameters.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view name = arguments[i].name;
        const auto has_name = [&](Slot slot) { return is_same_name(procedure.symbols[slot].name, name); };
        const std::size_t position =
            name.empty() ? i : std::ranges::find_if(parameters, has_name) - parameters.begin();
        if (position == parameters.size() || given[position])
            fail(Fault::named_argument, fmt::format("{} has no free parameter '{}'.", procedure.name, name));
        given[position] = &arguments[i].target;
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        Variable& parameter = callee.variables[parameters[i]];
        const Symbol& symbol = *parameter.symbol;
        if (!given[i] && !symbol.is_optional)
            fail(Fault::argument_count,
                 fmt::format("{} needs its argument '{}'.", procedure.name, symbol.name));
        if (!given[i] || given[i]->value.is_missing()) {
            if (symbol.initializer || symbol.type.vartype == VT_VARIANT) parameter.value = Value::missing();
        } else if (given[i]->place.variable && !symbol.is_by_value) {
            parameter.alias = given[i]->place;
            if (symbol.bounds || symbol.type.vartype == VT_VARIANT) continue;
            parameter.alias.seen_as = &symbol.type;
            // A value of the wrong type is the caller's error.
            read({parameter.alias});
        } else {
            parameter.value = as_declared(read(std::move(*given[i])), symbol);
        }
    }
}

Value Interpreter::call(const Procedure& procedure, std::vector<Passed> arguments) {
    Frame frame{procedure};
    bind_parameters(frame, std::move(arguments));
    run_frame(frame);
    return procedure.is_function ? std::move(frame.variables[procedure.result].value) : Value{};
}

void Interpreter::handle_event(const std::string& procedure, Actuals given) {
    const auto found = program_.procedures.find(folded(procedure));
    if (found == program_.procedures.end()) return;
    std::vector<Passed> arguments;
    arguments.reserve(given.values.size());
    for (Value& value : given.values) arguments.push_back({{}, {.value = std::move(value)}});
    call(found->second, std::move(arguments));
}

}  // namespace mqport::script
