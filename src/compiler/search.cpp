#include "search.hpp"

#include <glob.h>

#include <stdexcept>
#include <utility>

namespace mqport::compiler {
namespace {

/// Used only to mend the letter case of a standard header. The compiler does the real search.
Folders usual_system_folders() {
    Folders folders;
    for (const char* pattern : {"/usr/include/c++/*", "/usr/lib/gcc/*/*/include", "/usr/local/include",
                                "/usr/include/*-linux-*", "/usr/include"}) {
        glob_t found{};
        if (glob(pattern, 0, nullptr, &found) == 0)
            folders.insert(folders.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
        globfree(&found);
    }
    return folders;
}

std::optional<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
    std::error_code ignored;
    if (fs::exists(folder / name, ignored)) return folder / name;
    const auto wanted = lower_case(name.string());
    std::optional<fs::path> found;
    for (const auto& entry : fs::directory_iterator{folder.empty() ? "." : folder, ignored}) {
        const auto path = folder / entry.path().filename();
        if (lower_case(path.filename().string()) != wanted) continue;
        if (found && !fs::equivalent(*found, path, ignored)) {
            throw std::runtime_error{name.string() + " could be " + found->string() + " or " + path.string()};
        }
        found = path;
    }
    return found;
}

}  // namespace

std::optional<fs::path> find_as_windows_does(const fs::path& folder, std::string_view name) {
    std::optional<fs::path> path = folder;
    for (const auto& part : fs::path{replace_all(name, "\\", "/")}) {
        if (path) path = find_entry(*path, part);
    }
    return path;
}

IncludePath::IncludePath(Folders own) : own_{std::move(own)}, libraries_{own_} {
    for (auto& folder : usual_system_folders()) libraries_.push_back(std::move(folder));
}

bool IncludePath::holds_library(const fs::path& folder) const {
    std::error_code ignored;
    const auto real = fs::weakly_canonical(folder, ignored).string() + '/';
    return real.starts_with("/usr/include/") || real.starts_with("/usr/local/include/") ||
           real.starts_with("/usr/lib/") || std::any_of(own_.begin(), own_.end(), [&](const auto& own) {
               return fs::equivalent(own, folder, ignored);
           });
}

void IncludePath::add(std::string_view option, const fs::path& folder) {
    if (is_any(option, {"-isystem", "-idirafter"}) || holds_library(folder)) {
        libraries_.insert(libraries_.begin(), folder);
    } else {
        (option == "-iquote" ? quoted_ : users_).push_back(folder);
    }
}

std::optional<Header> IncludePath::find(std::string_view name, const Folders& includers) const {
    const auto spelling = replace_all(replace_all(name, "\\", "/"), "//", "/");
    const auto exactly = [&](const Folders& folders) -> std::optional<Header> {
        for (const auto& folder : folders) {
            if (is_file(folder / spelling))
                return Header{folder / spelling, !holds_library((folder / spelling).parent_path()), spelling};
        }
        return {};
    };
    const auto loosely = [&](const Folders& folders) -> std::optional<Header> {
        for (const auto& folder : folders) {
            const auto path = find_as_windows_does(folder, spelling);
            if (path && is_file(*path)) return Header{*path, true, spelling, true};
        }
        return {};
    };
    const auto as_library = [](std::optional<Header> header) {
        if (header) header->is_users = false;
        return header;
    };

    if (!includers.empty()) {
        if (auto header = exactly({includers.front()})) return header;
        if (auto header = loosely({includers.front()})) return header;
        if (auto header = exactly(quoted_)) return header;
    }
    if (auto header = exactly(users_)) return header;
    // Before a loose match, so that <string.h> is not the user's String.h.
    if (auto header = as_library(exactly(libraries_)); header && includers.empty()) return header;
    if (!includers.empty()) {
        // Visual C++ also looks beside the files that include this one.
        if (auto header = loosely(includers)) return header;
        if (auto header = loosely(quoted_)) return header;
    }
    if (auto header = loosely(users_)) return header;
    if (auto header = as_library(exactly(libraries_))) return header;
    // A precompiled header is found from every folder of its project.
    if (!includers.empty() && lower_case(spelling) == "stdafx.h") {
        return loosely({includers.back() / "..", includers.back() / "../.."});
    }
    // The headers of libraries have lower-case names, and some have a twin for each usual spelling.
    for (const auto& folder : libraries_) {
        if (is_file(folder / lower_case(spelling)))
            return Header{folder / lower_case(spelling), false, lower_case(spelling)};
    }
    return {};
}

}  // namespace mqport::compiler
