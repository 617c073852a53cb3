// Whole files. A read or a write that fails throws, and names the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mqport::compiler {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path);
void write_file(const fs::path& path, std::string_view content);
bool is_file(const fs::path& path);

}  // namespace mqport::compiler
