// Files and folders by name.
#include <fcntl.h>

#include <filesystem>

#include "win32_file.hpp"

namespace mqport::win32 {
namespace {

namespace fs = std::filesystem;

bool is_present(const fs::path& path) {
    return faccessat(AT_FDCWD, path.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0;
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

void check_code(const std::error_code& error, const std::string& path) {
    errno = error.value();
    if (error) fail_with_errno(path);
}

std::vector<std::string> names_in(const fs::path& folder, std::error_code& error) {
    std::vector<std::string> names;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error))
        names.push_back(entry->path().filename());
    return names;
}

std::string with_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

DWORD attributes_of(const struct stat& status) {
    if (S_ISDIR(status.st_mode)) return FILE_ATTRIBUTE_DIRECTORY;
    return FILE_ATTRIBUTE_ARCHIVE | (status.st_mode & S_IWUSR ? 0 : FILE_ATTRIBUTE_READONLY);
}

struct Search final : Closable {
    template <class Found>
    bool next(Found& found) {
        const std::lock_guard lock{guard};
        for (; !names.empty(); names.pop_back()) {
            struct stat status {};
            if (stat((folder / names.back()).c_str(), &status) != 0) continue;
            found = {};
            found.dwFileAttributes = attributes_of(status);
            found.ftLastAccessTime = file_time(status.st_atim);
            found.ftLastWriteTime = file_time(status.st_mtim);
            const std::uint64_t size = S_ISDIR(status.st_mode) ? 0 : status.st_size;
            found.nFileSizeHigh = static_cast<DWORD>(size >> 32);
            found.nFileSizeLow = static_cast<DWORD>(size);
            Text{sizeof found.cFileName[0]}.cut(names.back(), found.cFileName, MAX_PATH);
            names.pop_back();
            return true;
        }
        return false;
    }
    bool next(std::size_t width, void* found) {
        if (!found) fail(ERROR_INVALID_PARAMETER);
        return width == 1 ? next(*static_cast<WIN32_FIND_DATAA*>(found))
                          : next(*static_cast<WIN32_FIND_DATAW*>(found));
    }

    std::mutex guard;
    fs::path folder;
    /// The next is last.
    std::vector<std::string> names;
};

void copy_whole(const std::string& from, const std::string& to, bool replaces) {
    if (!is_present(from)) fail_with_errno(from);
    std::error_code error;
    fs::copy_file(from, to, replaces ? fs::copy_options::overwrite_existing : fs::copy_options::none, error);
    check(error != std::errc::file_exists, ERROR_FILE_EXISTS);
    check_code(error, to);
    fs::last_write_time(to, fs::last_write_time(from, error), error);
}

}  // namespace

std::string native_path(const Text& text, const void* path) {
    std::string given = with_slashes(text.read(path));
    check(!given.empty(), ERROR_PATH_NOT_FOUND);
    if (is_present(given)) return given;
    fs::path found;
    for (const fs::path& part : fs::path{given}) {
        found /= part;
        if (is_present(found)) continue;
        std::error_code ignored;
        auto names = names_in(folder_of(found), ignored);
        std::erase_if(names,
                      [wanted = folded(part.native())](const auto& name) { return folded(name) != wanted; });
        check(names.size() < 2, ERROR_INVALID_NAME);
        if (!names.empty()) found.replace_filename(names.front());
    }
    return found;
}

void fail_with_errno(const std::string& path) {
    switch (errno) {
        case ENOENT: fail(is_present(folder_of(path)) ? ERROR_FILE_NOT_FOUND : ERROR_PATH_NOT_FOUND);
        case ENOTDIR: fail(is_present(path) ? ERROR_DIRECTORY : ERROR_PATH_NOT_FOUND);
        case EACCES:
        case EPERM:
        case EISDIR: fail(ERROR_ACCESS_DENIED);
        case EEXIST: fail(ERROR_ALREADY_EXISTS);
        case ENOTEMPTY: fail(ERROR_DIR_NOT_EMPTY);
        case EMFILE:
        case ENFILE: fail(ERROR_TOO_MANY_OPEN_FILES);
        case ENOSPC:
        case EDQUOT: fail(ERROR_DISK_FULL);
        case EFBIG: fail(ERROR_FILE_TOO_LARGE);
        case EROFS: fail(ERROR_WRITE_PROTECT);
        case EXDEV: fail(ERROR_NOT_SAME_DEVICE);
        case ENAMETOOLONG: fail(ERROR_FILENAME_EXCED_RANGE);
        case EBADF: fail(ERROR_INVALID_HANDLE);
        case EPIPE: fail(ERROR_BROKEN_PIPE);
        case EBUSY: fail(ERROR_BUSY);
        case ENOMEM: fail(ERROR_NOT_ENOUGH_MEMORY);
        case EFAULT:
        case EINVAL: fail(ERROR_INVALID_PARAMETER);
        default: fail(ERROR_GEN_FAILURE);
    }
}

}  // namespace mqport::win32

BOOL mqport_path_act(size_t width, mqport_path_action action, LPCVOID path) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const std::string native = native_path(Text{width}, path);
        const char* const name = native.c_str();
        const int result = action == MQPORT_DELETE_FILE     ? unlink(name)
                           : action == MQPORT_CREATE_FOLDER ? mkdir(name, 0777)
                           : action == MQPORT_REMOVE_FOLDER ? rmdir(name)
                                                            : chdir(name);
        if (result != 0) fail_with_errno(native);
    });
}

