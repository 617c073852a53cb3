// Paths, and finding files.
#include <io.h>

#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include "win32_support.hpp"

namespace mqport::crt {
namespace {

std::string with_slashes(int wide, const void* path) {
    std::string text = utf8_of(wide, path);
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::array<std::string_view, 4> parts_of_path(std::string_view path) {
    const std::string_view drive = path.substr(0, path.size() >= 2 && path[1] == ':' ? 2 : 0);
    path.remove_prefix(drive.size());
    const std::string_view folder = path.substr(0, path.find_last_of("/\\") + 1);
    path.remove_prefix(folder.size());
    const std::string_view name = path.substr(0, path.rfind('.'));
    return {drive, folder, name, path.substr(name.size())};
}

struct FileSearch {
    std::string folder;
    /// Those still to be given, the next one last.
    std::vector<std::string> names;
};

/// Handles are small numbers, since old code keeps them in a long or an int.
struct FileSearches {
    static FileSearches& instance() {
        static auto& searches = *std::make_unique<FileSearches>().release();
        return searches;
    }

    std::mutex mutex;
    std::map<intptr_t, FileSearch> open;
    intptr_t last_handle = 0;
};

FileSearch search_for(const std::string& path) {
    FileSearch search{path.substr(0, path.rfind('/') + 1), {}};
    const std::string pattern = path.substr(search.folder.size());
    const auto consider = [&](const std::string& name) {
        if (win32::fits_pattern(pattern, name)) search.names.push_back(name);
    };
    std::error_code error;
    std::filesystem::directory_iterator entry{search.folder + '.', error};
    if (error) return search;
    consider(".");
    consider("..");
    for (; entry != end(entry); entry.increment(error)) consider(entry->path().filename());
    std::ranges::sort(search.names, std::greater{});
    return search;
}

template <class Found>
int give_next_file(FileSearch& search, Found* found) {
    require(found != nullptr, "the result is null");
    for (; !search.names.empty(); search.names.pop_back()) {
        const std::string& name = search.names.back();
        struct stat status {};
        if (stat((search.folder + name).c_str(), &status) != 0) continue;
        found->attrib =
            (S_ISDIR(status.st_mode) ? _A_SUBDIR : _A_ARCH) | (status.st_mode & 0222 ? 0 : _A_RDONLY);
        found->time_create = status.st_ctime;
        found->time_access = status.st_atime;
        found->time_write = status.st_mtime;
        found->size = S_ISDIR(status.st_mode) ? 0 : static_cast<_fsize_t>(status.st_size);
        give_text(std::is_same_v<Found, _wfinddata_t>, found->name, std::size(found->name), name);
        search.names.pop_back();
        return 0;
    }
    errno = ENOENT;
    return -1;
}

int give_next_file(FileSearch& search, int wide, void* found) {
    return wide ? give_next_file(search, static_cast<_wfinddata_t*>(found))
                : give_next_file(search, static_cast<_finddata_t*>(found));
}

}  // namespace
}  // namespace mqport::crt

const char* mqport_native_path(mqport_path_buffer to, int wide, const void* path) noexcept {
    using namespace mqport::crt;
    to[0] = 0;
    crt_call("fopen",
             [&] { return give_text(0, to, sizeof(mqport_path_buffer), with_slashes(wide, path), true); });
    return to;
}

int mqport_remove(const char* path) noexcept {
    mqport_path_buffer native;
    return std::remove(mqport_native_path(native, 0, path));
}

int mqport_rename(const char* from, const char* to) noexcept {
    mqport_path_buffer native_from, native_to;
    return std::rename(mqport_native_path(native_from, 0, from), mqport_native_path(native_to, 0, to));
}

errno_t mqport_split_path(int wide, const void* path, const mqport_path_part parts[4]) noexcept {
    using namespace mqport::crt;
    return errno_call("_splitpath_s", [&] {
        require(path != nullptr, "the path is null");
        const std::string text = utf8_of(wide, path);
        const auto found = parts_of_path(text);
        bool fits = true;
        for (std::size_t i = 0; i < found.size(); ++i) {
            require(!parts[i].to == (parts[i].size == 0), "a buffer and its size disagree");
            if (parts[i].to && size_for(wide, found[i]) > parts[i].size) fits = false;
        }
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (parts[i].to) give_text(wide, parts[i].to, parts[i].size, fits ? found[i] : "");
        }
        return fits ? 0 : errno = ERANGE;
    });
}

errno_t mqport_make_path(int wide, void* to, size_t size, const void* drive, const void* folder,
                         const void* name, const void* extension) noexcept {
    using namespace mqport::crt;
    return errno_call("_makepath_s", [&] {
        std::string path = utf8_of(wide, drive).substr(0, 1);
        if (!path.empty()) path += ':';
        const std::string middle = utf8_of(wide, folder);
        path += middle;
        // A slash also suits the calls that take no backslash, unless the folder has those already.
        if (!middle.empty() && !middle.ends_with('/') && !middle.ends_with('\\')) {
            path += middle.find('\\') == middle.npos ? '/' : '\\';
        }
        path += utf8_of(wide, name);
        const std::string ending = utf8_of(wide, extension);
        if (!ending.empty() && !ending.starts_with('.')) path += '.';
        return give_text(wide, to, size, path + ending);
    });
}

void* mqport_full_path(int wide, void* to, size_t size, const void* path) noexcept {
    using namespace mqport::crt;
    const errno_t failure = errno_call("_fullpath", [&] {
        std::error_code error;
        const std::string given = with_slashes(wide, path);
        std::string full = std::filesystem::absolute(given.empty() ? "." : given, error).lexically_normal();
        if (error) return errno = error.value();
        if (full.size() > 1 && full.ends_with('/') && !given.ends_with('/')) full.pop_back();
        if (to) return size_for(wide, full) <= size ? give_text(wide, to, size, full) : errno = ERANGE;
        to = allocate_text(wide, full, path ? 0 : size);
        return 0;
    });
    return failure ? nullptr : to;
}

intptr_t mqport_find_first(int wide, const void* pattern, void* found) noexcept {
    using namespace mqport::crt;
    return crt_call("_findfirst", [&] {
        require(pattern != nullptr, "the pattern is null");
        FileSearch search = search_for(with_slashes(wide, pattern));
        if (give_next_file(search, wide, found) != 0) return -1;
        auto& searches = FileSearches::instance();
        const std::scoped_lock lock{searches.mutex};
        searches.last_handle = searches.last_handle % INT32_MAX + 1;
        searches.open[searches.last_handle] = std::move(search);
        return static_cast<int>(searches.last_handle);
    });
}

int mqport_find_next(int wide, intptr_t search, void* found) noexcept {
    using namespace mqport::crt;
    return crt_call("_findnext", [&] {
        auto& searches = FileSearches::instance();
        const std::scoped_lock lock{searches.mutex};
        require(searches.open.contains(search), "the search is not open");
        return give_next_file(searches.open[search], wide, found);
    });
}

int mqport_find_close(intptr_t search) noexcept {
    using namespace mqport::crt;
    return crt_call("_findclose", [&] {
        auto& searches = FileSearches::instance();
        const std::scoped_lock lock{searches.mutex};
        if (searches.open.erase(search) > 0) return 0;
        errno = ENOENT;
        return -1;
    });
}
