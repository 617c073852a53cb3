#include <fmt/core.h>

#include <algorithm>

#include "builtins/builtins.hpp"
#include "runtime/automation.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/on_exit.hpp"

namespace mqport::script {
namespace {

std::optional<std::size_t> find_label(const Block& block, std::string_view name) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        const auto* label = boost::variant2::get_if<Label>(&block[i].node);
        if (label && label->name == name) return i;
    }
    return std::nullopt;
}

/// How a loop ends when its body does not go on to the next turn.
Flow after_loop(Flow flow, Flow own_exit) { return flow == own_exit ? Flow::next : flow; }

}  // namespace

Flow Interpreter::run_block(const Block& block, std::size_t first) {
    require_stack_space();
    host_.throw_if_interrupted();
    for (std::size_t i = first; i < block.size(); ++i) {
        const Flow flow = run_statement(block[i]);
        collect();
        if (flow == Flow::next) continue;
        const auto label = flow == Flow::jump ? find_label(block, frame_->jump_label) : std::nullopt;
        if (!label) return flow;
        i = *label;
    }
    return Flow::next;
}

// Errors

Flow Interpreter::run_statement(const Statement& statement) {
    while (true) {
        host_.throw_if_interrupted();
        try {
            at_ = statement.at;
            if (at_.line > 0) frame_->in_file = at_;
            return boost::variant2::visit([this](const auto& node) { return this->execute(node); },
                                          statement.node);
        } catch (...) {
            trap_current_error();
        }
        if (frame_->on_error->mode == OnError::Mode::resume_next) return Flow::next;
        if (const Flow flow = run_handler(); flow != Flow::resume) return flow;
    }
}

void Interpreter::trap_current_error() {
    Error error;
    try {
        throw;
    } catch (const Error& raised) {
        error = raised;
    } catch (const std::bad_alloc&) {
        error = make_error(Fault::out_of_memory, "the system has no more to give.");
    }
    // The request to stop may be what made a call fail.
    host_.throw_if_interrupted();
    if (error.at.line <= 0) {
        if (error.at.line == 0) error.at = at_;
        executed_line_ = std::max(-error.at.line, 0);
        if (executed_line_ != 0) error.at = frame_->in_file;
    }
    if (!frame_->on_error || frame_->is_handling) throw error;
    // A script that ignores errors would otherwise seem to have worked.
    if (error.is_unsupported) warn(error);
    executed_line_ = 0;
    host_.error = std::move(error);
}

Error Interpreter::with_executed_line(Error error) const {
    if (executed_line_ != 0)
        error.description += fmt::format(" (In line {} of executed text.)", executed_line_);
    return error;
}

void Interpreter::warn(const Error& error) {
    if (warned_places_.insert(error.at).second)
        host_.console.errors(report(with_executed_line(error), "warning", host_.script.name, source_));
}

/// Runs on top of the statement that failed, so that Resume can go back into the middle of a loop.
Flow Interpreter::run_handler() {
    const Block& body = frame_->procedure.body;
    frame_->is_handling = true;
    const Flow flow = run_block(body, *find_label(body, frame_->on_error->label));
    if (flow == Flow::jump) refuse_jump();
    frame_->is_handling = false;
    host_.error = {};
    if (flow == Flow::resume) return flow;
    return flow == Flow::resume_next       ? Flow::next
           : flow == Flow::resume_at_label ? Flow::jump
                                           : Flow::exit_procedure;
}

void Interpreter::refuse_jump() const {
    fail(Fault::syntax, fmt::format("a jump cannot enter the block that '{}:' is in.", frame_->jump_label),
         at_);
}

Flow Interpreter::execute(const OnError& on_error) {
    frame_->on_error = on_error.mode == OnError::Mode::raise ? nullptr : &on_error;
    host_.error = {};
    return Flow::next;
}

Flow Interpreter::execute(const Transfer& transfer) {
    if (transfer.flow >= Flow::resume && !frame_->is_handling)
        fail(Fault::resume_without_error, "put Exit Sub or Exit Function before the handler's label.");
    frame_->jump_label = transfer.label;
    return transfer.flow;
}

/// `Setup: Run` calls Setup, which the parser cannot know when executed text defines or calls it.
Flow Interpreter::execute(const Label& label) {
    const Variable* found = find(*frame_->scope, label.name);
    if (found && found->symbol->kind == Symbol::Kind::procedure)
        get_member(*found->symbol, {}, frame_->scope->me.owner, false);
    return Flow::next;
}

// Calls and assignments

Flow Interpreter::execute(const Call& call) {
    const Reference& callee = call.callee;
    const Target target = follow(callee, callee.steps.size(), true);
    if (!target.place.variable) return Flow::next;
    // A variable by itself calls its object's default member.
    const Step bare{at_, {}, {}};
    const Value object = read(target);
    if (!object.object()) {
        if (object.is_empty()) refuse_if_visual_basic(target.place.symbol().name);
        fail(Fault::type_mismatch,
             fmt::format("'{}' is not a procedure. Check its spelling.", target.place.symbol().name));
    }
    call_member(object, {}, bare, {});
    return Flow::next;
}

