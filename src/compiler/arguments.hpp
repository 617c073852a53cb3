// The compiler's command line, read as far as the wrapper needs.
#pragma once

#include "adapter.hpp"
#include "text.hpp"

namespace mqport::compiler {

struct Argument {
    enum class Kind { option, source, other_input };
    Kind kind = Kind::option;
    Words words;           ///< As they were given.
    std::string option;    ///< For an option that takes a value, joined to it or not.
    std::string value;     ///< That value, or an input's path.
    std::string language;  ///< The -x that a source needs because of how its extension is spelled.
};

struct Arguments {
    std::vector<Argument> all;  ///< With response files read, and without the wrapper's own options.
    Words launched;             ///< The compiler named after --launch.
    Dialect dialect;
    bool explains = false;

    bool has(Argument::Kind kind) const;
    bool has(std::initializer_list<std::string_view> flags) const;
    /// The last value of the option, or nothing.
    std::string value_of(std::string_view option) const;
};

/// Throws on misuse.
Arguments read_arguments(const Words& words, bool is_cpp_driver);

}  // namespace mqport::compiler
