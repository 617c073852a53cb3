#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/error.hpp"
#include "runtime/value.hpp"

namespace mqport::script {

struct Token {
    enum class Kind { name, keyword, literal, symbol, line_end, end };

    Kind kind = Kind::end;
    Position at{};
    std::string spelling{};
    std::string key{};  ///< A folded word, or a symbol. Empty for a literal and for a [bracketed name].
    Value value{};
    bool follows_space = false;
};

/// Lines in `source` end with LF alone. The last token is Kind::end. `first_line` is 1, or -1 to count down.
std::vector<Token> tokenize(std::wstring_view source, int first_line);

}  // namespace mqport::script
