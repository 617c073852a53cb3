// The tree walker. Each group of its functions is in the file of that name.
#pragma once

#include <list>
#include <set>

#include "host/host.hpp"
#include "runtime/variables.hpp"

namespace mqport::script {

class Interpreter {
public:
    /// `source` is for warnings.
    Interpreter(const Program& program, Host& host, std::wstring_view source)
        : program_{program}, host_{host}, source_{source} {}
    Interpreter(const Interpreter&) = delete;
    ~Interpreter();

    /// Throws Error, Quit or Interrupted, or what the console throws.
    void run();
    /// Runs Class_Terminate for the instances that are left. Throws as run() does.
    void finish();

private:
    friend class Instance;

    /// What part of a reference leads to: a place if it has one, or else a value. With the place of a field,
    /// the value is the instance, which keeps it alive.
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
    Error with_executed_line(Error error) const;
    void warn(const Error& error);
    Flow run_handler();
    [[noreturn]] void refuse_jump() const;
    bool holds(const Expression& condition, bool wanted = true);
    bool matches(const Select& select, const Value& subject, const Select::Test& test);
    Array::Bounds bounds_of(const std::vector<Bound>& bounds);
    void assign(const Place& place, Value value);
    Place assignable(Slot slot);
    void store(const Place& place, Value value, bool is_set);
    /// `member` is the step's, or empty to use only its arguments.
    void assign_step(Target owner, const std::wstring& member, const Assignment& assignment, Value value);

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
    Flow execute(const Label& label);
    static Flow execute(const End&) { throw Quit{}; }

    // Expressions
    Value evaluate(const Expression& expression);
    Value evaluate_chain(const Chain& chain);
    bool has_fixed_type(const Expression& expression);
    Value create(const Type& type);
    Value read(Target target);
    /// Follows the first `step_count` steps.
    Target follow(const Reference& reference, std::size_t step_count, bool is_statement = false);
    /// Removes the first step from `steps` if it holds the arguments of a call.
    Target follow_name(Slot slot, std::span<const Step>& steps, bool is_statement);
    Target follow_step(Target from, const std::wstring& member, const Step& step, const Reference& reference);
    std::size_t offset_in(const Target& array, const Step& step);
    Actuals actuals_of(const std::vector<Argument>& arguments);
    Value call_member(const Value& object, const std::wstring& member, const Step& step,
                      const Actuals& given);
    [[noreturn]] static void refuse_name(const Symbol& symbol);
    [[noreturn]] void refuse_step(const Value& value, const Step& step, const Reference& reference) const;

    // Procedures
    std::vector<Passed> pass(const std::vector<Argument>& arguments);
    static std::vector<Passed> pass(std::vector<Value> values);
    /// `fields` is for a method.
    Value call(const Procedure& procedure, std::vector<Passed> arguments, Frame* fields);
    void bind_parameters(Frame& callee, std::vector<Passed> arguments);
    void run_frame(Frame& frame);
    void initialize_variables();
    void handle_event(const std::string& procedure, Actuals given, Frame* fields);

    // Scopes
    Variable& variable_in(Slot slot);
    /// Null if only the language knows the name, or nobody does.
    Variable* find(Frame& scope, const std::string& key);
    Value call_intrinsic(const Symbol& symbol, Actuals given);
    Value evaluate_text(std::wstring_view text);
    void execute_text(std::wstring text, Frame& scope);
    /// Returns whether any name was new to the scope.
    bool add_names(const Program& program, Frame& scope);
    Value reference_to(const std::string& name);

    // Classes
    void add_classes(const Program& program);
    Value instantiate(const Class& definition);
    /// Null unless the value is an instance of one of the script's classes.
    static Frame* fields_of(const Value& object);
    /// A public member. An empty name is the default one.
    static Variable& member_of(Frame& fields, const std::wstring& name);
    Value get_member(const Symbol& member, std::vector<Passed> arguments, Frame* fields, bool is_outside);
    void put_member(const Symbol& member, std::vector<Passed> arguments, Value value, bool is_set,
                    Frame* fields, bool is_outside);
    void terminate(Frame& fields);
    /// Ends the instances that have lost their last reference.
    void collect();

    const Program& program_;
    Host& host_;
    std::wstring_view source_;
    /// The fields of instances. Releasing one only moves it to the second list, so no script runs inside a
    /// destructor, and a chain of any length uses no stack.
    std::list<Frame> living_, released_;
    int collecting_depth_ = 0;
    std::unordered_map<std::string, const Class*> classes_;  // By folded name.
    /// What GetRef gives is an instance of a class that has only a default member.
    std::map<const Procedure*, Class> reference_classes_;
    std::size_t generation_ = 1;
    Frame main_{program_.main};
    Frame* frame_ = &main_;
    /// Where an error raised now happened.
    Position at_;
    /// Of the last error, if it was in executed text.
    int executed_line_ = 0;
    std::set<Position> warned_places_;
};

}  // namespace mqport::script
