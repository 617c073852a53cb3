#include <fmt/core.h>

#include <algorithm>

#include "builtins/builtins.hpp"
#include "runtime/error.hpp"

namespace mqport::script {
namespace {

constexpr std::size_t not_found = std::wstring_view::npos;
/// What Chr and Asc mean by a code above 127.
constexpr const char* ansi_code_page = "windows-1252";

bool ignores_case(Args a, std::size_t compare) { return a.within(compare, 0, 1) == 1; }
Text comparable(const Text& text, bool folds) { return folds ? Text{to_lower(text.view())} : text; }

/// The pieces between the first `most_cuts` separators.
std::vector<std::wstring_view> cut(std::wstring_view text, const Text& separator, std::size_t most_cuts,
                                   bool folds) {
    const std::wstring lowered = folds ? to_lower(text) : std::wstring{};
    const Text wanted = comparable(separator, folds);
    std::vector<std::wstring_view> pieces;
    std::size_t start = 0;
    while (pieces.size() < most_cuts && !wanted.view().empty()) {
        const std::size_t end = (folds ? lowered : text).find(wanted.view(), start);
        if (end == not_found) break;
        pieces.push_back(text.substr(start, end - start));
        start = end + wanted.view().size();
    }
    pieces.push_back(text.substr(start));
    return pieces;
}

// These serve characters and bytes alike.
template <class View>
View left_part(View all, Args a) {
    return all.substr(0, a.within(1, 0));
}
template <class View>
View right_part(View all, Args a) {
    return all.substr(all.size() - std::min<std::size_t>(a.within(1, 0), all.size()));
}
template <class View>
View middle_part(View all, Args a) {
    return all.substr(std::min<std::size_t>(a.within(1, 1) - 1, all.size()),
                      a.within(2, 0, INT32_MAX, INT32_MAX));
}

Value bytes_of(Args a, std::size_t i = 0) {
    return convert(a[i].array() ? a[i] : Value{a.text(i)}, byte_array_type);
}

Value trimmed(Args a, bool left, bool right) {
    const Text text = a.text(0);
    std::wstring_view rest = text.view();
    if (left) rest.remove_prefix(std::min(rest.find_first_not_of(L' '), rest.size()));
    return Value{right ? rest.substr(0, rest.find_last_not_of(L' ') + 1) : rest};
}

/// `read` passes the characters or the bytes of an argument to a function.
template <class Read>
Value position_of(Args a, Read read) {
    // With two arguments, it is the start that was left out.
    const std::size_t first = a.has(2) ? 1 : 0;
    const std::size_t from = first == 1 ? a.within(0, 1, INT32_MAX, 1) - 1 : 0;
    if (a[first].is_null() || a[first + 1].is_null()) return Value::null();
    return read(first, [&](auto all) {
        return read(first + 1, [&](auto wanted) {
            return Value::count(from < all.size() ? all.find(wanted, from) + 1 : 0);
        });
    });
}

Value in_str(Args a) {
    return position_of(
        a, [&](std::size_t i, auto use) { return use(comparable(a.text(i), ignores_case(a, 3)).view()); });
}

Value in_str_b(Args a) {
    return position_of(a, [&](std::size_t i, auto use) { return use(bytes_of(a, i).array()->bytes()); });
}

Value in_str_rev(Args a) {
    const Text text = comparable(a.text(0), ignores_case(a, 3));
    const Text wanted = comparable(a.text(1), ignores_case(a, 3));
    const std::size_t end = a.whole(2, -1) == -1 ? text.view().size() : a.within(2, 1);
    if (end > text.view().size()) return Value::count(0);
    return Value::count(wanted.view().empty() ? end : text.view().substr(0, end).rfind(wanted.view()) + 1);
}

std::wstring replace_text(Args a) {
    const Text text = a.text(0);
    const Text replacement = a.text(2);
    const std::size_t skipped = std::min<std::size_t>(a.within(3, 1, INT32_MAX, 1) - 1, text.view().size());
    const auto pieces =
        cut(text.view().substr(skipped), a.text(1), a.within(4, -1, INT32_MAX, -1), ignores_case(a, 5));
    require_string_space((pieces.size() - 1) * replacement.view().size());
    std::wstring result{pieces.front()};
    for (const std::wstring_view piece : std::span{pieces}.subspan(1))
        result.append(replacement.view()).append(piece);
    return result;
}

Array split_text(Args a) {
    const Text text = a.text(0);
    const LONG limit = a.within(2, -1, INT32_MAX, -1);
    if (text.view().empty() || limit == 0) return Array{std::vector<Value>{}};
    const auto pieces = cut(text.view(), a.has(1) ? a.text(1) : Text{L" "}, limit - 1, ignores_case(a, 3));
    require_array_space(pieces.size());
    return Array{std::vector<Value>(pieces.begin(), pieces.end())};
}

const Array& list_of(Args a) {
    const Array& list = a.array(0);
    if (list.bounds().size() > 1) a.refuse(0, "an array of one dimension");
    return list;
}

Text element_text(const Array& list, std::size_t i) {
    if (list.get(i).is_null()) fail(Fault::type_mismatch, "the array holds a Null, which is not a String.");
    return to_text(list.get(i));
}

std::wstring join_texts(Args a) {
    const Array& list = list_of(a);
    const Text separator = a.has(1) ? a.text(1) : Text{L" "};
    std::wstring result;
    bool has_odd_bytes = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (i != 0) result += separator.view();
        result += element_text(list, i).view();
        has_odd_bytes = has_odd_bytes || ends_in_odd_byte(result);
        require_string_space(result.size());
    }
    return has_odd_bytes ? from_utf16le(to_utf16le(result)) : result;
}

Array filter_texts(Args a) {
    const Array& list = list_of(a);
    const bool folds = ignores_case(a, 3);
    const Text wanted = comparable(a.text(1), folds);
    std::vector<Value> kept;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const Text text = element_text(list, i);
        const bool matches = comparable(text, folds).view().find(wanted.view()) != not_found;
        if (matches == a.flag(2, true)) kept.emplace_back(text);
    }
    return Array{std::move(kept)};
}

