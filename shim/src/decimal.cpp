#include "decimal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <ranges>

#include "guard.hpp"
#include "scanner.hpp"

namespace mqport::shim {
namespace {

constexpr int most_decimal_scale = 28;  // [MS-OAUT] 2.2.26
constexpr std::int64_t most_decimal_digits = 29;

// A 96-bit integer, most significant word first.
using Words = std::array<std::uint32_t, 3>;

Decimal normalized(bool negative, std::string digits, std::int64_t exponent) {
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) return {};
    return {negative, std::move(digits), exponent};
}

// The magnitude of number * 10^scale, rounded half to even, if it fits.
std::optional<Words> rounded_words(const Decimal& number, std::int64_t scale) {
    const std::int64_t size = std::ssize(number.digits);
    const std::int64_t whole = size + number.exponent + scale;
    if (size == 0 || whole < 0) return Words{};
    if (whole > most_decimal_digits) return std::nullopt;

    Words words{};
    const auto multiply_add = [&](std::uint64_t factor, std::uint64_t carry) {
        for (std::uint32_t& word : std::views::reverse(words)) {
            carry += word * factor;
            word = static_cast<std::uint32_t>(carry);
            carry >>= 32;
        }
        return carry == 0;
    };
    for (std::int64_t i = 0; i < whole; ++i) {
        if (!multiply_add(10, i < size ? number.digits[i] - '0' : 0)) return std::nullopt;
    }
    if (whole >= size) return words;

    const char next = number.digits[whole];
    const bool tie = next == '5' && number.digits.find_first_not_of('0', whole + 1) == std::string::npos;
    const bool round_up = tie ? words.back() % 2 == 1 : next >= '5';
    if (round_up && !multiply_add(1, 1)) return std::nullopt;
    return words;
}

std::uint64_t low_64_bits(const Words& words) { return std::uint64_t{words[1]} << 32 | words[2]; }

Decimal parse_bit_pattern(Scanner& text, int base) {
    const std::string digits = text.take_run(std::wstring_view{L"0123456789abcdef"}.substr(0, base));
    text.skip_spaces();
    if (digits.empty() || !text.done()) throw Refusal{DISP_E_TYPEMISMATCH};
    std::uint64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ec != std::errc{}) {
        throw Refusal{DISP_E_OVERFLOW};
    }
    Decimal number = decimal_from_unsigned(value);
    number.bit_pattern = true;
    return number;
}

std::int64_t parse_exponent(Scanner& text) {
    if (!text.take(L"e") && !text.take(L"d")) return 0;
    const bool negative = !text.take(L"+") && text.take(L"-");
    const std::string digits = text.take_digits();
    if (digits.empty()) throw Refusal{DISP_E_TYPEMISMATCH};
    // from_chars leaves this in place if the digits do not fit, and it is out of every type's range too.
    std::int32_t exponent = INT32_MAX;
    std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    return negative ? -exponent : exponent;
}

// Whether it is a minus, if there is a sign.
std::optional<bool> parse_sign(Scanner& text) {
    text.skip_spaces();
    if (text.take(L"-")) return true;
    if (text.take(L"+")) return false;
    return std::nullopt;
}

}  // namespace

Decimal decimal_from_signed(std::int64_t value, int exponent) {
    const auto bits = static_cast<std::uint64_t>(value);
    return normalized(value < 0, std::to_string(value < 0 ? 0 - bits : bits), exponent);
}

Decimal decimal_from_unsigned(std::uint64_t value) { return normalized(false, std::to_string(value), 0); }

Decimal decimal_from_real(double value, std::chars_format format, int precision) {
    std::array<char, 64> text{};
    const auto [end, error] = std::to_chars(text.data(), text.data() + text.size(), value, format, precision);
    if (!std::isfinite(value) || error != std::errc{}) throw Refusal{DISP_E_OVERFLOW};
    return parse_decimal(std::wstring(text.data(), end));
}

