#include <fmt/core.h>

#include "builtins/builtins.hpp"
#include "runtime/automation.hpp"
#include "runtime/interpreter.hpp"

namespace mqport::script {

using boost::variant2::get;
using boost::variant2::get_if;

Value Interpreter::evaluate(const Expression& expression) {
    at_ = expression.at;
    if (const auto* literal = get_if<Value>(&expression.node)) return *literal;
    require_stack_space();
    if (const auto* reference = get_if<Reference>(&expression.node))
        return read(follow(*reference, reference->steps.size()));
    if (const auto* chain = get_if<Chain>(&expression.node)) return evaluate_chain(*chain);
    if (const auto* unary = get_if<Unary>(&expression.node)) return unary->apply(evaluate(*unary->operand));
    return create(get<Creation>(expression.node).type);
}

Value Interpreter::evaluate_chain(const Chain& chain) {
    Value result = evaluate(*chain.first);
    bool is_fixed = has_fixed_type(*chain.first);
    for (const auto& [at, op, operand] : chain.links) {
        const Value right = evaluate(*operand);
        at_ = at;
        result = apply(op, result, right, {std::exchange(is_fixed, false), has_fixed_type(*operand)});
    }
    return result;
}

bool Interpreter::has_fixed_type(const Expression& expression) {
    if (const auto* unary = get_if<Unary>(&expression.node)) return has_fixed_type(*unary->operand);
    const auto* reference = get_if<Reference>(&expression.node);
    if (!reference) return get_if<Value>(&expression.node) != nullptr;
    const Slot* slot = get_if<Slot>(&reference->head);
    if (!slot || !reference->steps.empty()) return false;
    const Symbol& symbol = *variable_in(*slot).symbol;
    return symbol.kind == Symbol::Kind::constant || symbol.is_predefined || symbol.type.vartype != VT_VARIANT;
}

Value Interpreter::create(const Type& type) {
    if (const auto own = classes_.find(folded(type.name)); own != classes_.end())
        return instantiate(*own->second);
    if (!type.is_creatable()) fail(Fault::undefined_class, fmt::format("there is no class '{}'.", type.name));
    return type.clsid ? create_instance(*type.clsid) : host_.create_object(std::string{type.progid});
}

Value Interpreter::read(Target target) {
    const Place& place = target.place;
    if (!place.variable) return std::move(target.value);
    if (place.symbol().is_auto_created && !place.variable->value.object())
        assign({place.variable}, create(place.symbol().type));
    return place.read();
}

Interpreter::Target Interpreter::follow(const Reference& reference, std::size_t step_count,
                                        bool is_statement) {
    require_stack_space();
    std::span<const Step> steps{reference.steps.data(), step_count};
    Target target;
    if (const Slot* slot = get_if<Slot>(&reference.head)) {
        target = follow_name(*slot, steps, is_statement);
    } else if (const auto* inner = get_if<ExpressionPtr>(&reference.head)) {
        target.value = evaluate(**inner);
    } else {
        target.value = frame_->with_objects.back();
    }
    for (const Step& step : steps) target = follow_step(std::move(target), step.member, step, reference);
    return target;
}

Interpreter::Target Interpreter::follow_name(Slot slot, std::span<const Step>& steps, bool is_statement) {
    static const std::vector<Argument> no_arguments;
    const Position at = at_;
    Variable& variable = variable_in(slot);
    const Symbol& symbol = *variable.symbol;
    const bool has_arguments = !steps.empty() && steps.front().member.empty();
    // Inside a Function its bare name is the result, and its name with arguments is a call.
    const bool calls_procedure = symbol.kind == Symbol::Kind::procedure ||
                                 (symbol.procedure && (has_arguments || (is_statement && steps.empty())));
    if (calls_procedure || symbol.builtin || symbol.kind == Symbol::Kind::intrinsic) {
        const auto& arguments = has_arguments ? steps.front().arguments : no_arguments;
        steps = steps.subspan(has_arguments ? 1 : 0);
        if (!calls_procedure) {
            Actuals given = actuals_of(arguments);
            at_ = at;
            return {.value = symbol.builtin ? symbol.builtin->call(host_, std::move(given))
                                            : call_intrinsic(symbol, std::move(given))};
        }
        std::vector<Passed> passed = pass(arguments);
        at_ = at;
        return {.value = get_member(symbol, std::move(passed), frame_->scope->me.owner, false)};
    }
    if (symbol.kind == Symbol::Kind::variable)
        return {variable.alias.variable ? variable.alias : Place{&variable}};
    if (symbol.kind == Symbol::Kind::constant && variable.is_ready) return {.value = variable.value};
    refuse_name(symbol);
}

void Interpreter::refuse_name(const Symbol& symbol) {
    if (symbol.kind == Symbol::Kind::left_out) unsupported(symbol.name, remedy_if_left_out(symbol.name));
    fail(Fault::undefined_variable,
         symbol.kind == Symbol::Kind::constant
             ? fmt::format("the constant '{}' is used before its definition.", symbol.name)
             : fmt::format("'{}' is not declared, and Option Explicit is on.", symbol.name));
}

Interpreter::Target Interpreter::follow_step(Target from, const std::wstring& member, const Step& step,
                                             const Reference& reference) {
    if (member.empty() && read(from).array()) {
        // `a()` is the whole array.
        if (step.arguments.empty()) return from;
        const std::size_t offset = offset_in(from, step);
        if (!from.place.variable) return {.value = from.value.array()->get(offset)};
        from.place.offsets.push_back(offset);
        from.place.seen_as = nullptr;
        return from;
    }
    const Value object = read(std::move(from));
    if (!object.object()) refuse_step(object, step, reference);
    Frame* const fields = fields_of(object);
    if (!fields) return {.value = call_member(object, member, step, actuals_of(step.arguments))};
    at_ = step.at;
    Variable& found = member_of(*fields, member);
    if (found.symbol->kind == Symbol::Kind::procedure) {
        std::vector<Passed> passed = pass(step.arguments);
        at_ = step.at;
        return {.value = get_member(*found.symbol, std::move(passed), fields, true)};
    }
    const Target field{Place{&found}, object};
    return step.arguments.empty() ? field : follow_step(field, {}, step, reference);
}

std::size_t Interpreter::offset_in(const Target& array, const Step& step) {
    std::vector<LONG> subscripts;
    for (const Argument& argument : step.arguments) {
        if (!argument.value || !argument.name.empty())
            fail(Fault::subscript, "a subscript cannot be named or left out.");
        subscripts.push_back(to_long(evaluate(*argument.value)));
    }
    at_ = step.at;
    // Read again, since a subscript can call a procedure that changes the variable.
    const Value value = read(array);
    if (!value.array())
        fail(Fault::fixed_array, "the array was replaced while its subscripts were worked out.");
    return value.array()->offset(subscripts);
}

Actuals Interpreter::actuals_of(const std::vector<Argument>& arguments) {
    Actuals given;
    given.values.reserve(arguments.size());
    for (const Argument& argument : arguments) {
        given.values.push_back(argument.value ? evaluate(*argument.value) : Value::missing());
        if (!argument.name.empty()) given.names.push_back(argument.name);
    }
    return given;
}

Value Interpreter::call_member(const Value& object, const std::wstring& member, const Step& step,
                               const Actuals& given) {
    constexpr WORD flags = DISPATCH_METHOD | DISPATCH_PROPERTYGET;
    at_ = step.at;
    if (!step.may_wait || member.empty()) return invoke(object, member, flags, given);
    // Closing a queue is how MSMQ ends a read that waits. This runs on the thread that asks to stop.
    const std::stop_callback cancel{host_.stop, [&object]() noexcept {
                                        try {
                                            invoke(object, L"Close", DISPATCH_METHOD);
                                        } catch (...) {
                                            // Then it is no queue, and is not waiting.
                                        }
                                    }};
    return invoke(object, member, flags, given);
}

void Interpreter::refuse_step(const Value& value, const Step& step, const Reference& reference) const {
    const Slot* slot = get_if<Slot>(&reference.head);
    const Step* previous = &step == reference.steps.data() ? nullptr : &step - 1;
    const Symbol* symbol = slot && !previous ? &frame_->procedure.symbols[*slot] : nullptr;
    if (symbol && !symbol->is_declared && value.is_empty()) refuse_if_visual_basic(symbol->name);
    const std::string subject = symbol ? "'" + symbol->name + "'"
                                : previous && !previous->member.empty()
                                    ? "'" + to_utf8(previous->member) + "'"
                                    : "the value";
    const char* hint =
        symbol && value.is_empty() ? " Nothing has been assigned to it; check its spelling." : "";
    if (step.member.empty() && !value.is_object())
        fail(Fault::type_mismatch,
             fmt::format("{} is {}, not an array, object or procedure.{}", subject, describe(value), hint));
    fail(Fault::object_required,
         fmt::format(
             "{} is {}, so it has no {}.{}", subject, describe(value),
             step.member.empty() ? "default member" : "member " + to_utf8(step.member),
             symbol && !value.is_object() ? " Check its spelling, and that it was assigned with Set." : ""));
}

}  // namespace mqport::script
