// Puts the user's paths where the compiler wrote those of the copies.
#pragma once

#include "adapter.hpp"
#include "arguments.hpp"

namespace mqport::compiler {

/// Flags that do so in debug information.
Words prefix_maps(const std::deque<Copy>& copies);
/// Whether the compiler will print preprocessed text or dependencies.
bool prints_paths(const Arguments& arguments);
std::string restore_printed(std::string_view text, const Arguments& arguments,
                            const std::deque<Copy>& copies);
/// Mends dependency files and preprocessed files.
void restore_written(const Arguments& arguments, const std::deque<Copy>& copies);

}  // namespace mqport::compiler
