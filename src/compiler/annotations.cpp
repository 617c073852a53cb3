#include "rewrites.hpp"

namespace mqport::compiler {

void drop_annotations(Source& source) {
    const auto& code = source.code;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (!is_any(code.text(i), {"__in", "__out"}) || !is_any(code.text(i - 1), {"(", ","})) continue;
        if (!code.is_word(i + 1) && code.text(i + 1) != "::") continue;
        source.replace(code[i], "");
        source.note(code[i].line, "dropped " + std::string{code.text(i)});
    }
}

}  // namespace mqport::compiler
