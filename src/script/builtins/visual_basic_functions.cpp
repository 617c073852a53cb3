// Format, Str and Val, which Visual Basic has and VBScript lacks.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "builtins/builtins.hpp"
#include "builtins/formatting.hpp"
#include "runtime/error.hpp"
#include "runtime/operators.hpp"

namespace mqport::script {
namespace {

Value number_as_text(Args a) {
    if (a[0].type() == VT_BOOL || a[0].type() == VT_DATE) return Value{a.text(0)};
    std::wstring text{to_text(make_number(number_of(a[0]), numeric_type(a[0]))).view()};
    if (text[0] != L'-') text.insert(0, 1, L' ');
    if (text.compare(1, 2, L"0.") == 0) text.erase(1, 1);
    return Value{text};
}

double leading_number(Args a) {
    std::string text = folded(a.utf8(0));
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
    std::size_t end = 0;
    const auto skip = [&](std::string_view wanted, std::size_t most = SIZE_MAX) {
        const std::size_t count =
            std::min(std::min(text.find_first_not_of(wanted, end), text.size()) - end, most);
        end += count;
        return count;
    };
    if (skip("&", 1) != 0) {
        const bool is_hex = skip("ho", 1) != 0 && text[1] == 'h';
        const std::size_t start = end;
        skip(is_hex ? "0123456789abcdef" : "01234567");
        const auto bits = std::strtoull(text.substr(start, end - start).c_str(), nullptr, is_hex ? 16 : 8);
        if (bits > UINT32_MAX) fail(Fault::overflow, describe(a[0]) + " is too large for a Long.");
        // As in a literal, the top bit of an Integer or a Long is its sign.
        return bits <= UINT16_MAX && skip("&", 1) == 0 ? static_cast<SHORT>(bits) : static_cast<LONG>(bits);
    }
    constexpr std::string_view digits = "0123456789";
    skip("+-", 1);
    std::size_t figures = skip(digits);
    if (skip(".", 1) != 0) figures += skip(digits);
    if (figures == 0) return 0;
    if (const std::size_t mark = end; skip("de", 1) != 0) {
        text[mark] = 'e';
        skip("+-", 1);
        if (skip(digits) == 0) end = mark;
    }
    return to_double(Value{text.substr(0, end)});
}

}  // namespace

std::span<const Builtin> visual_basic_functions() {
    using enum Builtin::Takes;
    static constexpr Builtin table[] = {
        {"Format", "Expression Format? FirstDayOfWeek? FirstWeekOfYear?", values, calls<format_value>},
        {"Str", "Number", nullable, calls<number_as_text>},
        {"Val", "String", values, calls<leading_number>},
    };
    return table;
}

}  // namespace mqport::script
