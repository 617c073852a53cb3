#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace mqport::shim {

// Unlike towlower, it does not depend on the C locale.
constexpr wchar_t ascii_lower(wchar_t c) { return c >= L'A' && c <= L'Z' ? c - L'A' + L'a' : c; }

constexpr bool equal_in_any_case(std::wstring_view a, std::wstring_view b) {
    return std::ranges::equal(a, b, {}, ascii_lower, ascii_lower);
}

// Reads text from left to right. A take that does not match consumes nothing.
class Scanner {
public:
    explicit Scanner(std::wstring_view text) : rest_{text} {}

    bool done() const { return rest_.empty(); }

    // Matches in any letter case.
    bool take(std::wstring_view word) {
        if (!equal_in_any_case(rest_.substr(0, word.size()), word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    // The longest run of these ASCII characters, in lower case.
    std::string take_run(std::wstring_view characters) {
        std::string run;
        for (; !done() && characters.find(ascii_lower(rest_.front())) != characters.npos;
             rest_.remove_prefix(1)) {
            run += static_cast<char>(ascii_lower(rest_.front()));
        }
        return run;
    }

    std::string take_digits() { return take_run(L"0123456789"); }
    void skip_spaces() { take_run(L" \t\r\n"); }

private:
    std::wstring_view rest_;
};

}  // namespace mqport::shim
