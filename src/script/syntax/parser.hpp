#pragma once

#include <memory>
#include <string_view>

#include "syntax/syntax.hpp"

namespace mqport::script {

/// Blocks, parentheses and unary operators, taken together.
constexpr int most_nesting = 256;

/// A file, or what a script gives to Execute or Eval. Only a file's lines count up from 1: the others' count
/// down from -1, so that a Position tells which it is in.
enum class Source { file, statements, expression };

/// Lines in `source` end with LF alone. An expression becomes the initializer of the main procedure's result.
/// Throws Error.
std::unique_ptr<Program> parse(std::wstring_view source, Source kind = Source::file,
                               bool is_explicit = false);

/// Decides what each name that is not declared means, if no scope further out has it.
void bind_names(Program& program, Source kind);

}  // namespace mqport::script
