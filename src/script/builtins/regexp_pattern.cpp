#include "builtins/regexp_pattern.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>

#include <algorithm>
#include <optional>

#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace mqport::script {
namespace {

using Characters = icu::UnicodeSet;

std::string spelled(const Characters& set) {
    if (set.size() == 0) return "(?:(?!))";
    if (set.size() == 1) return fmt::format("\\x{{{:X}}}", set.charAt(0));
    std::string text = "[";
    for (int i = 0; i < set.getRangeCount(); ++i)
        text += fmt::format("\\x{{{:X}}}-\\x{{{:X}}}", set.getRangeStart(i), set.getRangeEnd(i));
    return text + ']';
}

class Translator {
public:
    Translator(std::wstring_view pattern, PatternOptions options)
        : pattern_{pattern}, rest_{pattern}, options_{options} {}

    std::string translate() {
        std::string result;
        for (bool can_repeat = false; !rest_.empty();) {
            if (const std::size_t length = quantifier_length()) {
                if (!can_repeat) refuse(Fault::pattern_quantifier, "has nothing to repeat");
                result += to_utf8(take(length));
                if (accept(L"?")) result += '?';
                can_repeat = false;
            } else if (const auto mark = structure()) {
                result += *mark;
                can_repeat = false;
            } else {
                result += atom();
                can_repeat = true;
            }
        }
        if (open_groups_ != 0) refuse(Fault::pattern_parenthesis, "leaves a group open");
        return result;
    }

private:
    [[noreturn]] void refuse(Fault fault, std::string_view problem) const {
        fail(fault, fmt::format("{} {}, after {} character(s).", quote(pattern_), problem,
                                pattern_.size() - rest_.size()));
    }

