// This computer's list of other computers' stores. The engine only keeps it: src/interop opens them.
#pragma once

#include <optional>

#include "engine/management.hpp"

namespace mqport::engine {

inline constexpr std::size_t max_other_computers = 1000;

/// Adds an entry, or replaces the one of that name in any letter case.
void set_other_computer(Engine& engine, TextView name, TextView store);
void remove_other_computer(Engine& engine, TextView name);
std::optional<OtherComputer> find_other_computer(Engine& engine, TextView name);

/// The name or address of the computer that a queue is on. Empty if it is this one, or is not known.
std::optional<Text> remote_host_of(Engine& engine, TextView format_name);

}  // namespace mqport::engine
