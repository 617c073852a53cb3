// Finds the file that an #include means on Windows.
#pragma once

#include <optional>

#include "files.hpp"
#include "text.hpp"

namespace mqport::compiler {

using Folders = std::vector<fs::path>;

/// `name` inside `folder`, whatever its slashes and letter case. Throws if two files fit and neither exactly.
std::optional<fs::path> find_as_windows_does(const fs::path& folder, std::string_view name);

struct Header {
    fs::path path;
    bool is_users = false;   ///< The user's own, and so adapted. A library's is not.
    std::string name;        ///< How to spell it in an #include, if it is not hidden.
    bool is_hidden = false;  ///< The compiler would not find it by itself.
};

class IncludePath {
public:
    /// `own` holds mqport's headers.
    explicit IncludePath(Folders own);

    /// Takes -I, -iquote, -isystem or -idirafter.
    void add(std::string_view option, const fs::path& folder);
    /// `includers` are the folders of the files being read, innermost first, or none for <name>.
    std::optional<Header> find(std::string_view name, const Folders& includers) const;

private:
    bool holds_library(const fs::path& folder) const;

    Folders own_;
    Folders quoted_;
    Folders users_;
    Folders libraries_;
};

}  // namespace mqport::compiler
