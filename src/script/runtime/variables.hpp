// Where values are kept.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "syntax/syntax.hpp"

namespace mqport::script {

struct Frame;
struct Variable;
class Instance;

/// A variable, or an element of the array in one, or an element of that, and so on.
struct Place {
    Variable* variable = nullptr;
    std::vector<std::size_t> offsets{};
    /// Of the typed ByRef parameter that it was reached through.
    const Type* seen_as = nullptr;

    [[nodiscard]] Value read() const;
    /// Applies declared types.
    void write(Value value) const;
    /// For changing an array that is here.
    [[nodiscard]] Value& holder() const;

    [[nodiscard]] const Symbol& symbol() const;
    [[nodiscard]] bool is_whole_variable() const noexcept { return offsets.empty(); }
};

struct Variable {
    const Symbol* symbol = nullptr;
    Value value{};
    /// What a ByRef parameter stands for.
    Place alias{};
    /// False for a Const whose definition has not been reached.
    bool is_ready = true;
    /// Of a field: the frame of its instance.
    Frame* owner = nullptr;
    /// The variable that this name was last found to mean. Execute can add names, so it is looked up again
    /// once `generation` differs from the interpreter's.
    Variable* meant = nullptr;
    std::size_t generation = 0;
};

/// The variables of one call of a procedure, of the main script, of executed text, or of an instance.
struct Frame {
    explicit Frame(const Procedure& called);
    Frame(const Frame&) = delete;

    /// Null unless Execute added the name, or the procedure mentions it.
    Variable* find(const std::string& key);

    const Procedure& procedure;
    /// By their text: the programs that the symbols of `added` are in.
    std::map<std::wstring, std::unique_ptr<Program>> programs;
    std::vector<Variable> variables;
    /// What Execute declared here, by folded name.
    std::unordered_map<std::string, Variable> added;
    /// Where names are looked up. Executed text has its caller's.
    Frame* scope = this;

    std::vector<Value> with_objects;
    const OnError* on_error = nullptr;
    /// In the handler of an On Error GoTo, which traps no further error.
    bool is_handling = false;
    std::string_view jump_label;
    /// The statement of the script's own file that this is in, or was called from.
    Position in_file;

    /// Of a method. Its `owner` has the fields.
    Variable me;
    // Of an instance.
    const Class* definition = nullptr;
    Instance* instance = nullptr;
    bool needs_termination = false;
};

Variable initial_variable(const Symbol& symbol);

inline bool is_fixed_array(const Symbol& symbol) { return symbol.bounds && !symbol.bounds->empty(); }
/// The value as a variable with this declaration holds it.
Value as_declared(Value value, const Symbol& symbol);

}  // namespace mqport::script
