// Visual Basic's Format: text, dates and numbers, laid out by a pattern.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "builtins/formatting.hpp"
#include "runtime/operators.hpp"

namespace mqport::script {
namespace {

constexpr std::size_t absent = std::string::npos;

// clang-format off
constexpr std::pair<std::string_view, std::wstring_view> named_formats[] = {
    {"General Number", L""}, {"Currency", L"$#,##0.00;($#,##0.00)"}, {"Fixed", L"0.00"}, {"Standard", L"#,##0.00"},
    {"Percent", L"0.00%"}, {"Scientific", L"0.00E+00"}, {"Yes/No", LR"("Yes";"Yes";"No")"},
    {"True/False", LR"("True";"True";"False")"}, {"On/Off", LR"("On";"On";"Off")"},
    {"General Date", L"c"}, {"Long Date", L"dddddd"}, {"Medium Date", L"dd-mmm-yy"}, {"Short Date", L"ddddd"},
    {"Long Time", L"ttttt"}, {"Medium Time", L"hh:nn AM/PM"}, {"Short Time", L"hh:nn"}};

/// Each comes before any that it starts with.
constexpr std::string_view date_codes[] = {
    "am/pm", "ampm", "a/p", "c", "dddddd", "ddddd", "dddd", "ddd", "dd", "d", "hh", "h", "mmmm", "mmm", "mm", "m",
    "nn", "n", "q", "ss", "s", "ttttt", "ww", "w", "yyyy", "yy", "y"};
// clang-format on

/// What lies between a format's semicolons.
struct Section {
    std::wstring text;  ///< Without its quotation marks and backslashes.
    std::string codes;  ///< The same in lower case, with a space for whatever was quoted.

    [[nodiscard]] bool has_any(std::string_view wanted) const {
        return codes.find_first_of(wanted) != absent;
    }
};

std::vector<Section> sections_of(std::wstring_view format) {
    std::vector<Section> sections(1);
    bool is_quoted = false;
    for (std::size_t i = 0; i < format.size(); ++i) {
        if (format[i] == L'"') {
            is_quoted = !is_quoted;
        } else if (format[i] == L';' && !is_quoted) {
            if (sections.size() == 4) break;
            sections.emplace_back();
        } else {
            const bool is_escaped = !is_quoted && format[i] == L'\\';
            if (is_escaped && ++i == format.size()) break;
            sections.back().text += format[i];
            sections.back().codes +=
                is_quoted || is_escaped || format[i] > L'~' ? ' ' : static_cast<char>(format[i]);
        }
    }
    for (Section& section : sections) section.codes = folded(section.codes);
    return sections;
}

std::wstring laid_out_text(std::wstring text, const Section& section) {
    if (section.has_any("<>")) text = section.has_any("<") ? to_lower(text) : to_upper(text);
    const auto places = std::ranges::count(section.codes, '@') + std::ranges::count(section.codes, '&');
    if (places == 0) return text;
    // Places fill from the right, or with ! from the left.
    const auto spare = places - std::ssize(text);
    auto next =
        section.has_any("!") ? std::max<std::ptrdiff_t>(-spare, 0) : std::min<std::ptrdiff_t>(-spare, 0);
    std::wstring result;
    for (std::size_t i = 0; i < section.codes.size(); ++i) {
        const char code = section.codes[i];
        if (code == '@' || code == '&') {
            if (next >= 0 && next < std::ssize(text)) {
                result += text[next];
            } else if (code == '@') {
                result += L' ';
            }
            ++next;
        } else if (code != '<' && code != '>' && code != '!') {
            result += section.text[i];
        }
    }
    return result.append(text, std::min<std::size_t>(next, text.size()));
}

std::wstring laid_out_date(Args a, const Section& section) {
    const std::string_view codes = section.codes;
    const int hour = std::stoi(date_field("h", a));
    const bool has_halves = std::ranges::any_of(std::span{date_codes}.first(3),
                                                [&](auto code) { return codes.find(code) != absent; });
    std::wstring result;
    char previous = ' ';
    for (std::size_t i = 0; i < codes.size();) {
        const auto* const found = std::ranges::find_if(
            date_codes, [&](std::string_view code) { return codes.substr(i).starts_with(code); });
        if (found == std::end(date_codes)) {
            result += section.text[i++];
            continue;
        }
        const std::string_view code = *found;
        const std::size_t next = codes.find_first_not_of(":.", i + code.size());
        const bool is_in_time = previous == 'h' || (next != absent && codes[next] == 's');
        if (code[0] == 'a') {
            result += section.text.substr(i + (hour < 12 ? 0 : (code.size() + 1) / 2), code.size() / 2);
        } else if (code[0] == 'h' && has_halves) {
            result += from_utf8(fmt::format("{:0{}}", (hour + 11) % 12 + 1, code.size()));
        } else {
            const bool is_minute = code[0] == 'm' && code.size() <= 2 && is_in_time;
            result += from_utf8(date_field(is_minute ? std::string(code.size(), 'n') : code, a));
        }
        previous = code[0];
        i += code.size();
    }
    return result;
}

/// Where a section's digits go.
struct NumberLayout {
    explicit NumberLayout(std::string_view codes)
        : exponent{std::min({codes.find("e+"), codes.find("e-"), codes.size()})},
          point{std::min(codes.find('.'), exponent)},
          power{2 * static_cast<int>(std::ranges::count(codes, '%'))} {
        int commas = 0;
        for (const char code : codes.substr(0, point)) {
            if (code == ',' && whole_places > 0) ++commas;
            if (code != '0' && code != '#') continue;
            if (std::exchange(commas, 0) > 0) is_grouped = true;
            if (code == '0' || least_whole > 0) ++least_whole;
            ++whole_places;
        }
        power -= 3 * commas;  // Those with no digit after them count in thousands.
        for (const char code : codes.substr(point, exponent - point)) {
            if (code == '0' || code == '#') ++fraction_places;
            if (code == '0') least_fraction = fraction_places;
        }
    }

