// Parses the part of MIDL that an Automation type library needs. Anything else is an error, never skipped.
#pragma once

#include "lexer.hpp"
#include "model.hpp"

namespace mqport::idl {

/// Throws Error.
Library parse(const std::string& path, const ReadFile& read);

}  // namespace mqport::idl
