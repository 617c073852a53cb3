#pragma once

#include "engine/names.hpp"
#include "work.hpp"

namespace mqport::engine {

/// Replaces each distribution list, nested ones too, with its members. A list named twice counts once.
std::vector<FormatName> expand_lists(Work& work, std::vector<FormatName> names);

}  // namespace mqport::engine