BOOL mqport_path_move(size_t width, LPCVOID from, LPCVOID to, DWORD flags) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        check(!(flags & ~(MOVEFILE_REPLACE_EXISTING | MOVEFILE_COPY_ALLOWED | MOVEFILE_WRITE_THROUGH)),
              ERROR_NOT_SUPPORTED);
        const std::string source = native_path(Text{width}, from);
        fs::path target = native_path(Text{width}, to);
        if (!is_present(source)) fail_with_errno(source);
        // The move may only change the name's letter case.
        if (target == source)
            target.replace_filename(fs::path{with_slashes(Text{width}.read(to))}.filename());
        const bool replaces = (flags & MOVEFILE_REPLACE_EXISTING) || target == source;
        int result =
            renameat2(AT_FDCWD, source.c_str(), AT_FDCWD, target.c_str(), replaces ? 0 : RENAME_NOREPLACE);
        // Some file systems lack RENAME_NOREPLACE.
        if (result != 0 && errno == EINVAL && !is_present(target))
            result = rename(source.c_str(), target.c_str());
        if (result != 0 && errno == EXDEV && (flags & MOVEFILE_COPY_ALLOWED)) {
            copy_whole(source, target, replaces);
            result = unlink(source.c_str());
        }
        if (result != 0) fail_with_errno(target);
        if (flags & MOVEFILE_WRITE_THROUGH) {
            for (const fs::path& changed : {target, folder_of(target)}) {
                File file;
                file.descriptor = open(changed.c_str(), O_RDONLY | O_CLOEXEC);
                if (file.descriptor < 0 || fsync(file.descriptor) != 0) fail_with_errno(changed);
            }
        }
    });
}

BOOL mqport_path_copy(size_t width, LPCVOID from, LPCVOID to, BOOL must_be_new) noexcept {
    using namespace mqport::win32;
    return succeeds(
        [&] { copy_whole(native_path(Text{width}, from), native_path(Text{width}, to), !must_be_new); });
}

DWORD mqport_path_attributes(size_t width, LPCVOID path) noexcept {
    using namespace mqport::win32;
    return win32_call(INVALID_FILE_ATTRIBUTES, [&] {
        const std::string native = native_path(Text{width}, path);
        struct stat status {};
        if (stat(native.c_str(), &status) != 0) fail_with_errno(native);
        return attributes_of(status);
    });
}

DWORD mqport_path_in_full(size_t width, LPCVOID path, DWORD size, LPVOID buffer) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        std::error_code error;
        const fs::path full =
            path ? fs::absolute(with_slashes(Text{width}.read(path)), error) : fs::current_path(error);
        check_code(error, {});
        return Text{width}.fit(full.lexically_normal().native(), buffer, size);
    });
}

DWORD mqport_temporary_folder(size_t width, DWORD size, LPVOID buffer) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        std::error_code error;
        const fs::path folder = fs::temp_directory_path(error) / "";
        check(!error, ERROR_PATH_NOT_FOUND);
        return Text{width}.fit(folder.native(), buffer, size);
    });
}

UINT mqport_temporary_file(size_t width, LPCVOID folder, LPCVOID prefix, UINT number,
                           LPVOID buffer) noexcept {
    using namespace mqport::win32;
    return win32_call(UINT{0}, [&] {
        const Text text{width};
        check(folder && buffer);
        std::string stem = text.read(folder);
        // Windows keeps 14 characters for the name.
        check(text.length(stem) <= MAX_PATH - 14, ERROR_BUFFER_OVERFLOW);
        std::error_code error;
        check(fs::is_directory(native_path(text, folder), error), ERROR_DIRECTORY);
        if (!stem.ends_with('/') && !stem.ends_with('\\')) stem += '/';
        stem += mqport::crt::recoded<char, wchar_t>(widened(text.read(prefix)).substr(0, 3));
        const auto write_name = [&](UINT unique) {
            char ending[sizeof "FFFF.tmp"];
            snprintf(ending, sizeof ending, "%X.tmp", unique & 0xFFFF);
            check(text.fit(stem + ending, buffer, MAX_PATH) < MAX_PATH, ERROR_BUFFER_OVERFLOW);
            return unique;
        };
        if (LOWORD(number) != 0) return write_name(LOWORD(number));
        const UINT start = GetTickCount() % 0xFFFF;
        for (UINT tried = 0; tried < 0xFFFF; ++tried) {
            const UINT unique = write_name((start + tried) % 0xFFFF + 1);
            const std::string path = native_path(text, buffer);
            File file;
            file.descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
            if (file.descriptor >= 0) return unique;
            if (errno != EEXIST) fail_with_errno(path);
        }
        fail(ERROR_FILE_EXISTS);
    });
}

HANDLE mqport_search_begin(size_t width, LPCVOID pattern, LPVOID found) noexcept {
    using namespace mqport::win32;
    return win32_call(INVALID_HANDLE_VALUE, [&] {
        const fs::path path = native_path(Text{width}, pattern);
        const auto search = std::make_shared<Search>();
        std::error_code error;
        auto names = names_in(folder_of(path), error);
        check_code(error, path);
        search->folder = fs::absolute(folder_of(path));
        names.insert(names.end(), {".", ".."});
        const std::string wanted = path.filename();
        std::vector<std::pair<std::wstring, std::string>> matching;
        for (const std::string& name : names) {
            if (fits_pattern(wanted, name)) matching.emplace_back(folded(name), name);
        }
        // Programs count on the order that NTFS gives.
        std::ranges::sort(matching, std::greater{});
        for (auto& [key, name] : matching) search->names.push_back(std::move(name));
        check(search->next(width, found), ERROR_FILE_NOT_FOUND);
        return new_handle(search);
    });
}

BOOL mqport_search_next(size_t width, HANDLE search, LPVOID found) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        check(mqport::shim::require_waitable<Search>(search)->next(width, found), ERROR_NO_MORE_FILES);
    });
}