    std::size_t exponent;
    std::size_t point;
    int power;
    int whole_places = 0;
    int least_whole = 0;
    int fraction_places = 0;
    int least_fraction = 0;
    bool is_grouped = false;
};

/// `sign` goes in front, unless the number rounds to 0.
std::wstring laid_out_number(const Value& number, const Section& section, std::wstring_view sign) {
    const std::string_view codes = section.codes;
    const NumberLayout layout{codes};
    int exponent = 0;
    const auto scaled = [&] {
        return scaled_digits(number, layout.power + layout.fraction_places - exponent);
    };
    if (layout.exponent < codes.size() && number_of(number) != 0) {
        exponent = static_cast<int>(std::floor(std::log10(std::abs(number_of(number))))) + 1 + layout.power -
                   layout.whole_places;
        if (std::ssize(scaled()) > layout.whole_places + layout.fraction_places) ++exponent;
    }
    std::wstring result{scaled().empty() ? L"" : sign};
    const std::string digits = fmt::format("{:0>{}}", scaled(), layout.least_whole + layout.fraction_places);
    const int whole = static_cast<int>(digits.size()) - layout.fraction_places;
    const int shown =
        std::max(static_cast<int>(digits.find_last_not_of('0') + 1), whole + layout.least_fraction);

    // The first place also takes the digits that have no place of their own.
    int written = 0;
    int due = whole - layout.whole_places;
    const auto write_due = [&] {
        while (written < std::min(due, shown)) {
            result += static_cast<wchar_t>(digits[written++]);
            if (layout.is_grouped && written < whole && (whole - written) % 3 == 0) result += L',';
        }
    };
    for (std::size_t i = 0; i < layout.exponent; ++i) {
        const bool is_place = codes[i] == '0' || codes[i] == '#';
        if (is_place) ++due;
        if (is_place || i == layout.point) write_due();
        if (!is_place && (codes[i] != ',' || !section.has_any("0#"))) result += section.text[i];
    }
    if (layout.exponent == codes.size()) return result;
    const std::size_t end = std::min(codes.find_first_not_of("0#", layout.exponent + 2), codes.size());
    const std::string_view form = codes.substr(layout.exponent + 1, end - layout.exponent - 1);
    result += section.text[layout.exponent];
    if (exponent < 0 || form[0] == '+') result += exponent < 0 ? L'-' : L'+';
    return result + from_utf8(fmt::format("{:0{}}", std::abs(exponent), std::ranges::count(form, '0'))) +
           section.text.substr(end);
}

}  // namespace

Value format_value(Args a) {
    const Value& value = a[0];
    const Text given = a.has(1) ? a.text(1) : Text{L""};
    std::wstring_view format = given.view();
    for (const auto& [name, meaning] : named_formats) {
        if (is_same_name(name, to_utf8(given.view()))) format = meaning;
    }
    const std::vector<Section> sections = sections_of(format);
    const Section& first = sections[0];
    const bool is_for_text = first.has_any("@&<>");
    if (value.is_null() || (is_for_text && to_text(value).view().empty())) {
        const std::size_t own = is_for_text ? 1 : 3;
        if (own < sections.size()) return Value{sections[own].text};
        if (value.is_null()) return Value{Text{L""}};
    }
    if (is_for_text) return Value{laid_out_text(std::wstring{to_text(value).view()}, first)};
    if (given.view().empty() || value.is_empty()) return Value{to_text(value)};

    // Text that is neither a number nor a date comes back as it is.
    const bool is_number = is_convertible(value, VT_R8);
    if (!is_number && !is_convertible(value, VT_DATE)) return Value{to_text(value)};
    if (first.has_any("cdhmnqstwy") && (!first.has_any("0#") || value.type() == VT_DATE))
        return Value{laid_out_date(a, first)};
    const Value number =
        is_number ? make_number(number_of(value), numeric_type(value)) : Value{to_date(value)};
    if (format.empty()) return Value{to_text(number.type() == VT_DATE ? Value{to_double(number)} : number)};
    const std::size_t own = number_of(number) < 0 ? 1 : number_of(number) == 0 ? 2 : 0;
    if (own < sections.size() && !sections[own].text.empty())
        return Value{laid_out_number(number, sections[own], L"")};
    return Value{laid_out_number(number, first, own == 1 ? L"-" : L"")};
}

}  // namespace mqport::script
