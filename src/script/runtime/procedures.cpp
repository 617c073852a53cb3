// Frames, and calls of the script's own procedures.
#include <fmt/core.h>

#include <algorithm>

#include "runtime/instance.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/on_exit.hpp"

namespace mqport::script {

void Interpreter::run() {
    host_.events.handle = [this](const std::string& procedure, Actuals given, Frame* fields) {
        handle_event(procedure, std::move(given), fields);
    };
    add_classes(program_);
    try {
        run_frame(main_);
    } catch (...) {
        // The main frame has ended, so nothing traps it. This only gives the error its place.
        main_.on_error = nullptr;
        try {
            trap_current_error();
        } catch (const Error& error) {
            throw with_executed_line(error);
        }
    }
}

void Interpreter::run_frame(Frame& frame) {
    const Position called_at = at_;
    frame.in_file = frame_->in_file;
    Frame* const caller = std::exchange(frame_, &frame);
    const OnExit leave{[&] { frame_ = caller; }};
    initialize_variables();
    if (run_block(frame.procedure.body) == Flow::jump) refuse_jump();
    at_ = called_at;
}

/// Const and Dim take effect before the first statement, wherever they stand.
void Interpreter::initialize_variables() {
    for (const Slot slot : frame_->procedure.constants) {
        Variable& constant = variable_in(slot);
        constant.value = conform(evaluate(*constant.symbol->initializer), constant.symbol->type);
        constant.is_ready = true;
    }
    for (Slot slot = 0; slot < frame_->variables.size(); ++slot) {
        Variable& variable = frame_->variables[slot];
        const Symbol& symbol = *variable.symbol;
        if (is_fixed_array(symbol))
            variable_in(slot).value = Value{Array{symbol.type.vartype, bounds_of(*symbol.bounds)}};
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
            // Another object's field is passed by value.
            if (each.target.value.object()) each.target.value = read(std::exchange(each.target, {}));
        } else {
            each.target.value = value ? evaluate(*value) : Value::missing();
        }
    }
    return passed;
}

std::vector<Interpreter::Passed> Interpreter::pass(std::vector<Value> values) {
    std::vector<Passed> passed;
    passed.reserve(values.size());
    for (Value& value : values) passed.push_back({{}, {.value = std::move(value)}});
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

Value Interpreter::call(const Procedure& procedure, std::vector<Passed> arguments, Frame* fields) {
    static const Symbol me{"Me", "me", {}, Symbol::Kind::constant};
    Value result;
    {
        Frame frame{procedure};
        if (procedure.members)
            frame.me = {.symbol = &me,
                        .value = Value{ComPtr<IDispatch>{fields->instance->identity()}},
                        .owner = fields};
        bind_parameters(frame, std::move(arguments));
        run_frame(frame);
        if (procedure.is_function) result = std::move(frame.variables[procedure.result].value);
    }
    collect();
    return result;
}

void Interpreter::handle_event(const std::string& procedure, Actuals given, Frame* fields) {
    const Variable* found = (fields ? *fields : main_).find(folded(procedure));
    if (found && found->symbol->procedure && (!fields || fields->instance))
        call(*found->symbol->procedure, pass(std::move(given.values)), fields);
}

}  // namespace mqport::script
