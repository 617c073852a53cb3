// Names of files and variables, whose letter case Windows ignores. The C runtime uses these too.
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

bool matches_wildcards(std::wstring_view pattern, std::wstring_view name) {
    std::size_t star = pattern.npos;
    std::size_t after_star = 0;
    std::size_t at = 0;
    for (std::size_t letter = 0; letter < name.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            star = at++;
            after_star = letter;
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == name[letter])) {
            ++at, ++letter;
        } else if (star != pattern.npos) {
            at = star + 1;
            letter = ++after_star;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == pattern.npos;
}

}  // namespace

bool fits_pattern(std::string_view pattern, std::string_view name) {
    const std::wstring wanted = folded(pattern);
    const std::wstring key = folded(name);
    // A name with no extension matches "*.*".
    return matches_wildcards(wanted, key) ||
           (key.find('.') == key.npos && matches_wildcards(wanted, key + L'.'));
}

std::string variable_spelling(const std::string& name) {
    if (getenv(name.c_str())) return name;
    const std::wstring wanted = folded(name);
    for (char** entry = environ; entry && *entry; ++entry) {
        const std::string_view other{*entry, strcspn(*entry, "=")};
        if (folded(other) == wanted) return std::string{other};
    }
    return name;
}

}  // namespace mqport::win32
