#include "host/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <random>

#include "runtime/on_exit.hpp"

namespace mqport::script {
namespace {

/// Whether `inner` is `outer` or lies in it, by whatever links.
bool is_inside(const fs::path& inner, const fs::path& outer) {
    const fs::path whole = fs::weakly_canonical(inner);
    const fs::path start = fs::weakly_canonical(outer);
    return std::ranges::mismatch(start, whole).in1 == start.end();
}

bool is_read_only(const fs::path& path) {
    std::error_code ignored;
    return (fs::symlink_status(path, ignored).permissions() & fs::perms::owner_write) == fs::perms::none;
}

void refuse_if_read_only(const fs::path& path) {
    if (is_read_only(path)) fail(Fault::permission, quoted_path(path) + " is read-only.");
}

/// Returns errno, or 0.
int rename_to_free_name(const fs::path& from, const fs::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return 0;
    // EINVAL: the file system, such as NFS, lacks the flag.
    if (errno != EINVAL) return errno;
    if (is_taken(to)) return EEXIST;
    return std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

/// To a name that is free. Links stay links, and files keep their dates.
void duplicate(const fs::path& from, const fs::path& to) {
    if (fs::is_symlink(from)) return fs::copy_symlink(from, to);
    if (fs::is_directory(from)) {
        fs::create_directory(to, from);
        for (const fs::path& each : fs::directory_iterator{from}) duplicate(each, to / each.filename());
    } else {
        fs::copy_file(from, to);
    }
    fs::last_write_time(to, fs::last_write_time(from));
}

/// Copies under another name first, so that a failure leaves `to` as it was.
void duplicate_whole(const fs::path& from, const fs::path& to, bool may_overwrite) {
    const fs::path draft = to.parent_path() / ('.' + temporary_name());
    const OnExit tidy{[&] {
        std::error_code ignored;
        fs::remove_all(draft, ignored);
    }};
    duplicate(from, draft);
    if (may_overwrite) return fs::rename(draft, to);
    if (const int cause = rename_to_free_name(draft, to)) fail_on_file(to, cause);
}

/// Where `source` goes in `folder`. Two sources that differ only in letter case stay two.
fs::path namesake_in(const fs::path& folder, const fs::path& source) {
    fs::path found = path_in(folder, source.filename());
    return is_taken(source.parent_path() / found.filename()) ? folder / source.filename() : found;
}

void merge(const fs::path& from, const fs::path& to, bool may_overwrite) {
    if (fs::is_directory(fs::symlink_status(from))) {
        if (!is_there(PathKind::folder, to)) create_folder(to);
        for (const fs::path& each : fs::directory_iterator{from})
            merge(each, namesake_in(to, each), may_overwrite);
        return;
    }
    if (is_taken(to)) {
        if (!fs::is_symlink(from) && !fs::is_regular_file(to))
            fail(Fault::permission,
                 quoted_path(to) + " is not a file. To copy into a folder, end it with a slash.");
        if (!may_overwrite) fail_on_file(to, EEXIST);
        refuse_if_read_only(to);
    }
    duplicate_whole(from, fs::is_symlink(from) ? to : fs::weakly_canonical(to), may_overwrite);
}

void flush_file_system(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return sync();
    const OnExit closing{[=] { close(descriptor); }};
    if (syncfs(descriptor) != 0) fail_on_file(folder, errno);
}

/// Like on_disk, for an action whose failure may lie at either end.
template <class Action>
void between(const fs::path& from, const fs::path& to, Action action) {
    existing(PathKind::folder, to.parent_path());
    try {
        if (!fs::is_symlink(from) && is_inside(to, from))
            fail(Fault::permission, quoted_path(from) + " cannot be put onto or into itself.");
        action();
    } catch (const fs::filesystem_error& error) {
        fail(fault_of(error.code().value()),
             fmt::format("from {} to {}: {}.", quoted_path(from), quoted_path(to), error.code().message()));
    }
}

}  // namespace

fs::path create_folder(const fs::path& path) {
    if (!on_disk(path, [&] { return fs::create_directory(path); })) fail_on_file(path, EEXIST);
    return path;
}

void copy_entry(const fs::path& from, const fs::path& to, bool may_overwrite) {
    const fs::path source = on_disk(from, [&] { return fs::canonical(from); });
    between(source, to, [&] { merge(source, to, may_overwrite); });
}

fs::path move_entry(const fs::path& from, fs::path to, const fs::path& spelling) {
    const bool changes_case = to == from && !spelling.empty() && path_in(to.parent_path(), spelling) == from;
    if (changes_case) to.replace_filename(spelling);
    if (to == from) return to;
    if (is_taken(to)) fail_on_file(to, EEXIST);
    between(from, to, [&] {
        const int cause = rename_to_free_name(from, to);
        if (cause == 0) return;
        if (cause != EXDEV) throw fs::filesystem_error{"rename", {cause, std::generic_category()}};
        if (access(from.parent_path().c_str(), W_OK) != 0) fail_on_file(from, errno);
        duplicate_whole(from, to, false);
        flush_file_system(to.parent_path());
        fs::remove_all(from);
    });
    return to;
}

void delete_entry(const Host& host, const fs::path& path, bool is_forced) {
    on_disk(path, [&] {
        const bool is_folder = fs::is_directory(fs::symlink_status(path));
        if (is_folder && is_inside(host.folder, path))
            fail(Fault::permission, quoted_path(path) + " is the current folder, or holds it.");
        if (!is_forced) refuse_if_read_only(path);
        if (!is_forced && is_folder)
            std::ranges::for_each(fs::recursive_directory_iterator{path}, refuse_if_read_only);
        if (fs::remove_all(path) == 0) fail_on_file(path, ENOENT);
    });
}

std::string temporary_name() { return fmt::format("rad{:08X}.tmp", std::random_device{}()); }

fs::path temporary_folder(const Host& host) {
    const auto chosen = host.variables.find("TMPDIR");
    return chosen == host.variables.end() || chosen->second.empty() ? "/tmp"
                                                                    : full_path(host.folder, chosen->second);
}

fs::path destination_of(const Host& host, const fs::path& source, Args arguments, std::size_t i,
                        bool is_folder) {
    fs::path path = path_of(host.folder, arguments, i);
    if (is_pattern(path)) arguments.refuse(i, "a path with no wildcard");
    if (!is_folder && !slashed(arguments, i).ends_with('/')) return path;
    return namesake_in(existing(PathKind::folder, path), source);
}

}  // namespace mqport::script
