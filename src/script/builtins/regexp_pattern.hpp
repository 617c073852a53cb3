// VBScript's regular expressions, rewritten in ICU's syntax.
#pragma once

#include <string>
#include <string_view>

namespace mqport::script {

struct PatternOptions {
    bool ignores_case = false;
    bool is_multiline = false;
};

/// Spells out every character and class, so that nothing takes on a meaning that only ICU gives it. The
/// result is ASCII and needs no flags. Raises VBScript's errors for a bad pattern.
std::string icu_pattern(std::wstring_view pattern, PatternOptions options);

}  // namespace mqport::script
