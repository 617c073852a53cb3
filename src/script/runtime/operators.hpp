// The operators, with VBScript's rules for result types, Empty and Null.
#pragma once

#include "runtime/value.hpp"

namespace mqport::script {

// clang-format off
enum class Operator {
    power, multiply, divide, integer_divide, modulo, add, subtract, concatenate,
    equal, not_equal, less, less_or_equal, greater, greater_or_equal, is,
    logical_and, logical_or, logical_xor, logical_eqv, logical_imp,
};
// clang-format on

/// Which operands have a type that the script's text fixes. That decides how a string compares with a number.
struct FixedTypes {
    bool left = false;
    bool right = false;
};

Value apply(Operator op, const Value& left, const Value& right, FixedTypes fixed = {});
Value negate(const Value& operand);
Value logical_not(const Value& operand);

/// As If sees it: Null is false.
bool is_true(const Value& condition);

/// Exact for every integer type.
long double number_of(const Value& value);
/// The type that arithmetic treats the value as.
VARTYPE numeric_type(const Value& value);
/// `number` as `type`, or as the next wider type if it does not fit.
Value make_number(long double number, VARTYPE type);

}  // namespace mqport::script
