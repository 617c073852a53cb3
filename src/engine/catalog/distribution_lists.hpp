// Distribution lists. A list is expanded when it is opened, so a later change does not reach open handles.
#pragma once

#include "engine/names.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Replaces each distribution list, nested ones too, with its members. A list named twice counts once.
std::vector<FormatName> expand_lists(UnitOfWork& work, std::vector<FormatName> names);

}  // namespace mqport::engine
