// Open files.
#include "win32_file.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <filesystem>

namespace mqport::win32 {
namespace {

std::shared_ptr<File> file_for_transfer(HANDLE handle, bool File::*right, LPDWORD done,
                                        LPOVERLAPPED overlapped) {
    if (done) *done = 0;
    auto file = shim::require_waitable<File>(handle);
    check(!overlapped, ERROR_NOT_SUPPORTED);
    check((*file).*right, ERROR_ACCESS_DENIED);
    return file;
}

/// Returns whether the file was there before.
bool open_file(File& file, const std::string& path, int mode, DWORD disposition) {
    const bool may_create = disposition != OPEN_EXISTING && disposition != TRUNCATE_EXISTING;
    if (may_create) file.descriptor = open(path.c_str(), mode | O_CREAT | O_EXCL, 0666);
    if (file.descriptor >= 0) return false;
    if (disposition == CREATE_NEW && errno == EEXIST) fail(ERROR_FILE_EXISTS);
    if (!may_create || errno == EEXIST) file.descriptor = open(path.c_str(), mode);
    if (file.descriptor < 0) fail_with_errno(path);
    return true;
}

}  // namespace

void File::write_all(std::string_view bytes, DWORD* done) const {
    // What printf has buffered was written first.
    if (stream) fflush(stream);
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) fail_with_errno();
        bytes.remove_prefix(count);
        if (done) *done += static_cast<DWORD>(count);
    }
}

struct stat File::status() const {
    struct stat result {};
    if (fstat(descriptor, &result) != 0) fail_with_errno();
    return result;
}

FILETIME file_time(const timespec& time) {
    constexpr LONGLONG seconds_before_1970 = 11'644'473'600;
    FILETIME result;
    mqport_set_ticks(&result,
                     (time.tv_sec + seconds_before_1970) * MQPORT_TICKS_PER_SECOND + time.tv_nsec / 100);
    return result;
}

}  // namespace mqport::win32

HANDLE mqport_file_open(size_t width, LPCVOID path, DWORD rights, DWORD sharing, DWORD disposition,
                        DWORD flags) noexcept {
    using namespace mqport::win32;
    return win32_call(INVALID_HANDLE_VALUE, [&] {
        check(disposition >= CREATE_NEW && disposition <= TRUNCATE_EXISTING);
        check(!(flags & FILE_FLAG_OVERLAPPED), ERROR_NOT_SUPPORTED);
        const std::string native = native_path(Text{width}, path);
        const auto file = std::make_shared<File>();
        const bool overwrites = (rights & (GENERIC_WRITE | GENERIC_ALL | FILE_WRITE_DATA)) != 0;
        file->may_read = (rights & (GENERIC_READ | GENERIC_ALL | FILE_READ_DATA)) != 0;
        file->may_write = overwrites || (rights & FILE_APPEND_DATA);
        check(overwrites || disposition != TRUNCATE_EXISTING);
        const bool empties = disposition == CREATE_ALWAYS || disposition == TRUNCATE_EXISTING;
        int mode = O_CLOEXEC | (!file->may_write && !empties ? O_RDONLY : file->may_read ? O_RDWR : O_WRONLY);
        if (!overwrites) mode |= O_APPEND;
        if (flags & FILE_FLAG_WRITE_THROUGH) mode |= O_DSYNC;

        const bool existed = open_file(*file, native, mode, disposition);
        const auto kind = file->status().st_mode;
        check(!S_ISDIR(kind), ERROR_ACCESS_DENIED);
        if (S_ISREG(kind)) {
            // The lock comes first, so that a file which is in use is not emptied.
            const int lock = sharing == 0 ? LOCK_EX : LOCK_SH;
            check(rights == 0 || flock(file->descriptor, lock | LOCK_NB) == 0 || errno != EWOULDBLOCK,
                  ERROR_SHARING_VIOLATION);
            if (empties && ftruncate(file->descriptor, 0) != 0) fail_with_errno();
        }
        if (flags & FILE_FLAG_DELETE_ON_CLOSE) file->delete_on_close = std::filesystem::absolute(native);
        HANDLE handle = new_handle(file);
        SetLastError(existed && (disposition == CREATE_ALWAYS || disposition == OPEN_ALWAYS)
                         ? ERROR_ALREADY_EXISTS
                         : ERROR_SUCCESS);
        return handle;
    });
}

BOOL mqport_file_read(HANDLE file, LPVOID buffer, DWORD size, LPDWORD done,
                      LPOVERLAPPED overlapped) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const auto found = file_for_transfer(file, &File::may_read, done, overlapped);
        ssize_t count = 0;
        while ((count = read(found->descriptor, buffer, size)) < 0) {
            if (errno != EINTR) fail_with_errno();
        }
        if (count == 0 && size > 0) check(!S_ISFIFO(found->status().st_mode), ERROR_BROKEN_PIPE);
        if (done) *done = static_cast<DWORD>(count);
    });
}

BOOL mqport_file_write(HANDLE file, LPCVOID buffer, DWORD size, LPDWORD done,
                       LPOVERLAPPED overlapped) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        file_for_transfer(file, &File::may_write, done, overlapped)
            ->write_all({static_cast<const char*>(buffer), size}, done);
    });
}

BOOL mqport_file_seek(HANDLE file, LONGLONG distance, DWORD origin, PLARGE_INTEGER position) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        check(origin <= FILE_END);
        constexpr int origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
        const off_t at =
            lseek(mqport::shim::require_waitable<File>(file)->descriptor, distance, origins[origin]);
        check(at >= 0 || errno != EINVAL || distance >= 0, ERROR_NEGATIVE_SEEK);
        if (at < 0) fail_with_errno();
        if (position) position->QuadPart = at;
    });
}

BOOL mqport_file_status(HANDLE file, PLARGE_INTEGER size, LPFILETIME created, LPFILETIME accessed,
                        LPFILETIME written) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const auto status = mqport::shim::require_waitable<File>(file)->status();
        if (size) size->QuadPart = status.st_size;
        if (created) *created = {};
        if (accessed) *accessed = file_time(status.st_atim);
        if (written) *written = file_time(status.st_mtim);
    });
}

BOOL mqport_file_flush(HANDLE file) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        // A pipe or a terminal has nothing to flush.
        if (fsync(file_for_transfer(file, &File::may_write, nullptr, nullptr)->descriptor) != 0 &&
            errno != EINVAL)
            fail_with_errno();
    });
}

BOOL mqport_file_truncate(HANDLE file) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const auto found = file_for_transfer(file, &File::may_write, nullptr, nullptr);
        if (ftruncate(found->descriptor, lseek(found->descriptor, 0, SEEK_CUR)) != 0) fail_with_errno();
    });
}
