#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "builtins/builtins.hpp"
#include "builtins/formatting.hpp"
#include "host/host.hpp"
#include "runtime/operators.hpp"

namespace mqport::script {
namespace {

Value same_type(long double number, const Value& like) { return make_number(number, numeric_type(like)); }
Value real(double number) { return make_number(number, VT_R8); }

/// Halves go to the even neighbour.
Value round_number(Args a) {
    const double scale = std::pow(10.0, a.within(1, 0, 255));
    const VARTYPE type = numeric_type(a[0]);
    if (type != VT_R8 && type != VT_R4 && type != VT_CY && type != VT_DATE)
        return same_type(number_of(a[0]), a[0]);
    const double scaled = to_double(a[0]) * scale;
    return same_type(std::abs(scaled) < 0x1p52 ? std::nearbyint(scaled) / scale : number_of(a[0]), a[0]);
}

/// A negative number shows as many bits as its type has.
std::uint64_t bits_of(const Value& value) {
    if (numeric_type(value) == VT_I2) return static_cast<std::uint16_t>(to_long(value));
    if (value.type() == VT_UI8) return value.scalar()->ullVal;
    if (numeric_type(value) != VT_I8) return static_cast<std::uint32_t>(to_long(value));
    return convert(value, VT_I8).scalar()->llVal;
}

/// Visual Basic's generator, so a script that never calls Randomize repeats itself.
Value random_number(Host& host, Args a) {
    constexpr std::uint32_t period = 1 << 24;
    const double request = a.has(0) ? to_double(a[0]) : 1;
    if (request < 0)
        host.random_state = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(request) >> 32);
    if (request != 0) host.random_state = (host.random_state * 0x43FD43FD + 0xC39EC3) % period;
    return make_number(static_cast<double>(host.random_state % period) / period, VT_R4);
}

Value randomize(Host& host, Args a) {
    host.random_state =
        a.has(0) ? static_cast<std::uint32_t>(std::hash<double>{}(to_double(a[0]))) : std::random_device{}();
    return {};
}

/// The last three arguments are True, False or vbUseDefault.
std::string formatted(Args a, int power, std::string_view prefix, std::string_view suffix,
                      bool uses_parentheses) {
    const auto option = [&](std::size_t i, bool usual) {
        return a.whole(i, -2) == -2 ? usual : a.whole(i) != 0;
    };
    const LONG asked = a.within(1, -1, 255, -1);
    const int places = asked == -1 ? 2 : asked;
    if (a[0].is_null()) fail(Fault::type_mismatch, "Null cannot be formatted as a number.");
    const std::string digits = scaled_digits(a[0], power + places);
    std::string figures = fmt::format("{:0>{}}", digits, places + 1);
    if (places > 0) figures.insert(figures.size() - places, 1, '.');
    for (std::size_t end = std::min(figures.find('.'), figures.size()); end > 3 && option(4, true);)
        figures.insert(end -= 3, 1, ',');
    if (figures.starts_with("0.") && !option(2, true)) figures.erase(0, 1);
    std::string text = fmt::format("{}{}{}", prefix, figures, suffix);
    if (number_of(a[0]) >= 0 || digits.empty()) return text;
    return option(3, uses_parentheses) ? fmt::format("({})", text) : fmt::format("-{}", text);
}

}  // namespace

std::string scaled_digits(const Value& number, int power) {
    // Arithmetic gives only finite numbers, but a message's body can hold any.
    if (!std::isfinite(number_of(number))) fail(Fault::overflow, "an infinity or a NaN has no digits.");
    const VARTYPE type = numeric_type(number);
    const int precision = type == VT_R4 ? 7 : type == VT_CY ? 19 : type == VT_I8 ? 20 : 15;
    const std::string shown = fmt::format("{:.{}e}", std::abs(number_of(number)), precision - 1);
    // The zero in front takes a carry.
    std::string digits = '0' + shown.substr(0, 1) + shown.substr(2, precision - 1);
    const int kept = std::stoi(shown.substr(shown.find('e') + 1)) + 2 + power;
    if (kept <= 0) return {};
    const bool rounds_up = kept < std::ssize(digits) && digits[kept] >= '5';
    digits.resize(kept, '0');
    if (rounds_up) {
        auto digit = digits.rbegin();
        while (*digit == '9') *digit++ = '0';
        ++*digit;
    }
    return digits.erase(0, digits.find_first_not_of('0'));
}

std::span<const Builtin> number_functions() {
    using enum Builtin::Takes;
    constexpr std::string_view format_parameters =
        "Expression NumDigitsAfterDecimal? IncludeLeadingDigit? UseParensForNegativeNumbers? GroupDigits?";
    static constexpr Builtin table[] = {
        {"Abs", "Number", nullable, [](Args a) { return same_type(std::abs(number_of(a[0])), a[0]); }},
        {"Int", "Number", nullable, [](Args a) { return same_type(std::floor(number_of(a[0])), a[0]); }},
        {"Fix", "Number", nullable, [](Args a) { return same_type(std::trunc(number_of(a[0])), a[0]); }},
        {"Round", "Number NumDigitsAfterDecimal?", nullable, calls<round_number>},
        {"Sgn", "Number", values,
         [](Args a) {
             const double number = to_double(a[0]);
             return static_cast<SHORT>(number < 0 ? -1 : number > 0 ? 1 : 0);
         }},
        {"Sqr", "Number", values,
         [](Args a) {
             if (to_double(a[0]) < 0) a.refuse(0, "0 or more");
             return std::sqrt(to_double(a[0]));
         }},
        {"Log", "Number", values,
         [](Args a) {
             if (to_double(a[0]) <= 0) a.refuse(0, "more than 0");
             return std::log(to_double(a[0]));
         }},
        {"Exp", "Number", values, [](Args a) { return real(std::exp(to_double(a[0]))); }},
        {"Sin", "Number", values, [](Args a) { return std::sin(to_double(a[0])); }},
        {"Cos", "Number", values, [](Args a) { return std::cos(to_double(a[0])); }},
        {"Tan", "Number", values, [](Args a) { return std::tan(to_double(a[0])); }},
        {"Atn", "Number", values, [](Args a) { return std::atan(to_double(a[0])); }},
        {"Rnd", "Number?", values, calls<random_number>},
        {"Randomize", "Number?", values, calls<randomize>},
        {"Hex", "Number", nullable, [](Args a) { return fmt::format("{:X}", bits_of(a[0])); }},
        {"Oct", "Number", nullable, [](Args a) { return fmt::format("{:o}", bits_of(a[0])); }},
        {"RGB", "Red Green Blue", values,
         [](Args a) {
             const auto part = [&](std::size_t i) { return std::min(a.within(i, 0), 255) << (8 * i); };
             return part(0) | part(1) | part(2);
         }},
        {"FormatNumber", format_parameters, values, [](Args a) { return formatted(a, 0, "", "", false); }},
        {"FormatPercent", format_parameters, values, [](Args a) { return formatted(a, 2, "", "%", false); }},
        {"FormatCurrency", format_parameters, values, [](Args a) { return formatted(a, 0, "$", "", true); }},
    };
    return table;
}

}  // namespace mqport::script
