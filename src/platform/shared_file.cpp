#include "platform/shared_file.hpp"

#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <climits>

#include "descriptor.hpp"

namespace mqport::platform {
namespace {

// Open-file-description locks: unlike the classic kind, they survive the program closing some other
// descriptor of the file, and report no false deadlocks between threads.
int control_lock(int descriptor, int command, short type, std::uint64_t number, short* found = nullptr) {
    struct flock range {};
    range.l_type = type;
    range.l_whence = SEEK_SET;
    range.l_start = static_cast<off_t>(number);
    range.l_len = 1;
    int result = 0;
    while ((result = fcntl(descriptor, command, &range)) != 0 && errno == EINTR) {
    }
    if (found != nullptr) *found = range.l_type;
    return result;
}

}  // namespace

SharedFile::SharedFile(std::filesystem::path path, std::size_t size) : path_{std::move(path)}, size_{size} {
    // A mapping keeps its open file description, and so its locks, alive in a child. It gets one of its own.
    const Descriptor for_mapping{path_, O_RDWR | O_NOFOLLOW};
    const Descriptor opened{path_, O_RDWR | O_NOFOLLOW};
    // Not 0 to 2, which a program that was started without them may yet write to.
    Descriptor for_locking{fcntl(opened.get(), F_DUPFD_CLOEXEC, 3)};
    if (for_locking.get() < 0) throw_errno("cannot open", path_);
    // Writing to a mapped hole on a full disk would raise SIGBUS.
    if (const int code = posix_fallocate(for_mapping.get(), 0, static_cast<off_t>(size)); code != 0) {
        throw_errno("cannot allocate", path_, code);
    }
    memory_ = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, for_mapping.get(), 0);
    if (memory_ == MAP_FAILED) throw_errno("cannot map", path_);
    descriptor_ = for_locking.release();
}

SharedFile::~SharedFile() {
    munmap(memory_, size_);
    abandon();
}

void SharedFile::lock(std::uint64_t number) {
    if (control_lock(descriptor_, F_OFD_SETLKW, F_WRLCK, number) != 0) throw_errno("cannot lock", path_);
}

void SharedFile::unlock(std::uint64_t number) const noexcept {
    control_lock(descriptor_, F_OFD_SETLK, F_UNLCK, number);
}

void SharedFile::mark(std::uint64_t number) {
    if (control_lock(descriptor_, F_OFD_SETLK, F_RDLCK, number) != 0) throw_errno("cannot lock", path_);
}

bool SharedFile::is_marked_by_another(std::uint64_t number) const {
    short found = F_UNLCK;
    if (control_lock(descriptor_, F_OFD_GETLK, F_WRLCK, number, &found) != 0)
        throw_errno("cannot test a lock on", path_);
    return found != F_UNLCK;
}

bool SharedFile::is_still_in_place() const {
    struct stat held {};
    struct stat named {};
    return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

void SharedFile::abandon() noexcept { const Descriptor closed{std::exchange(descriptor_, -1)}; }

void wait_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t expected,
                    std::uint32_t channels) noexcept {
    syscall(SYS_futex, &word, FUTEX_WAIT_BITSET, expected, nullptr, nullptr, channels);
}

void wake_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t channels) noexcept {
    syscall(SYS_futex, &word, FUTEX_WAKE_BITSET, INT_MAX, nullptr, nullptr, channels);
}

}  // namespace mqport::platform
