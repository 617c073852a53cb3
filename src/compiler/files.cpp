#include "files.hpp"

#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

namespace mqport::compiler {

std::string read_file(const fs::path& path) {
    std::ifstream in{path, std::ios::binary};
    if (!in) throw std::system_error{errno, std::generic_category(), "cannot read " + path.string()};
    return {std::istreambuf_iterator<char>{in}, {}};
}

void write_file(const fs::path& path, std::string_view content) {
    std::ofstream out{path, std::ios::binary};
    out << content << std::flush;
    if (!out) throw std::system_error{errno, std::generic_category(), "cannot write " + path.string()};
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

}  // namespace mqport::compiler
