// The real compiler, mqport's files, and the flags that join them.
#pragma once

#include "search.hpp"
#include "text.hpp"

namespace mqport::compiler {

struct Installation {
    fs::path library_folder;
    Folders header_folders;
};

/// The installation or build tree that this program is in.
Installation find_installation();

/// $MQPORT_CXX, else $CXX, else c++, passing over whatever names this program; likewise for C.
Words choose_compiler(bool is_cpp_driver, bool ignores_environment);
bool is_clang(const Words& compiler);

/// They go before the user's flags, which can so undo them.
Words compile_flags(const Installation& installation, bool is_cpp, bool for_clang);
/// The -std to put after the user's, if theirs is older than mqport's headers allow.
Words standard_flags(std::string_view users_standard, bool is_cpp);
Words link_flags(const Installation& installation);

}  // namespace mqport::compiler
