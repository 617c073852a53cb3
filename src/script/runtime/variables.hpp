// Where values are kept.
#pragma once

#include <vector>

#include "syntax/syntax.hpp"

namespace mqport::script {

struct Variable;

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
};

inline bool is_fixed_array(const Symbol& symbol) { return symbol.bounds && !symbol.bounds->empty(); }
/// The value as a variable with this declaration holds it.
Value as_declared(Value value, const Symbol& symbol);

}  // namespace mqport::script
