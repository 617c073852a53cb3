// The files of page/, which embed_page.cmake builds into the command.
#pragma once

#include <optional>
#include <string_view>

namespace mqport::console {

std::optional<std::string_view> page_file(std::string_view name);

}  // namespace mqport::console
