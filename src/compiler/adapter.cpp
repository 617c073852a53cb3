#include "adapter.hpp"

#include <stdexcept>

#include "encoding.hpp"
#include "imports.hpp"

namespace mqport::compiler {
namespace {

/// The compiler reports a refusal, since only it knows whether the line is compiled.
std::string error_directive(std::string_view why) { return "#error " + as_literal(why); }
std::string line_directive(std::size_t line) { return "#line " + std::to_string(line); }

constexpr std::string_view unfollowed_include_warning =
    "#pragma GCC warning \"mqport cannot follow this #include, so its header keeps a 64-bit long. Name the "
    "header\"\n";

}  // namespace

Adapter::Adapter(Dialect dialect, IncludePath include_path, fs::path folder)
    : dialect_{std::move(dialect)}, include_path_{std::move(include_path)}, folder_{std::move(folder)} {}

void Adapter::define(std::string_view definition) {
    const auto equals = definition.find('=');
    if (equals != nowhere)
        macros_[std::string{definition.substr(0, equals)}].emplace_back(definition.substr(equals + 1));
}

fs::path Adapter::add_source(const fs::path& path) { return add(path, {}); }

std::optional<fs::path> Adapter::add_forced_include(std::string_view name) {
    const auto header = include_path_.find(name, {fs::path{}});
    if (!header || !header->is_users) return {};
    if (!is_file(name)) notes_.push_back("-include " + std::string{name} + " is " + header->path.string());
    return add(header->path, {});
}

fs::path Adapter::add(const fs::path& path, Folders includers) {
    constexpr std::size_t deepest = 200;  // As in g++ and clang.
    if (includers.size() > deepest) throw std::runtime_error{"#include is nested more than 200 deep"};
    const bool is_stream = path == "-" || !is_file(path);
    reads_stream_ = reads_stream_ || is_stream;

    // The name stays, since the compiler names its outputs after it.
    const auto copy_path = folder_ / std::to_string(copies_.size()) / path.filename();
    const auto [known, is_new] =
        copy_by_real_path_.emplace(is_stream ? path : fs::canonical(path), copy_path);
    if (is_new) {
        auto& copy = copies_.emplace_back(Copy{path, copy_path, {}});
        includers.insert(includers.begin(), path.parent_path());
        copy.text = path == "-" ? adapt("<stdin>", read_file("/dev/stdin"), includers)
                                : adapt(path.string(), read_file(path), includers);
    }
    return known->second;
}

std::string Adapter::adapt(const std::string& name, std::string_view bytes, const Folders& includers) {
    auto decoded = decode(bytes, dialect_.charset);
    if (!decoded.fault.empty()) {
        const auto line = 1 + std::count(decoded.text.begin(), decoded.text.end(), '\n');
        notes_.push_back(name + ':' + std::to_string(line) + ": refused, as it is not text");
        return line_directive(line) + ' ' + as_literal(name) + '\n' + error_directive(decoded.fault) + '\n';
    }

    Source source{std::move(decoded.text)};
    if (!decoded.adapted.empty()) source.note(1, decoded.adapted);
    adapt_directives(source, includers);
    if (!dialect_.keeps_long) narrow_long(source);
    rewrite_sized_suffixes(source);
    rewrite_entry_points(source);
    refuse_structured_exceptions(source);
    std::string prologue;
    if (dialect_.is_cpp) {
        drop_throw_specifications(source);
        drop_annotations(source);
        split_jumped_initialisations(source, macros_);
        if (give_streams_wide_paths(source)) prologue = "#include <mqport/wide_path.hpp>\n";
        if (give_exceptions_text(source)) prologue += "#include <mqport/exception_text.hpp>\n";
    }
    for (const auto& [line, what] : source.notes)
        notes_.push_back(name + ':' + std::to_string(line).append(": ").append(what));
    return prologue + line_directive(1) + ' ' + as_literal(name) + '\n' + source.edited();
}

void Adapter::adapt_directives(Source& source, const Folders& includers) {
    bool has_added_lines = false;
    for (const auto& directive : source.directives) {
        const auto& tokens = directive.tokens;
        const auto name = tokens.text(0);
        try {
            if (name == "include") {
                if (adapt_include(source, directive, includers) || dialect_.keeps_long) continue;
                // Not an error, since libraries such as FreeType name their own headers this way.
                source.replace(directive, std::string{unfollowed_include_warning} +
                                              line_directive(directive.line) + '\n' +
                                              std::string{directive.text} + '\n' +
                                              line_directive(directive.next_line));
                source.note(directive.line, "cannot follow this #include");
                has_added_lines = true;
            } else if (name == "import" && !tokens.text(1).ends_with(".h>") &&
                       !tokens.text(1).ends_with(".h\"")) {
                // An #import of a header is Objective-C's, in some library's unused branch.
                if (!dialect_.is_cpp) throw std::runtime_error{"#import needs C++. In C, include mqoai.h"};
                source.replace(directive,
                               translate_import(tokens, include_path_) + line_directive(directive.next_line));
                source.note(directive.line, "#import includes mqport's header");
                has_added_lines = true;
            } else if (name == "define") {
                auto& body = macros_[std::string{tokens.text(1)}];
                for (std::size_t i = 2; i < tokens.size(); ++i) body.emplace_back(tokens.text(i));
            } else if (name == "pragma" && tokens.text(1) == "comment") {
                // clang would hand it to the linker.
                source.replace(directive, "");
                source.note(directive.line, "dropped #pragma comment");
            } else if (has_added_lines && is_any(name, {"else", "elif", "endif"})) {
                // The #line after an #import is skipped if its branch is.
                source.replace(directive,
                               std::string{directive.text} + '\n' + line_directive(directive.next_line));
            }
        } catch (const std::runtime_error& refusal) {
            source.replace(directive, error_directive(refusal.what()));
            source.note(directive.line, std::string{"refused: "} + refusal.what());
        }
    }
}

bool Adapter::adapt_include(Source& source, const Directive& directive, const Folders& includers) {
    std::string written{directive.tokens.text(1)};
    if (const auto macro = macros_.find(written); macro != macros_.end() && macro->second.size() == 1)
        written = macro->second[0];
    const bool is_quoted = written.starts_with('"');
    if (written.size() < 3 || !(is_quoted || written.starts_with('<'))) return false;

    const auto name = written.substr(1, written.size() - 2);
    const auto header = include_path_.find(name, is_quoted ? includers : Folders{});
    if (!header) return true;
    if (header->is_users) {
        source.replace(directive, "#include \"" + add(header->path, includers).string() + '"');
    } else if (header->name != name) {
        source.replace(directive, "#include <" + header->name + '>');
    }
    if (header->name != name || header->is_hidden)
        source.note(directive.line, written + " is " + header->path.string());
    return true;
}

}  // namespace mqport::compiler
