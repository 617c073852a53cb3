// From the names that scripts write to the files of this system.
#pragma once

#include <filesystem>
#include <vector>

#include "runtime/arguments.hpp"
#include "runtime/error.hpp"

namespace mqport::script {

namespace fs = std::filesystem;

enum class PathKind { file, folder };

/// The argument, with `/` for each `\`.
std::string slashed(Args arguments, std::size_t i);
/// Why an argument can name no file here, or null.
const char* problem_with_path(Args arguments, std::size_t i);
/// Takes `.`, `..` and a last slash out of `base / name`, without looking at the disk.
fs::path full_path(const fs::path& base, const fs::path& name);
/// The full path that an argument names. Each part that exists has the letter case that it has on the disk.
fs::path path_of(const fs::path& base, Args arguments, std::size_t i = 0);
/// `folder / name`, or the entry that differs from it only in letter case.
fs::path path_in(const fs::path& folder, const fs::path& name);

/// These two follow links. Whatever exists and is no folder is a file.
bool is_there(PathKind kind, const fs::path& path);
fs::path existing(PathKind kind, fs::path path);
/// True for a broken link too.
bool is_taken(const fs::path& path);

/// In order of name.
std::vector<fs::path> entries_of(PathKind kind, const fs::path& folder);
/// Whether the last part has `*` or `?`, and is not the very name of something.
bool is_pattern(const fs::path& path);
/// What a path or a pattern names. Raises an error if that is nothing.
std::vector<fs::path> matches_of(PathKind kind, const fs::path& path);

std::string quoted_path(const fs::path& path);
/// VBScript's error for an errno.
Fault fault_of(int cause);
[[noreturn]] void fail_on_file(const fs::path& path, int cause);

/// Runs `action`, and makes a failure of std::filesystem into the script's error about `path`.
template <class Action>
auto on_disk(const fs::path& path, Action action) {
    try {
        return action();
    } catch (const fs::filesystem_error& error) {
        fail_on_file(path, error.code().value());
    }
}

}  // namespace mqport::script
