// Conversions, tests of type, and arrays.
#include <fmt/core.h>

#include "builtins/builtins.hpp"
#include "runtime/error.hpp"

namespace mqport::script {
namespace {

template <VARTYPE type>
constexpr auto converts_to = [](Args a) { return convert(a[0], type); };

/// An object's default member if it has one that can be read; otherwise the value itself.
Value looked_through(const Value& value) {
    try {
        return plain(value);
    } catch (const Error&) {
        return value;
    }
}

bool is_numeric(Args a) {
    const Value value = looked_through(a[0]);
    return !value.is_object() && value.type() != VT_DATE && is_convertible(value, VT_R8);
}

bool is_date(Args a) {
    const Value value = looked_through(a[0]);
    return value.type() == VT_DATE || (value.text() && is_convertible(value, VT_DATE));
}

const SAFEARRAYBOUND& bound_of(Args a) {
    const Array::Bounds& bounds = a.array(0).bounds();
    const LONG dimension = a.whole(1, 1);
    if (dimension >= 1 && dimension <= std::ssize(bounds)) return bounds[dimension - 1];
    fail(Fault::subscript, bounds.empty() ? "the array has no size yet. Give it one with ReDim."
                                          : fmt::format("the array has no dimension {}.", dimension));
}

}  // namespace

std::span<const Builtin> type_functions() {
    using enum Builtin::Takes;
    static constexpr Builtin table[] = {
        {"CBool", "Expression", values, converts_to<VT_BOOL>},
        {"CByte", "Expression", values, converts_to<VT_UI1>},
        {"CInt", "Expression", values, converts_to<VT_I2>},
        {"CLng", "Expression", values, converts_to<VT_I4>},
        {"CSng", "Expression", values, converts_to<VT_R4>},
        {"CDbl", "Expression", values, converts_to<VT_R8>},
        {"CCur", "Expression", values, converts_to<VT_CY>},
        {"CDate", "Expression", values, converts_to<VT_DATE>},
        {"CStr", "Expression", values, converts_to<VT_BSTR>},
        {"TypeName", "VarName", anything, [](Args a) { return type_name(a[0]); }},
        {"VarType", "VarName", anything,
         [](Args a) { return static_cast<SHORT>(looked_through(a[0]).type()); }},
        {"IsArray", "VarName", anything, [](Args a) { return a[0].array() != nullptr; }},
        {"IsEmpty", "Expression", anything, [](Args a) { return looked_through(a[0]).is_empty(); }},
        {"IsNull", "Expression", anything, [](Args a) { return looked_through(a[0]).is_null(); }},
        {"IsObject", "Expression", anything, [](Args a) { return a[0].is_object(); }},
        {"IsMissing", "ArgName", anything, [](Args a) { return !a.has(0); }},
        {"IsNumeric", "Expression", anything, calls<is_numeric>},
        {"IsDate", "Expression", anything, calls<is_date>},
        {"Array", "...", anything, [](Args a) { return Array{a.all()}; }},
        {"LBound", "ArrayName Dimension?", values, [](Args a) { return bound_of(a).lLbound; }},
        {"UBound", "ArrayName Dimension?", values,
         [](Args a) { return static_cast<LONG>(bound_of(a).lLbound + bound_of(a).cElements - 1); }},
    };
    return table;
}

}  // namespace mqport::script
