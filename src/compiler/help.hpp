// What --help and the man pages say of mqport-c++ and mqport-cc.
#pragma once

namespace mqport::compiler {

/// It follows the program's name.
inline constexpr const char* purpose =
    "runs the compiler on Windows sources, with mqport's flags and libraries";

struct OwnOption {
    const char* name;
    const char* help;
};

/// Every other argument is the compiler's.
inline constexpr OwnOption own_options[] = {
    {"--explain", "List what was adapted"},
    {"--keep-long", "Leave long with 64 bits"},
    {"-finput-charset=NAME", "The code page of files with no byte-order mark, such as windows-1252"},
};

}  // namespace mqport::compiler
