// Only objects change their type. A reference or a pointer keeps the standard one, and so binds to either.

#include "rewrites.hpp"

namespace mqport::compiler {

bool give_streams_wide_paths(Source& source) {
    const auto& code = source.code;
    bool found = false;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (!is_any(code.text(i), {"ifstream", "ofstream", "fstream", "wifstream", "wofstream", "wfstream"}))
            continue;
        const auto first = code.text(i - 1) == "::" && code.text(i - 2) == "std" ? i - 2 : i;
        if (is_any(code.text(first - 1), {"::", ".", "->", "class", "struct"})) continue;
        const bool declares = code.is_word(i + 1) && code.text(i + 1) != "const";
        // After a colon or a comma it may be a base class's initialiser.
        const bool constructs = code.text(i + 1) == "(" && !is_any(code.text(first - 1), {":", ","});
        if (!declares && !constructs) continue;
        source.replace(code[first], "mqport::crt::WithWidePaths<" + std::string{code.text(first)});
        source.replace(code[i], source.spelling(code[i]) + '>');
        source.note(code[i].line, "a file stream takes Windows paths");
        found = true;
    }
    return found;
}

}  // namespace mqport::compiler