Place Interpreter::assignable(Slot slot) {
    Variable& variable = variable_in(slot);
    const Symbol& symbol = *variable.symbol;
    if (symbol.kind == Symbol::Kind::variable)
        return variable.alias.variable ? variable.alias : Place{&variable};
    if (symbol.kind == Symbol::Kind::undefined) refuse_name(symbol);
    fail(Fault::illegal_assignment,
         fmt::format("'{}' is a {}, not a variable.", symbol.name,
                     symbol.kind == Symbol::Kind::constant ? "constant" : "procedure"));
}

void Interpreter::assign(const Place& place, Value value) {
    const Symbol& symbol = place.symbol();
    if (place.is_whole_variable() && is_fixed_array(symbol))
        fail(Fault::fixed_array,
             fmt::format("'{0}' was declared with a size. Declare it as {0}().", symbol.name));
    if (!symbol.has_events) return place.write(std::move(value));
    const Value old = place.read();
    place.write(value);
    host_.events.disconnect(old, symbol.name + '_', place.variable->owner);
    if (value.object()) host_.events.connect(value, symbol.name + '_', place.variable->owner);
}

void Interpreter::store(const Place& place, Value value, bool is_set) {
    if (!is_set && value.is_object()) {
        if (place.symbol().type.vartype == VT_DISPATCH || !value.object())
            fail(value.object() ? Fault::object_required : Fault::object_not_set,
                 fmt::format("use Set to assign {}.", describe(value)));
        value = plain(std::move(value));
    }
    assign(place, std::move(value));
}

void Interpreter::assign_step(Target owner, const std::wstring& member, const Assignment& assignment,
                              Value value) {
    const Step& last = assignment.target.steps.back();
    if (member.empty() && read(owner).array()) {
        // An array that a call gave is a copy, so as on Windows nothing comes of changing it.
        const Target element = follow_step(std::move(owner), member, last, assignment.target);
        if (element.place.variable) store(element.place, std::move(value), assignment.is_set);
        return;
    }
    const Value object = read(std::move(owner));
    if (!object.object()) refuse_step(object, last, assignment.target);
    if (Frame* const fields = fields_of(object)) {
        Variable& found = member_of(*fields, member);
        if (found.symbol->kind == Symbol::Kind::procedure)
            return put_member(*found.symbol, pass(last.arguments), std::move(value), assignment.is_set,
                              fields, true);
        if (last.arguments.empty()) return store({&found}, std::move(value), assignment.is_set);
        return assign_step({Place{&found}, object}, {}, assignment, std::move(value));
    }
    Actuals given = actuals_of(last.arguments);
    given.values.push_back(std::move(value));
    at_ = last.at;
    invoke(object, member, assignment.is_set ? DISPATCH_PROPERTYPUTREF : DISPATCH_PROPERTYPUT, given);
}

Flow Interpreter::execute(const Assignment& assignment) {
    const auto& [reference, expression, is_set] = assignment;
    const Position at = at_;
    Value value = evaluate(*expression);
    at_ = expression->at;
    if (is_set && !value.is_object())
        fail(Fault::object_required, fmt::format("Set cannot assign {}.", describe(value)));
    at_ = at;

    const auto& steps = reference.steps;
    const Slot* slot = boost::variant2::get_if<Slot>(&reference.head);
    const bool is_bare = slot && (steps.empty() || (steps.size() == 1 && steps[0].member.empty()));
    const Symbol* symbol = is_bare ? variable_in(*slot).symbol : nullptr;
    if (symbol && (symbol->letter || symbol->setter)) {
        put_member(*symbol, steps.empty() ? std::vector<Passed>{} : pass(steps[0].arguments),
                   std::move(value), is_set, frame_->scope->me.owner, false);
    } else if (steps.empty()) {
        store(assignable(boost::variant2::get<Slot>(reference.head)), std::move(value), is_set);
    } else {
        assign_step(follow(reference, steps.size() - 1), steps.back().member, assignment, std::move(value));
    }
    return Flow::next;
}

// Arrays

Array::Bounds Interpreter::bounds_of(const std::vector<Bound>& bounds) {
    Array::Bounds result;
    for (const Bound& bound : bounds) {
        const LONG lower = bound.lower ? to_long(evaluate(*bound.lower)) : 0;
        const std::int64_t upper = to_long(evaluate(*bound.upper));
        const std::int64_t count = upper - lower + 1;
        if (count < 0)
            fail(Fault::subscript, fmt::format("an array cannot run from {} to {}.", lower, upper));
        require_array_space(count);
        result.push_back({static_cast<ULONG>(count), lower});
    }
    return result;
}

