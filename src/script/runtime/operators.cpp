#include "runtime/operators.hpp"

#include <fmt/core.h>

#include <cfloat>
#include <cmath>
#include <limits>

#include "runtime/error.hpp"

namespace mqport::script {
namespace {

constexpr long double currency_unit = 10000;

template <class Integer>
bool fits(long double number) {
    return number >= std::numeric_limits<Integer>::min() && number <= std::numeric_limits<Integer>::max();
}

VARTYPE wider_type(VARTYPE a, VARTYPE b) {
    constexpr VARTYPE narrowest_first[] = {VT_UI1, VT_I2, VT_I4, VT_I8, VT_R4, VT_R8, VT_CY, VT_DATE};
    if ((a == VT_R4 && (b == VT_I4 || b == VT_I8)) || (b == VT_R4 && (a == VT_I4 || a == VT_I8)))
        return VT_R8;
    for (const VARTYPE type : narrowest_first) {
        if (type == a) return b;
        if (type == b) return a;
    }
    return VT_R8;
}

[[noreturn]] void divided_by_zero(const Value& left) {
    fail(Fault::division_by_zero, fmt::format("{} cannot be divided by 0.", describe(left)));
}

Value arithmetic(Operator op, const Value& left, const Value& right) {
    const long double a = number_of(left);
    const long double b = number_of(right);
    const VARTYPE type = wider_type(numeric_type(left), numeric_type(right));
    switch (op) {
        case Operator::add: return make_number(a + b, type);
        case Operator::subtract:
            return make_number(a - b,
                               left.type() == VT_DATE && right.type() == VT_DATE ? VARTYPE{VT_R8} : type);
        case Operator::multiply: return make_number(a * b, type == VT_DATE ? VARTYPE{VT_R8} : type);
        case Operator::divide:
            if (a == 0 && b == 0) fail(Fault::overflow, "0 / 0 has no value.");
            if (b == 0) divided_by_zero(left);
            return make_number(a / b, type == VT_R4 ? VT_R4 : VT_R8);
        default:
            if ((a < 0 && b != std::trunc(b)) || (a == 0 && b < 0))
                fail(Fault::invalid_argument,
                     fmt::format("{} ^ {} has no value.", to_double(left), to_double(right)));
            return make_number(std::pow(a, b), VT_R8);
    }
}

struct Whole {
    std::int64_t bits;
    VARTYPE type;
};

Whole whole_number(const Value& value) {
    const VARTYPE type = numeric_type(value);
    if (type == VT_I8) return {convert(value, VT_I8).scalar()->llVal, type};
    if (type == VT_UI1 || type == VT_I2 || type == VT_I4)
        return {static_cast<std::int64_t>(number_of(value)), type};
    if (value.text() && !is_convertible(value, VT_R8)) return {to_bool(value) ? -1 : 0, VT_I2};
    return {to_long(value), VT_I4};
}

Value integer_division(Operator op, const Value& left, const Value& right) {
    const Whole a = whole_number(left);
    const Whole b = whole_number(right);
    if (b.bits == 0) divided_by_zero(left);
    const VARTYPE type = wider_type(a.type, b.type);
    // The most negative number divided by -1 would trap.
    if (b.bits == -1)
        return make_number(op == Operator::modulo ? 0 : -static_cast<long double>(a.bits), type);
    const std::int64_t result = op == Operator::modulo ? a.bits % b.bits : a.bits / b.bits;
    return make_number(static_cast<long double>(result), type);
}

Value bitwise(Operator op, const Value& left, const Value& right) {
    const Whole a = whole_number(left);
    const Whole b = whole_number(right);
    const std::int64_t bits = op == Operator::logical_and   ? a.bits & b.bits
                              : op == Operator::logical_or  ? a.bits | b.bits
                              : op == Operator::logical_xor ? a.bits ^ b.bits
                              : op == Operator::logical_eqv ? ~(a.bits ^ b.bits)
                                                            : ~a.bits | b.bits;
    if (left.type() == VT_BOOL && right.type() == VT_BOOL) return Value{bits != 0};
    const VARTYPE type = wider_type(a.type, b.type);
    return make_number(static_cast<long double>(type == VT_UI1 ? bits & 0xFF : bits), type);
}

/// Null is an unknown value, so the result is known when the other operand decides it.
Value logic_with_null(Operator op, const Value& left, const Value& right) {
    if (op == Operator::logical_imp) return logic_with_null(Operator::logical_or, logical_not(left), right);
    const Value& other = left.is_null() ? right : left;
    if (other.is_null() || (op != Operator::logical_and && op != Operator::logical_or)) return Value::null();
    return to_bool(other) == (op == Operator::logical_or) ? other : Value::null();
}

/// A Double is rounded to a Single or a Currency before it is compared with one.
long double number_beside(const Value& value, VARTYPE other) {
    const bool is_rounded =
        value.type() == VT_R8 && (other == VT_R4 || other == VT_CY) && is_convertible(value, other);
    return number_of(is_rounded ? convert(value, other) : value);
}

int order_of(const Value& left, const Value& right, FixedTypes fixed) {
    const bool left_is_text = left.text() != nullptr;
    if (left.text() || right.text()) {
        const Value& other = left_is_text ? right : left;
        const bool text_is_fixed = left_is_text ? fixed.left : fixed.right;
        const bool other_is_fixed = left_is_text ? fixed.right : fixed.left;
        if (other.text() || other.is_empty() || other.array() || other.type() == VT_BOOL ||
            (text_is_fixed && !other_is_fixed && other.type() != VT_DATE)) {
            return to_text(left).view().compare(to_text(right).view());
        }
        // Between two variables, any number is less than any string.
        if (!text_is_fixed && !other_is_fixed) return left_is_text ? 1 : -1;
        if (other.type() == VT_DATE) return order_of(convert(left, VT_DATE), convert(right, VT_DATE), {});
    }
    const long double a = number_beside(left, right.type());
    const long double b = number_beside(right, left.type());
    return a < b ? -1 : a > b ? 1 : 0;
}

bool satisfies(Operator op, int order) {
    switch (op) {
        case Operator::equal: return order == 0;
        case Operator::not_equal: return order != 0;
        case Operator::less: return order < 0;
        case Operator::less_or_equal: return order <= 0;
        case Operator::greater: return order > 0;
        default: return order >= 0;
    }
}

ComPtr<IUnknown> identity_of(const Value& value) {
    if (!value.is_object())
        fail(Fault::object_required, fmt::format("Is cannot compare {}.", describe(value)));
    return ComPtr<IUnknown>{value.object()}.as<IUnknown>();
}

Value concatenate(const Value& left, const Value& right) {
    if (left.is_null() && right.is_null()) return left;
    if (left.is_null() || right.is_null()) return Value{to_text(left.is_null() ? right : left)};
    return Value{to_text(left) + to_text(right)};
}

}  // namespace

long double number_of(const Value& value) {
    const Variant* scalar = value.scalar();
    switch (value.type()) {
        case VT_EMPTY: return 0;
        case VT_UI1: return scalar->bVal;
        case VT_BOOL:
        case VT_I2: return scalar->iVal;
        case VT_I4: return scalar->lVal;
        case VT_I8: return static_cast<long double>(scalar->llVal);
        case VT_UI8: return static_cast<long double>(scalar->ullVal);
        case VT_CY: return static_cast<long double>(scalar->cyVal.int64) / currency_unit;
        default: return to_double(value);
    }
}

VARTYPE numeric_type(const Value& value) {
    switch (const VARTYPE type = value.type()) {
        case VT_EMPTY:
        case VT_BOOL:
        case VT_I1: return VT_I2;
        case VT_UI2:
        case VT_INT: return VT_I4;
        case VT_UI4:
        case VT_UINT:
        case VT_UI8: return VT_I8;
        case VT_UI1:
        case VT_I2:
        case VT_I4:
        case VT_I8:
        case VT_R4:
        case VT_CY:
        case VT_DATE: return type;
        default: return VT_R8;
    }
}

Value make_number(long double number, VARTYPE type) {
    if (!(std::abs(number) <= DBL_MAX)) fail(Fault::overflow, "the result is too large for a Double.");
    const Value real{static_cast<double>(number)};
    switch (type) {
        case VT_UI1:
            return fits<BYTE>(number) ? Value{static_cast<BYTE>(number)} : make_number(number, VT_I2);
        case VT_I2:
            return fits<SHORT>(number) ? Value{static_cast<SHORT>(number)} : make_number(number, VT_I4);
        case VT_I4: return fits<LONG>(number) ? Value{static_cast<LONG>(number)} : real;
        case VT_I8:
            if (fits<LONGLONG>(number)) return Value{static_cast<LONGLONG>(number)};
            return fits<ULONGLONG>(number) ? Value{static_cast<ULONGLONG>(number)} : real;
        case VT_R4: return std::abs(number) <= FLT_MAX ? convert(real, VT_R4) : real;
        case VT_CY: {
            const long double units = std::nearbyint(number * currency_unit);
            if (!fits<LONGLONG>(units)) fail(Fault::overflow, "the result is too large for a Currency.");
            Variant currency = Variant::of_type(VT_CY);
            currency.cyVal.int64 = static_cast<LONGLONG>(units);
            return Value{std::move(currency)};
        }
        default: return convert(real, type);
    }
}

Value apply(Operator op, const Value& left, const Value& right, FixedTypes fixed) {
    if (op == Operator::is) return Value{identity_of(left) == identity_of(right)};
    if (left.is_object() || right.is_object()) return apply(op, plain(left), plain(right), fixed);
    if (op == Operator::concatenate) return concatenate(left, right);
    const bool has_null = left.is_null() || right.is_null();
    if (op >= Operator::logical_and)
        return has_null ? logic_with_null(op, left, right) : bitwise(op, left, right);
    if (has_null) return Value::null();
    if (op >= Operator::equal) return Value{satisfies(op, order_of(left, right, fixed))};
    if (op == Operator::integer_divide || op == Operator::modulo) return integer_division(op, left, right);
    if (op == Operator::add && (left.text() || right.text()) && (left.text() || left.is_empty()) &&
        (right.text() || right.is_empty())) {
        return concatenate(left, right);
    }
    return arithmetic(op, left, right);
}

Value negate(const Value& operand) {
    const Value value = plain(operand);
    return value.is_null() ? value : make_number(-number_of(value), numeric_type(value));
}

Value logical_not(const Value& operand) {
    const Value value = plain(operand);
    if (value.is_null()) return Value::null();
    return bitwise(Operator::logical_eqv, value, value.type() == VT_BOOL ? Value{false} : Value{BYTE{0}});
}

bool is_true(const Value& condition) { return !condition.is_null() && to_bool(condition); }

}  // namespace mqport::script
