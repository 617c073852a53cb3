// Instances of the script's classes: their members, and how they begin and end.
#include <fmt/core.h>

#include "runtime/instance.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/on_exit.hpp"

namespace mqport::script {

Instance::Instance(Interpreter& interpreter, std::list<Frame>::iterator fields)
    : HostObject{{fields->procedure.name, fields->definition->has_default}},
      interpreter_{&interpreter},
      fields_{fields} {
    fields->instance = this;
}

Instance::~Instance() {
    if (!interpreter_) return;
    fields_->instance = nullptr;
    interpreter_->released_.splice(interpreter_->released_.end(), interpreter_->living_, fields_);
}

const Signature* Instance::signature(std::size_t member) const noexcept {
    return interpreter_ && member < fields_->definition->offered.size()
               ? &fields_->definition->offered[member]
               : nullptr;
}

Variable& Instance::offered(std::size_t member) const {
    return Interpreter::member_of(*fields_, from_utf8(fields_->definition->offered[member].name));
}

Value Instance::call(std::size_t member, Args arguments) {
    Variable& found = offered(member);
    if (found.symbol->kind != Symbol::Kind::procedure && arguments.all().empty())
        return interpreter_->read({Place{&found}});
    return interpreter_->get_member(*found.symbol, Interpreter::pass(arguments.all()), &*fields_, true);
}

bool Instance::assign(std::size_t member, Args arguments, const Value& value) {
    Variable& found = offered(member);
    if (found.symbol->kind != Symbol::Kind::procedure && arguments.all().empty()) {
        interpreter_->assign({&found}, value);
    } else {
        interpreter_->put_member(*found.symbol, Interpreter::pass(arguments.all()), value, value.is_object(),
                                 &*fields_, true);
    }
    return true;
}

// Members

Frame* Interpreter::fields_of(const Value& object) {
    const auto instance = implementation_of<Instance>(object.object());
    return instance ? &instance->fields() : nullptr;
}

Variable& Interpreter::member_of(Frame& fields, const std::wstring& name) {
    const std::string& owner = fields.procedure.name;
    if (name.empty() && !fields.definition->has_default)
        fail(Fault::no_member,
             fmt::format("the {} has no default member. To assign an object, use Set.", owner));
    Variable* found =
        fields.find(name.empty() ? std::string{fields.definition->offered[0].name} : folded(to_utf8(name)));
    if (!found || !found->symbol->is_declared)
        fail(Fault::no_member, fmt::format("{}.{} does not exist.", owner, to_utf8(name)));
    if (found->symbol->is_private || found->symbol->kind == Symbol::Kind::constant)
        fail(Fault::no_member, fmt::format("{}.{} is private.", owner, to_utf8(name)));
    return *found;
}

namespace {

const Procedure& usable(const Procedure* procedure, const Symbol& member, std::string_view kind,
                        bool is_outside) {
    if (!procedure) fail(Fault::argument_count, fmt::format("'{}' has no Property {}.", member.name, kind));
    if (is_outside && procedure->is_private && procedure->members)
        fail(Fault::no_member, fmt::format("'{}' is private.", member.name));
    return *procedure;
}

}  // namespace

Value Interpreter::get_member(const Symbol& member, std::vector<Passed> arguments, Frame* fields,
                              bool is_outside) {
    return call(usable(member.procedure, member, "Get", is_outside), std::move(arguments), fields);
}

void Interpreter::put_member(const Symbol& member, std::vector<Passed> arguments, Value value, bool is_set,
                             Frame* fields, bool is_outside) {
    const Procedure& procedure =
        usable(is_set ? member.setter : member.letter, member, is_set ? "Set" : "Let", is_outside);
    // By name, since Optional parameters may come before it.
    arguments.push_back({procedure.symbols[procedure.parameters.back()].name, {.value = std::move(value)}});
    call(procedure, std::move(arguments), fields);
}

// Creating and ending instances

void Interpreter::add_classes(const Program& program) {
    for (const auto& [key, definition] : program.classes) {
        if (classes_.try_emplace(key, &definition).first->second != &definition)
            fail(Fault::name_redefined,
                 fmt::format("there is a class '{}' already.", definition.members.name));
    }
}

Value Interpreter::instantiate(const Class& definition) {
    const auto fields = living_.emplace(living_.end(), definition.members);
    fields->definition = &definition;
    for (Variable& field : fields->variables) field.owner = &*fields;
    Value object = make_object<Instance>(*this, fields);
    run_frame(*fields);
    handle_event("Class_Initialize", {}, &*fields);
    fields->needs_termination = definition.members.slots.contains("class_terminate");
    return object;
}

/// No statement of the script called it, so none can trap its error.
void Interpreter::terminate(Frame& fields) {
    fields.needs_termination = false;
    try {
        handle_event("Class_Terminate", {}, &fields);
    } catch (const Error& error) {
        warn(error);
        executed_line_ = 0;
    }
}

void Interpreter::collect() {
    // Deeper than this, what a Class_Terminate releases waits until it returns.
    constexpr int most_depth = 16;
    if (released_.empty() || collecting_depth_ == most_depth) return;
    std::list<Frame> waiting;
    ++collecting_depth_;
    const OnExit leave{[&] {
        --collecting_depth_;
        released_.splice(released_.end(), waiting);
    }};
    while (!released_.empty() || !waiting.empty()) {
        waiting.splice(waiting.begin(), released_);
        const auto fields = waiting.begin();
        if (fields->needs_termination) {
            living_.splice(living_.end(), waiting, fields);
            const Value me = make_object<Instance>(*this, fields);
            terminate(*fields);
        } else {
            for (const Variable& field : fields->variables) {
                if (field.symbol->has_events)
                    host_.events.disconnect(field.value, field.symbol->name + '_', &*fields);
            }
            waiting.pop_front();
        }
    }
}

void Interpreter::finish() {
    collect();
    // One at a time, so that an instance ends before those that it holds.
    for (Variable& global : main_.variables) {
        if (const Frame* fields = fields_of(global.value); fields && fields->needs_termination)
            global.value = Value::nothing();
        collect();
    }
    std::vector<Value> left;
    for (const Frame& fields : living_) {
        if (fields.instance) left.emplace_back(ComPtr<IDispatch>{fields.instance->identity()});
    }
    for (const Value& each : left) {
        if (Frame* fields = fields_of(each); fields && fields->needs_termination) terminate(*fields);
    }
}

/// Destroying every instance's fields also breaks their cycles.
Interpreter::~Interpreter() {
    for (const Frame& fields : living_) {
        if (fields.instance) fields.instance->abandon();
    }
    living_.clear();
    released_.clear();
}

}  // namespace mqport::script
