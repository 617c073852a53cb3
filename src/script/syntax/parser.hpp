#pragma once

#include <memory>
#include <string_view>

#include "syntax/syntax.hpp"

namespace mqport::script {

/// Blocks, parentheses and unary operators, taken together.
constexpr int most_nesting = 256;

/// Lines in `source` end with LF alone. Throws Error.
std::unique_ptr<Program> parse(std::wstring_view source);

/// Decides what each name that was not declared in its own procedure refers to.
void bind_names(Program& program);

}  // namespace mqport::script
