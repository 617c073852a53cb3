// The constants that every script starts with.
#pragma once

#include <optional>
#include <string>

#include "runtime/value.hpp"

namespace mqport::script {

/// Both take a folded name.
std::optional<Value> find_msmq_constant(const std::string& name);
std::optional<Value> find_language_constant(const std::string& name);

}  // namespace mqport::script