SHORT compare_texts(Args a) {
    const int order = comparable(a.text(0), ignores_case(a, 2))
                          .view()
                          .compare(comparable(a.text(1), ignores_case(a, 2)).view());
    return static_cast<SHORT>(std::clamp(order, -1, 1));
}

wchar_t first_character(Args a, std::size_t i) {
    const Text text = a.text(i);
    if (text.view().empty()) a.refuse(i, "at least one character");
    return text.view().front();
}

wchar_t ansi_character(LONG code) {
    if (code < 0x80) return static_cast<wchar_t>(code);
    std::wstring text;
    Decoder{ansi_code_page, {}}.decode(std::string(1, static_cast<char>(code)), true, text);
    return text.at(0);
}

SHORT ansi_code(wchar_t character) {
    if (character < 0x80) return static_cast<SHORT>(character);
    const std::string byte = Encoder{ansi_code_page}.encode({&character, 1}).value_or("");
    return static_cast<BYTE>(byte.empty() ? '?' : byte[0]);
}

std::wstring repeated(LONG count, wchar_t character) {
    require_string_space(count);
    std::wstring text(count, character);
    return text;
}

std::string escaped(Args a) {
    constexpr std::string_view kept = "*+-./0123456789@ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
    const std::string bytes = to_utf16le(a.text(0).view());
    std::string result;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        const auto low = static_cast<BYTE>(bytes[i]);
        const auto high = static_cast<BYTE>(bytes[i + 1]);
        result += high != 0                          ? fmt::format("%u{:02X}{:02X}", high, low)
                  : kept.find(bytes[i]) == not_found ? fmt::format("%{:02X}", low)
                                                     : bytes.substr(i, 1);
        require_string_space(result.size());
    }
    return result;
}

std::wstring unescaped(Args a) {
    const Text text = a.text(0);
    std::wstring result;
    for (std::wstring_view rest = text.view(); !rest.empty();) {
        const bool is_wide = rest.starts_with(L"%u");
        const std::size_t length = is_wide ? 6 : 3;
        const bool fits = rest[0] == L'%' && rest.size() >= length;
        const std::wstring digits{fits ? rest.substr(0, length).substr(is_wide ? 2 : 1) : L""};
        const bool is_code = fits && digits.find_first_not_of(L"0123456789ABCDEFabcdef") == not_found;
        result += is_code ? static_cast<wchar_t>(std::stoi(digits, nullptr, 16)) : rest[0];
        rest.remove_prefix(is_code ? length : 1);
    }
    return from_utf16le(to_utf16le(result));  // This pairs the surrogates.
}

}  // namespace

