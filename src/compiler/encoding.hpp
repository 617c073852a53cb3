// Turns a file's bytes into UTF-8 with LF line ends.
#pragma once

#include <string>
#include <string_view>

namespace mqport::compiler {

struct Decoded {
    std::string text;     ///< Up to the first fault, if there is one.
    std::string fault;    ///< Why the bytes are not text.
    std::string adapted;  ///< What the compiler could not have read itself.
};

/// A byte-order mark wins over `charset`. Throws if iconv does not know the charset.
Decoded decode(std::string_view bytes, std::string charset);

}  // namespace mqport::compiler
