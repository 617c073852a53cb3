// The tree that the parser builds. Runs of operators, members and ElseIfs are lists, so only real nesting
// adds depth, and the parser limits that.
#pragma once

#include <boost/variant2/variant.hpp>
#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/arguments.hpp"
#include "runtime/error.hpp"
#include "runtime/operators.hpp"
#include "runtime/types.hpp"

namespace mqport::script {

struct Builtin;
struct Expression;
struct Procedure;
struct Statement;

using ExpressionPtr = std::unique_ptr<Expression>;
using Block = std::vector<Statement>;
/// An index into the symbols of the procedure that the code is in, and into its frame.
using Slot = std::size_t;

// Expressions

struct Argument {
    std::string name;     ///< Empty unless it was written `name:=value`.
    ExpressionPtr value;  ///< Null if omitted.
    bool by_value = false;
};

/// `.member`, `.member(arguments)` or, with no member, `(arguments)`.
struct Step {
    Position at;
    std::wstring member;
    std::vector<Argument> arguments;
    bool may_wait = false;  ///< It has the name of a read from a queue.
};

struct WithObject {};

struct Reference {
    boost::variant2::variant<Slot, WithObject, ExpressionPtr> head;
    std::vector<Step> steps;
};

struct Unary {
    Value (*apply)(const Value&);
    ExpressionPtr operand;
};

/// Applied from left to right.
struct Chain {
    struct Link {
        Position at;
        Operator op;
        ExpressionPtr operand;
    };
    ExpressionPtr first;
    std::vector<Link> links;
};

struct Creation {
    Type type;
};

struct Expression {
    Position at;
    boost::variant2::variant<Value, Reference, Unary, Chain, Creation> node;
};

// Statements

struct Bound {
    ExpressionPtr lower;  ///< Null means 0.
    ExpressionPtr upper;
};

/// How a statement ends, and so what runs next.
enum class Flow { next, exit_do, exit_for, exit_procedure, jump, resume, resume_next, resume_at_label };

struct Assignment {
    Reference target;
    ExpressionPtr value;
    bool is_set = false;
};

struct Call {
    Reference callee;
};

struct If {
    struct Branch {
        ExpressionPtr condition;  ///< Null for Else.
        Block body;
    };
    std::vector<Branch> branches;
};

struct Select {
    struct Test {
        Operator op;
        ExpressionPtr value;
        ExpressionPtr upper;  ///< For `value To upper`.
    };
    struct Case {
        std::vector<Test> tests;  ///< None for Case Else.
        Block body;
    };
    ExpressionPtr subject;
    std::vector<Case> cases;
};

struct Loop {
    ExpressionPtr condition;  ///< Null for a loop without one.
    bool is_until = false;
    bool tests_last = false;
    bool is_do = true;
    Block body;
};

struct For {
    Slot counter = 0;
    ExpressionPtr first, last, step;
    Block body;
};

struct ForEach {
    Slot element = 0;
    ExpressionPtr collection;
    Block body;
};

struct With {
    ExpressionPtr object;
    Block body;
};

struct ReDim {
    Slot array = 0;
    std::vector<Bound> bounds;
    bool preserves = false;
};

struct Erase {
    Slot array = 0;
};

struct OnError {
    enum class Mode { raise, resume_next, go_to };
    Mode mode = Mode::raise;
    std::string label{};
};

/// Exit, GoTo and Resume.
struct Transfer {
    Flow flow;
    std::string label{};
};

struct Label {
    std::string name;
};

struct End {};

struct Statement {
    Position at;
    boost::variant2::variant<Call, Assignment, If, Select, Loop, For, ForEach, With, ReDim, Erase, OnError,
                             Transfer, Label, End>
        node;
};

// Names

/// One name that a procedure, or the main script, mentions.
struct Symbol {
    /// What the name means if no scope further out has it. An intrinsic is a function that needs the
    /// interpreter.
    enum class Kind { unbound, variable, constant, procedure, builtin, intrinsic, left_out, undefined };

    std::string name;
    std::string key;  ///< The name, folded.
    Position at;
    Kind kind = Kind::unbound;

    // A variable or constant of this procedure.
    Type type{};
    Value initial{};
    ExpressionPtr initializer{};                 ///< Of a Const, or an Optional parameter.
    std::optional<std::vector<Bound>> bounds{};  ///< Of an array; empty for `a()`.
    bool is_declared = false;
    bool is_auto_created = false;  ///< As New.
    bool has_events = false;       ///< WithEvents.
    bool is_predefined = false;    ///< An MQ_ constant, which a script may assign to.
    bool is_by_value = false;
    bool is_optional = false;
    bool is_redimmed = false;
    bool is_assigned = false;
    bool stands_alone = false;  ///< Somewhere it has no arguments and no member.
    bool is_object = false;     ///< Somewhere it has a member, or follows With or Set's `=`.
    bool is_private = false;    ///< Of a field.
    std::optional<Position> needed_as_constant{};

    const Procedure* procedure = nullptr;  ///< Also set on the variable that holds a Function's result.
    const Procedure* letter = nullptr;     ///< Property Let.
    const Procedure* setter = nullptr;     ///< Property Set.
    const Builtin* builtin = nullptr;
};

struct PassedByReference {
    std::string parameter;  ///< The parameter_key() of what receives it.
    Slot argument;
};

struct Procedure {
    std::string name;
    bool is_function = false;  ///< Or a Property Get.
    bool is_private = false;
    const Procedure* members = nullptr;  ///< Of the class that it is a method of.
    std::deque<Symbol> symbols;
    std::vector<Slot> parameters;
    Slot result = 0;                              ///< Of a Function.
    std::unordered_map<std::string, Slot> slots;  ///< By folded name.
    std::vector<Slot> constants;                  ///< In the order of their definitions.
    std::vector<PassedByReference> passed;
    Block body;

    /// Adds the name if it is new.
    Slot slot_of(const std::string& spelling, Position at);
};

/// `parameter` is a name, or a position in digits.
inline std::string parameter_key(std::string_view procedure, std::string_view parameter) {
    return folded(procedure) + ' ' + folded(parameter);
}

struct Class {
    /// Has the name of the class, and a symbol for each field and method.
    Procedure members;
    /// The public ones, with the default first.
    std::vector<Signature> offered;
    bool has_default = false;
};

struct Program {
    /// Also has a symbol for each procedure that is not in a class.
    Procedure main;
    std::deque<Procedure> procedures;
    std::unordered_map<std::string, Class> classes;  ///< By folded name.
    std::set<std::string> type_names;                ///< What the Types of the script's classes point to.
    bool is_explicit = false;
};

}  // namespace mqport::script