    std::wstring_view take(std::size_t length) {
        const std::wstring_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool accept(std::wstring_view text) { return rest_.starts_with(text) && !take(text.size()).empty(); }

    /// Reads `least` to `most` digits, stopping before the number would pass `highest`.
    std::optional<int> number(int base, std::size_t least, std::size_t most, int highest = 0xFFFF) {
        int value = 0;
        std::size_t length = 0;
        for (; length < std::min(most, rest_.size()) && rest_[length] < 0x80; ++length) {
            const int digit = u_digit(rest_[length], static_cast<std::int8_t>(base));
            if (digit < 0 || value * base + digit > highest) break;
            value = value * base + digit;
        }
        if (length < least) return std::nullopt;
        take(length);
        return value;
    }

    /// A brace that does not begin {n}, {n,} or {n,m} is an ordinary character.
    [[nodiscard]] std::size_t quantifier_length() const {
        if (rest_[0] == L'*' || rest_[0] == L'+' || rest_[0] == L'?') return 1;
        if (rest_[0] != L'{') return 0;
        constexpr std::wstring_view digits = L"0123456789";
        std::size_t end = rest_.find_first_not_of(digits, 1);
        if (end > 1 && end < rest_.size() && rest_[end] == L',')
            end = rest_.find_first_not_of(digits, end + 1);
        return end > 1 && end < rest_.size() && rest_[end] == L'}' ? end + 1 : 0;
    }

    /// What no quantifier may follow.
    std::optional<std::string> structure() {
        if (accept(L"|")) return "|";
        if (accept(L"^")) return options_.is_multiline ? R"((?<![^\r\n]))" : "^";
        if (accept(L"$")) return options_.is_multiline ? R"((?![^\r\n]))" : R"(\z)";
        if (accept(L"\\b")) return fmt::format("(?:(?<={0})(?!{0})|(?<!{0})(?={0}))", "[0-9A-Z_a-z]");
        if (accept(L"\\B")) return fmt::format("(?:(?<={0})(?={0})|(?<!{0})(?!{0}))", "[0-9A-Z_a-z]");
        if (!accept(L"(")) return std::nullopt;
        ++open_groups_;
        if (accept(L"?:")) return "(?:";
        if (accept(L"?=")) return "(?=";
        if (accept(L"?!")) return "(?!";
        if (accept(L"?")) refuse(Fault::pattern_syntax, "has a kind of group that VBScript lacks");
        ++captures_;
        return "(";
    }

    std::string atom() {
        if (accept(L")")) {
            if (--open_groups_ < 0) refuse(Fault::pattern_syntax, "closes a group that is not open");
            return ")";
        }
        if (accept(L".")) return R"([^\n])";
        if (accept(L"[")) return spelled(bracketed());
        if (!accept(L"\\")) return spelled(with_cases(only(take(1)[0])));
        if (const auto group = rest_.starts_with(L'0') ? std::nullopt : number(10, 1, 2, captures_))
            return fmt::format("(?{}:\\{})", options_.ignores_case ? "i" : "", *group);
        return spelled(with_cases(escape()));
    }

    Characters bracketed() {
        const bool is_negated = accept(L"^");
        Characters all;
        while (!accept(L"]")) {
            const Characters first = member();
            if (first.size() == 1 && !rest_.starts_with(L"-]") && accept(L"-")) {
                const Characters last = member();
                if (last.size() != 1) {
                    all.addAll(last).add(L'-');
                } else if (last.charAt(0) < first.charAt(0)) {
                    refuse(Fault::pattern_range, "has a range that runs backward");
                } else {
                    all.add(first.charAt(0), last.charAt(0));
                }
            }
            all.addAll(first);
        }
        all = with_cases(all);
        return is_negated ? all.complement() : all;
    }

    Characters member() {
        if (rest_.empty()) refuse(Fault::pattern_bracket, "leaves a set open");
        return accept(L"\\") ? escape() : only(take(1)[0]);
    }

    /// What follows a backslash.
    Characters escape() {
        if (rest_.empty()) refuse(Fault::pattern_syntax, "ends in a backslash");
        if (const auto code = number(8, 1, 3, 0xFF)) return only(*code);
        const wchar_t letter = take(1)[0];
        Characters set;
        switch (letter) {
            case L'd':
            case L'D': set.add(L'0', L'9'); break;
            case L's':
            case L'S': set.add(L'\t', L'\r').add(L' '); break;
            case L'w':
            case L'W': set.add(L'0', L'9').add(L'A', L'Z').add(L'a', L'z').add(L'_'); break;
            case L'x': return only(number(16, 2, 2).value_or(letter));
            case L'u': return only(number(16, 4, 4).value_or(letter));
            case L'c': return only(rest_.empty() ? letter : take(1)[0] % 32);
            default:
                const std::size_t control = std::wstring_view{L"btnvfr"}.find(letter);
                return only(control == std::wstring_view::npos ? letter : L'\b' + static_cast<int>(control));
        }
        return letter < L'a' ? set.complement() : set;
    }

    static Characters only(UChar32 character) { return {character, character}; }

    /// ICU's own flag would also match ß to "ss", and put the Kelvin sign in \w.
    [[nodiscard]] Characters with_cases(const Characters& set) const {
        if (!options_.ignores_case) return set;
        const Characters ascii{0, 0x7F};
        Characters narrow = set;
        Characters wide = set;
        narrow.retainAll(ascii).closeOver(USET_CASE_INSENSITIVE).retainAll(ascii);
        // Closing over all of Unicode, as for \S, is slow and adds nothing.
        if (!wide.contains(0x80, UCHAR_MAX_VALUE))
            wide.removeAll(ascii).closeOver(USET_CASE_INSENSITIVE).removeAll(ascii).removeAllStrings();
        return narrow.addAll(wide);
    }

    std::wstring_view pattern_;
    std::wstring_view rest_;
    PatternOptions options_;
    int open_groups_ = 0;
    int captures_ = 0;
};

}  // namespace

std::string icu_pattern(std::wstring_view pattern, PatternOptions options) {
    return Translator{pattern, options}.translate();
}

}  // namespace mqport::script
