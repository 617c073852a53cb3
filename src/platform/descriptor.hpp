#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>

namespace mqport::platform {

[[noreturn]] inline void throw_errno(const char* action, const std::filesystem::path& path,
                                     int code = errno) {
    throw std::system_error{code, std::generic_category(), std::string{action} + ' ' + path.string()};
}

class Descriptor {
public:
    explicit Descriptor(int number) noexcept : number_{number} {}
    Descriptor(const std::filesystem::path& path, int flags)
        : number_{open(path.c_str(), flags | O_CLOEXEC)} {
        if (number_ < 0) throw_errno("cannot open", path);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    [[nodiscard]] int get() const noexcept { return number_; }
    int release() noexcept { return std::exchange(number_, -1); }

private:
    int number_;
};

/// Opens a file to read and write, as none of 0 to 2, which a program that lacks them may yet write to.
inline int open_for_keeps(const std::filesystem::path& path) {
    const Descriptor opened{path, O_RDWR | O_NOFOLLOW};
    const int kept = fcntl(opened.get(), F_DUPFD_CLOEXEC, 3);
    if (kept < 0) throw_errno("cannot open", path);
    return kept;
}

inline void allocate_in(int descriptor, const std::filesystem::path& path, std::uint64_t offset,
                        std::uint64_t count) {
    int code = EINTR;
    while (code == EINTR)
        code = posix_fallocate(descriptor, static_cast<off_t>(offset), static_cast<off_t>(count));
    if (code != 0) throw_errno("cannot allocate", path, code);
}

// Open-file-description locks: unlike the classic kind, they survive the program closing some other
// descriptor of the file, and report no false deadlocks between threads.
inline int control_lock(int descriptor, int command, short type, std::uint64_t first, std::uint64_t count = 1,
                        short* found = nullptr) {
    struct flock range {};
    range.l_type = type;
    range.l_whence = SEEK_SET;
    range.l_start = static_cast<off_t>(first);
    range.l_len = static_cast<off_t>(count);
    int result = 0;
    while ((result = fcntl(descriptor, command, &range)) != 0 && errno == EINTR) {
    }
    if (found != nullptr) *found = range.l_type;
    return result;
}

inline bool is_locked_by_another(int descriptor, const std::filesystem::path& path, std::uint64_t first,
                                 std::uint64_t count) {
    short found = F_UNLCK;
    if (control_lock(descriptor, F_OFD_GETLK, F_WRLCK, first, count, &found) != 0)
        throw_errno("cannot test a lock on", path);
    return found != F_UNLCK;
}

}  // namespace mqport::platform
