#include "host/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <climits>
#include <map>
#include <set>

namespace mqport::script {
namespace {

std::wstring caseless(const fs::path& name) { return to_lower(from_utf8(name.native())); }

/// The entries of `folder` that are `name` in any letter case.
///
/// Reading a large folder for each new file would take quadratic time. So its names are kept for twenty
/// times as long as they took to read, with every name asked about since, which the script may have created.
std::vector<fs::path> spellings_of(const fs::path& folder, const fs::path& name) {
    using Clock = std::chrono::steady_clock;
    struct Index {
        std::map<std::wstring, std::set<std::string>> names;
        Clock::time_point expiry;
    };
    constexpr std::size_t large = 200;
    thread_local std::map<fs::path, Index> indexes;

    const auto start = Clock::now();
    std::erase_if(indexes, [&](const auto& each) { return each.second.expiry <= start; });
    const auto [place, is_new] = indexes.try_emplace(folder);
    Index& index = place->second;
    if (is_new) {
        std::error_code error;
        for (fs::directory_iterator each{folder, error}, end; each != end; each.increment(error))
            index.names[caseless(each->path().filename())].insert(each->path().filename());
        if (index.names.size() >= large) index.expiry = start + 20 * (Clock::now() - start);
    }
    std::set<std::string>& candidates = index.names[caseless(name)];
    std::vector<fs::path> found;
    for (const std::string& each : candidates) {
        if (is_taken(folder / each)) found.push_back(folder / each);
    }
    candidates.insert(name);
    return found;
}

bool fits_wildcards(std::wstring_view name, std::wstring_view pattern) {
    std::size_t next = 0;
    std::size_t after_star = 0;
    std::size_t star_reach = 0;
    for (std::size_t i = 0; i < name.size();) {
        const wchar_t wanted = next < pattern.size() ? pattern[next] : L'\0';
        if (wanted == L'*') {
            after_star = ++next;
            star_reach = i;
        } else if (wanted == L'?' || wanted == name[i]) {
            ++next;
            ++i;
        } else if (after_star != 0) {
            next = after_star;
            i = ++star_reach;
        } else {
            return false;
        }
    }
    // As on Windows, "*.*" also takes a name with no dot.
    return pattern.substr(next) == L".*" || pattern.find_first_not_of(L'*', next) == std::wstring_view::npos;
}

[[noreturn]] void fail_as_absent(PathKind kind, const fs::path& path) {
    if (kind == PathKind::file) fail_on_file(path, ENOENT);
    fail(Fault::path_not_found, fmt::format("there is no folder {}.", quoted_path(path)));
}

}  // namespace

std::string slashed(Args arguments, std::size_t i) {
    std::string name = arguments.utf8(i);
    if (name.find('\0') != std::string::npos) arguments.refuse(i, "a name with no null character");
    std::ranges::replace(name, '\\', '/');
    return name;
}

const char* problem_with_path(Args arguments, std::size_t i) {
    const std::string name = slashed(arguments, i);
    if (name.empty()) return "is empty";
    if (arguments.utf8(i).starts_with("\\\\")) return "names a network share. Mount it, and use that folder";
    const bool has_drive =
        std::isalpha(static_cast<unsigned char>(name[0])) && (name + '/').substr(1, 2) == ":/";
    return has_drive ? "names a drive, and this system has no drive letters" : nullptr;
}

fs::path full_path(const fs::path& base, const fs::path& name) {
    const fs::path path = (base / name).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

fs::path path_of(const fs::path& base, Args arguments, std::size_t i) {
    if (const char* problem = problem_with_path(arguments, i))
        fail(Fault::path_not_found, fmt::format("the path {} {}.", quote(arguments.text(i).view()), problem));
    fs::path written = full_path(base, slashed(arguments, i));
    if (written.native().size() >= PATH_MAX) fail_on_file(written.filename(), ENAMETOOLONG);
    if (is_taken(written)) return written;
    fs::path found;
    for (const fs::path& part : written) found = path_in(found, part);
    return found;
}

fs::path path_in(const fs::path& folder, const fs::path& name) {
    if (is_taken(folder / name)) return folder / name;
    const std::vector<fs::path> found = spellings_of(folder, name);
    if (found.size() > 1) {
        fail(Fault::path_not_found,
             fmt::format("{} could be {} or {}, which differ only in letter case.", quoted_path(name),
                         quoted_path(found[0].filename()), quoted_path(found[1].filename())));
    }
    return found.empty() ? folder / name : found[0];
}

bool is_there(PathKind kind, const fs::path& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    return fs::exists(status) && fs::is_directory(status) == (kind == PathKind::folder);
}

fs::path existing(PathKind kind, fs::path path) {
    if (is_there(kind, path)) return path;
    on_disk(path, [&] { return fs::status(path); });
    fail_as_absent(kind, path);
}

bool is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

std::vector<fs::path> entries_of(PathKind kind, const fs::path& folder) {
    std::map<std::pair<std::wstring, std::string>, fs::path> by_name;
    on_disk(existing(PathKind::folder, folder), [&] {
        for (const fs::path& each : fs::directory_iterator{folder}) {
            if (is_there(kind, each)) by_name[{caseless(each.filename()), each.filename()}] = each;
        }
    });
    std::vector<fs::path> found;
    found.reserve(by_name.size());
    for (auto& [name, path] : by_name) found.push_back(std::move(path));
    return found;
}

bool is_pattern(const fs::path& path) {
    return path.filename().native().find_first_of("*?") != std::string::npos && !is_taken(path);
}

std::vector<fs::path> matches_of(PathKind kind, const fs::path& path) {
    if (!is_pattern(path)) return {existing(kind, path)};
    // That is what `folder & "\*"` gives when the variable is empty.
    if (path.parent_path() == path.root_path())
        fail(Fault::permission, fmt::format("{} has a wildcard in the root folder.", quoted_path(path)));
    const std::wstring pattern = caseless(path.filename());
    std::vector<fs::path> found = entries_of(kind, path.parent_path());
    std::erase_if(found,
                  [&](const fs::path& each) { return !fits_wildcards(caseless(each.filename()), pattern); });
    if (found.empty()) fail_as_absent(kind, path);
    return found;
}

// Not quote(), which would cut off the end, where the file's name is.
std::string quoted_path(const fs::path& path) { return '"' + path.string() + '"'; }

Fault fault_of(int cause) {
    struct Row {
        int cause;
        Fault fault;
    };
    constexpr Row faults[] = {
        {ENOENT, Fault::file_not_found}, {EEXIST, Fault::file_exists}, {ENOTDIR, Fault::path_not_found},
        {EACCES, Fault::permission},     {EPERM, Fault::permission},   {EISDIR, Fault::permission},
        {EROFS, Fault::permission},      {EBUSY, Fault::permission},   {ENAMETOOLONG, Fault::file_name},
        {EMFILE, Fault::too_many_files}, {ENOSPC, Fault::disk_full},   {EDQUOT, Fault::disk_full},
    };
    const auto* const row = std::ranges::find(faults, cause, &Row::cause);
    return row == std::end(faults) ? Fault::device : row->fault;
}

void fail_on_file(const fs::path& path, int cause) {
    if (cause == ENOENT && path.has_parent_path() && !is_there(PathKind::folder, path.parent_path()))
        fail_as_absent(PathKind::folder, path.parent_path());
    fail(fault_of(cause), fmt::format("{}: {}.", quoted_path(path), std::generic_category().message(cause)));
}

}  // namespace mqport::script
