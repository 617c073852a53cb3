// The tree walker. statements.cpp, expressions.cpp and procedures.cpp each hold a part.
#pragma once

#include <set>

#include "host/host.hpp"
#include "runtime/variables.hpp"

namespace mqport::script {

class Interpreter {
public:
    /// `source` is for warnings.
    Interpreter(const Program& program, Host& host, std::wstring_view source)
        : program_{program}, host_{host}, source_{source} {}

    /// Throws Error, Quit or Interrupted, or what the console throws.
    void run();

private:
    /// One call of a procedure, or the main script.
    struct Frame {
        explicit Frame(const Procedure& called);

        const Procedure& procedure;
        std::vector<Variable> variables;
        std::vector<Value> with_objects;
        const OnError* on_error = nullptr;
        /// In the handler of an On Error GoTo, which traps no further error.
        bool is_handling = false;
        std::string_view jump_label;
    };

    /// What part of a reference leads to: a place if it has one, or else a value.
    struct Target {
        Place place{};
        Value value{};
    };

    /// An argument of one of the script's own procedures.
    struct Passed {
        std::string_view name;
        Target target;
    };

    // Statements
    Flow run_block(const Block& block, std::size_t first = 0);
    Flow run_statement(const Statement& statement);
    /// Called in a catch block. Puts the error in Err, or throws it on if this frame traps none.
    void trap_current_error();
    Flow run_handler();
    [[noreturn]] void refuse_jump() const;
    bool holds(const Expression& condition, bool wanted = true);
    bool matches(const Select& select, const Value& subject, const Select::Test& test);
    Array::Bounds bounds_of(const std::vector<Bound>& bounds);
    void assign(const Place& place, Value value);
    Place assignable(Slot slot);

    Flow execute(const Call& call);
    Flow execute(const Assignment& assignment);
    Flow execute(const If& choice);
    Flow execute(const Select& select);
    Flow execute(const Loop& loop);
    Flow execute(const For& loop);
    Flow execute(const ForEach& loop);
    Flow execute(const With& with);
    Flow execute(const ReDim& redim);
    Flow execute(const Erase& erase);
    Flow execute(const OnError& on_error);
    Flow execute(const Transfer& transfer);
    static Flow execute(const Label&) { return Flow::next; }
    static Flow execute(const End&) { throw Quit{}; }

    // Expressions
    Value evaluate(const Expression& expression);
    Value evaluate_chain(const Chain& chain);
    bool has_fixed_type(const Expression& expression);
    Value create(const Type& type);
    Variable& variable_in(Slot slot);
    Value read(Target target);
    /// Follows the first `step_count` steps.
    Target follow(const Reference& reference, std::size_t step_count, bool is_statement = false);
    /// Removes the first step from `steps` if it holds the arguments of a call.
    Target follow_name(Slot slot, std::span<const Step>& steps, bool is_statement);
    Target follow_step(Target from, const Step& step, const Reference& reference);
    std::size_t offset_in(const Target& array, const Step& step);
    Actuals actuals_of(const std::vector<Argument>& arguments);
    Value call_member(const Value& object, const Step& step, const Actuals& given);
    [[noreturn]] static void refuse_name(const Symbol& symbol);
    [[noreturn]] void refuse_step(const Value& value, const Step& step, const Reference& reference) const;

    // Procedures
    std::vector<Passed> pass(const std::vector<Argument>& arguments);
    Value call(const Procedure& procedure, std::vector<Passed> arguments);
    void bind_parameters(Frame& callee, std::vector<Passed> arguments);
    void run_frame(Frame& frame);
    void initialize_variables();
    void handle_event(const std::string& procedure, Actuals given);

    const Program& program_;
    Host& host_;
    std::wstring_view source_;
    Frame main_{program_.main};
    Frame* frame_ = &main_;
    /// Where an error raised now happened.
    Position at_;
    std::set<std::pair<int, int>> warned_places_;
};

}  // namespace mqport::script