Flow Interpreter::execute(const ReDim& redim) {
    const Place place = assignable(redim.array);
    Array::Bounds bounds = bounds_of(redim.bounds);
    const Symbol& symbol = place.symbol();
    const bool is_fixed = place.is_whole_variable() && is_fixed_array(symbol);
    if (redim.preserves && !is_fixed && place.read().array()) {
        place.holder().own_array().resize(std::move(bounds));
    } else {
        assign(place, Value{Array{symbol.type.vartype, std::move(bounds)}});
    }
    return Flow::next;
}

Flow Interpreter::execute(const Erase& erase) {
    const Place place = assignable(erase.array);
    const Value value = place.read();
    const Array* array = value.array();
    if (!array) fail(Fault::type_mismatch, fmt::format("Erase needs an array, not {}.", describe(value)));
    const bool keeps_size = place.is_whole_variable() && is_fixed_array(place.symbol());
    place.write(Value{Array{array->element(), keeps_size ? array->bounds() : Array::Bounds{}}});
    return Flow::next;
}

// Choices and loops

/// On Error Resume Next goes on with the statement after a condition that fails, which is inside the block.
bool Interpreter::holds(const Expression& condition, bool wanted) {
    try {
        return is_true(plain(evaluate(condition))) == wanted;
    } catch (const Error&) {
        if (!frame_->on_error || frame_->on_error->mode != OnError::Mode::resume_next) throw;
        trap_current_error();
        return true;
    }
}

Flow Interpreter::execute(const If& choice) {
    for (const auto& [condition, body] : choice.branches) {
        if (!condition || holds(*condition)) return run_block(body);
    }
    return Flow::next;
}

bool Interpreter::matches(const Select& select, const Value& subject, const Select::Test& test) {
    const auto compares = [&](Operator op, const Expression& limit) {
        const Value value = plain(evaluate(limit));
        const Value& text = subject.text() ? subject : value;
        const Value& other = subject.text() ? value : subject;
        FixedTypes fixed{has_fixed_type(*select.subject), has_fixed_type(limit)};
        // A Case of another type is passed over, where = would raise a type mismatch.
        if (text.text() && !is_convertible(text, other.type() == VT_DATE ? VT_DATE : VT_R8) &&
            (other.type() == VT_DATE || (subject.text() ? fixed.right : fixed.left)))
            fixed = {};
        return is_true(apply(op, subject, value, fixed));
    };
    return compares(test.op, *test.value) && (!test.upper || compares(Operator::less_or_equal, *test.upper));
}

Flow Interpreter::execute(const Select& select) {
    const Value subject = plain(evaluate(*select.subject));
    for (const auto& [tests, body] : select.cases) {
        if (tests.empty() ||
            std::ranges::any_of(tests, [&](const auto& test) { return matches(select, subject, test); }))
            return run_block(body);
    }
    return Flow::next;
}

Flow Interpreter::execute(const Loop& loop) {
    while (!loop.condition || loop.tests_last || holds(*loop.condition, !loop.is_until)) {
        if (const Flow flow = run_block(loop.body); flow != Flow::next)
            return loop.is_do ? after_loop(flow, Flow::exit_do) : flow;
        if (loop.tests_last && is_true(plain(evaluate(*loop.condition))) == loop.is_until) break;
    }
    return Flow::next;
}

Flow Interpreter::execute(const For& loop) {
    const Position at = at_;
    const auto number = [this](const Expression& expression) {
        const Value value = plain(evaluate(expression));
        return make_number(number_of(value), numeric_type(value));
    };
    const Place counter = assignable(loop.counter);
    Value next = number(*loop.first);
    const long double last = number_of(number(*loop.last));
    const Value step = loop.step ? number(*loop.step) : Value{SHORT{1}};
    const bool counts_down = number_of(step) < 0;
    for (at_ = at;; next = apply(Operator::add, counter.read(), step)) {
        assign(counter, next);
        if (counts_down ? number_of(next) < last : number_of(next) > last) return Flow::next;
        if (const Flow flow = run_block(loop.body); flow != Flow::next)
            return after_loop(flow, Flow::exit_for);
        at_ = at;
    }
}

Flow Interpreter::execute(const ForEach& loop) {
    const Position at = at_;
    const Place element = assignable(loop.element);
    Elements elements{evaluate(*loop.collection)};
    for (at_ = at; auto next = elements.next(); at_ = at) {
        assign(element, std::move(*next));
        if (const Flow flow = run_block(loop.body); flow != Flow::next)
            return after_loop(flow, Flow::exit_for);
    }
    assign(element, initial_value(element.symbol().type.vartype));
    return Flow::next;
}

Flow Interpreter::execute(const With& with) {
    Value object = evaluate(*with.object);
    if (!object.is_object())
        fail(Fault::object_required, fmt::format("With cannot use {}.", describe(object)));
    frame_->with_objects.push_back(std::move(object));
    const OnExit leave{[this] { frame_->with_objects.pop_back(); }};
    return run_block(with.body);
}

}  // namespace mqport::script
