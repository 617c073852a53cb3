// #import, whose attributes the compiler would ignore.
#pragma once

#include <string>

#include "search.hpp"
#include "source.hpp"

namespace mqport::compiler {

/// The lines that stand for the directive. Throws if it names another library, or cannot be honoured.
std::string translate_import(const Tokens& directive, const IncludePath& path);

}  // namespace mqport::compiler
