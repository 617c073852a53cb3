// Adapts sources and the user's headers that they reach, in memory.
//
// If one file changes, all are copied, and each #include of one names its copy. So no file is ever seen both
// as a copy and as itself, which would defeat #pragma once. Each copy starts with a #line that names the
// user's file.
#pragma once

#include <deque>
#include <map>

#include "rewrites.hpp"
#include "search.hpp"

namespace mqport::compiler {

struct Dialect {
    bool is_cpp = true;
    bool keeps_long = false;
    std::string charset = "UTF-8";
};

struct Copy {
    fs::path original;
    fs::path path;
    std::string text;
};

class Adapter {
public:
    /// The copies' paths are inside `folder`, which is not touched.
    Adapter(Dialect dialect, IncludePath include_path, fs::path folder);

    /// Takes the value of a -D, since an #include may name a macro.
    void define(std::string_view definition);
    /// Each returns the path of the copy. "-" is the standard input. A library's header gets no copy.
    fs::path add_source(const fs::path& path);
    std::optional<fs::path> add_forced_include(std::string_view name);

    bool needs_copies() const { return reads_stream_ || !notes_.empty(); }
    const std::deque<Copy>& copies() const { return copies_; }
    /// "file:line: what was adapted"
    const Words& notes() const { return notes_; }

private:
    fs::path add(const fs::path& path, Folders includers);
    std::string adapt(const std::string& name, std::string_view bytes, const Folders& includers);
    void adapt_directives(Source& source, const Folders& includers);
    /// False if a macro hides the name of the header.
    bool adapt_include(Source& source, const Directive& directive, const Folders& includers);

    Dialect dialect_;
    IncludePath include_path_;
    fs::path folder_;
    Macros macros_;
    std::map<fs::path, fs::path> copy_by_real_path_;
    std::deque<Copy> copies_;
    Words notes_;
    bool reads_stream_ = false;
};

}  // namespace mqport::compiler
