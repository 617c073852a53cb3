#pragma once

#include <cstddef>

namespace mqport::platform {

/// How many more bytes of stack the calling thread may use. A stack with no limit counts as 256 MB.
std::size_t stack_left() noexcept;

}  // namespace mqport::platform