std::span<const Builtin> string_functions() {
    using enum Builtin::Takes;
    static constexpr Builtin table[] = {
        {"Len", "String", nullable,
         [](Args a) {
             const Text text = a.text(0);
             return Value::count(text.view().size() - (ends_in_odd_byte(text.view()) ? 1 : 0));
         }},
        {"Left", "String Length", nullable, [](Args a) { return Value{left_part(a.text(0).view(), a)}; }},
        {"Right", "String Length", nullable, [](Args a) { return Value{right_part(a.text(0).view(), a)}; }},
        {"Mid", "String Start Length?", nullable,
         [](Args a) { return Value{middle_part(a.text(0).view(), a)}; }},
        {"Trim", "String", nullable, [](Args a) { return trimmed(a, true, true); }},
        {"LTrim", "String", nullable, [](Args a) { return trimmed(a, true, false); }},
        {"RTrim", "String", nullable, [](Args a) { return trimmed(a, false, true); }},
        {"LCase", "String", nullable, [](Args a) { return to_lower(a.text(0).view()); }},
        {"UCase", "String", nullable, [](Args a) { return to_upper(a.text(0).view()); }},
        {"InStr", "Start String1 String2? Compare?", values, calls<in_str>},
        {"InStrB", "Start String1 String2? Compare?", values, calls<in_str_b>},
        {"InStrRev", "StringCheck StringMatch Start? Compare?", values, calls<in_str_rev>},
        {"Replace", "Expression Find Replace Start? Count? Compare?", values, calls<replace_text>},
        {"Split", "Expression Delimiter? Limit? Compare?", values, calls<split_text>},
        {"Join", "SourceArray Delimiter?", values, calls<join_texts>},
        {"Filter", "SourceArray Match Include? Compare?", values, calls<filter_texts>},
        {"StrComp", "String1 String2 Compare?", values, unless_null<compare_texts, 0, 1>},
        {"StrReverse", "Expression", values,
         [](Args a) {
             const Text text = a.text(0);
             return std::wstring{text.view().rbegin(), text.view().rend()};
         }},
        {"Space", "Number", values, [](Args a) { return repeated(a.within(0, 0), L' '); }},
        {"String", "Number Character", values,
         [](Args a) {
             return repeated(a.within(0, 0),
                             a[1].text() ? first_character(a, 1) : ansi_character(a.within(1, 0) % 256));
         }},
        {"Asc", "String", values, [](Args a) { return ansi_code(first_character(a, 0)); }},
        {"Chr", "CharCode", values, [](Args a) { return repeated(1, ansi_character(a.within(0, 0, 255))); }},
        {"AscW", "String", values,
         [](Args a) {
             const auto code =
                 static_cast<LONG>(std::char_traits<wchar_t>::to_int_type(first_character(a, 0)));
             return code > 0xFFFF ? Value{code} : Value{static_cast<SHORT>(code)};
         }},
        {"ChrW", "CharCode", values,
         [](Args a) {
             const LONG code = a.within(0, INT16_MIN, 0x10FFFF);
             return repeated(1, code < 0 ? code + 0x10000 : code);
         }},
        {"Escape", "String", values, calls<escaped>},
        {"Unescape", "String", values, calls<unescaped>},
        {"ChrB", "CharCode", values,
         [](Args a) {
             return from_utf16le(std::string(1, static_cast<char>(to_long(convert(a[0], VT_UI1)))));
         }},
        {"LenB", "String", nullable, [](Args a) { return Value::count(bytes_of(a).array()->size()); }},
        {"LeftB", "String Length", nullable,
         [](Args a) { return Array{left_part(bytes_of(a).array()->bytes(), a)}; }},
        {"RightB", "String Length", nullable,
         [](Args a) { return Array{right_part(bytes_of(a).array()->bytes(), a)}; }},
        {"MidB", "String Start Length?", nullable,
         [](Args a) { return Array{middle_part(bytes_of(a).array()->bytes(), a)}; }},
        {"AscB", "String", values,
         [](Args a) {
             const Value bytes = bytes_of(a);
             if (bytes.array()->size() == 0) a.refuse(0, "at least one byte");
             return bytes.array()->get(0);
         }},
    };
    return table;
}

}  // namespace mqport::script
