// Exact decimal numbers: the common ground on which VariantChangeType's numeric types meet.
// Failures throw Refusal with DISP_E_OVERFLOW or DISP_E_TYPEMISMATCH.
#pragma once

#include <wtypes.h>

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace mqport::shim {

// The value is digits * 10^exponent.
struct Decimal {
    bool negative = false;
    std::string digits;  // No leading zeros, so zero has none.
    std::int64_t exponent = 0;
    bool bit_pattern = false;  // It may fill an integer's sign bit, as "&HFFFF" does.
};

Decimal decimal_from_signed(std::int64_t value, int exponent = 0);
Decimal decimal_from_unsigned(std::uint64_t value);
Decimal decimal_from_real(double value, std::chars_format format, int precision);
Decimal decimal_from_automation(const DECIMAL& value);
Decimal parse_decimal(std::wstring_view text);

struct IntegerType {
    unsigned bits;
    bool is_signed;
};

// number * 10^scale, rounded half to even, in two's complement.
std::uint64_t to_integer(const Decimal& number, IntegerType type, int scale = 0);
double to_double(const Decimal& number);
DECIMAL to_automation(const Decimal& number);
// Without an exponent or trailing zeros.
std::string to_text(const Decimal& number);

}  // namespace mqport::shim