Decimal decimal_from_automation(const DECIMAL& value) {
    if (value.scale > most_decimal_scale || (value.sign & ~DECIMAL_NEG)) throw Refusal{E_INVALIDARG};
    std::string digits;
    for (Words words{value.Hi32, value.Mid32, value.Lo32}; words != Words{};) {
        std::uint64_t remainder = 0;
        for (std::uint32_t& word : words) {
            remainder = remainder << 32 | word;
            word = static_cast<std::uint32_t>(remainder / 10);
            remainder %= 10;
        }
        digits.insert(digits.begin(), static_cast<char>('0' + remainder));
    }
    return normalized(value.sign != 0, std::move(digits), -value.scale);
}

Decimal parse_decimal(std::wstring_view whole_text) {
    Scanner text{whole_text};
    text.skip_spaces();
    if (text.take(L"&h")) return parse_bit_pattern(text, 16);
    if (text.take(L"&o")) return parse_bit_pattern(text, 8);

    const bool parenthesized = text.take(L"(");
    std::optional<bool> negative = parenthesized ? true : parse_sign(text);
    if (text.take(L"$") && !negative) negative = parse_sign(text);
    text.skip_spaces();

    std::string digits = text.take_digits();
    while (!digits.empty() && text.take(L",")) digits += text.take_digits();
    const std::string fraction = text.take(L".") ? text.take_digits() : "";
    digits += fraction;
    const std::int64_t exponent = parse_exponent(text) - std::ssize(fraction);

    if (!negative) negative = parse_sign(text);
    text.skip_spaces();
    const bool balanced = text.take(L")") == parenthesized;
    text.skip_spaces();
    if (digits.empty() || !balanced || !text.done()) throw Refusal{DISP_E_TYPEMISMATCH};
    return normalized(negative.value_or(false), std::move(digits), exponent);
}

std::uint64_t to_integer(const Decimal& number, IntegerType type, int scale) {
    const std::uint64_t all_ones = UINT64_MAX >> (64 - type.bits);
    std::uint64_t limit = number.negative ? 0 : all_ones;
    if (type.is_signed && (!number.bit_pattern || scale != 0))
        limit = all_ones / 2 + (number.negative ? 1 : 0);
    const auto words = rounded_words(number, scale);
    if (!words || words->front() != 0 || low_64_bits(*words) > limit) throw Refusal{DISP_E_OVERFLOW};
    return number.negative ? 0 - low_64_bits(*words) : low_64_bits(*words);
}

double to_double(const Decimal& number) {
    if (number.digits.empty()) return 0;
    const std::string text = number.digits + 'e' + std::to_string(number.exponent);
    double value = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc{}) {
        return number.negative ? -value : value;
    }
    if (std::ssize(number.digits) + number.exponent > 0) throw Refusal{DISP_E_OVERFLOW};
    return 0;
}

DECIMAL to_automation(const Decimal& number) {
    // Fraction digits are given up until the rest fits.
    for (auto scale = std::clamp<std::int64_t>(-number.exponent, 0, most_decimal_scale); scale >= 0;
         --scale) {
        const auto words = rounded_words(number, scale);
        if (!words) continue;
        DECIMAL value{};
        value.scale = static_cast<BYTE>(scale);
        value.sign = number.negative && *words != Words{} ? DECIMAL_NEG : BYTE{0};
        value.Hi32 = words->front();
        value.Lo64 = low_64_bits(*words);
        return value;
    }
    throw Refusal{DISP_E_OVERFLOW};
}

std::string to_text(const Decimal& number) {
    if (number.digits.empty()) return "0";
    std::string text = number.digits;
    if (number.exponent >= 0) {
        text.append(number.exponent, '0');
    } else {
        text.insert(0, std::max<std::int64_t>(0, 1 - number.exponent - std::ssize(text)), '0');
        text.insert(std::ssize(text) + number.exponent, 1, '.');
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.') text.pop_back();
    }
    return number.negative ? '-' + text : text;
}

}  // namespace mqport::shim
