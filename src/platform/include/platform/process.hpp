// Which process this is.
#pragma once

#include <cstdint>
#include <string>

namespace mqport::platform {

std::uint32_t process_id();
/// Without its folder.
std::string program_name();

}  // namespace mqport::platform
