// What the operating system knows and the standard library does not.
#pragma once

#include <cstdint>
#include <string>

namespace mqport::platform {

/// Without its domain.
std::string host_name();

/// Changes in the child at each fork, so that state made before it can tell that it was inherited.
std::uint64_t fork_generation() noexcept;

/// Unicode's simple upper-case mapping, whatever the program's locale.
char16_t to_upper(char16_t unit);

}  // namespace mqport::platform
