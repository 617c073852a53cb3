#include "platform/shared_file.hpp"

#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <climits>

#include "descriptor.hpp"

namespace mqport::platform {

SharedFile::SharedFile(std::filesystem::path path, std::size_t size) : path_{std::move(path)}, size_{size} {
    // A mapping keeps its open file description, and so its locks, alive in a child. It gets one of its own.
    const Descriptor for_mapping{path_, O_RDWR | O_NOFOLLOW};
    Descriptor for_locking{open_for_keeps(path_)};
    // Writing to a mapped hole on a full disk would raise SIGBUS. Where the C library has to allocate by
    // writing, it must not do so under processes that are using the memory.
    struct stat status {};
    if (fstat(for_mapping.get(), &status) != 0) throw_errno("cannot examine", path_);
    if (std::cmp_less(std::min<std::int64_t>(status.st_size, status.st_blocks * S_BLKSIZE), size))
        allocate_in(for_mapping.get(), path_, 0, size);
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

bool SharedFile::is_marked_by_another(std::uint64_t first, std::uint64_t count) const {
    return is_locked_by_another(descriptor_, path_, first, count);
}

bool SharedFile::is_still_in_place() const {
    struct stat held {};
    struct stat named {};
    return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

void SharedFile::abandon() noexcept { const Descriptor closed{std::exchange(descriptor_, -1)}; }

void wait_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t expected, std::uint32_t channels,
                    std::chrono::seconds limit) noexcept {
    // This form takes a time, not a duration.
    timespec until{};
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += limit.count();
    syscall(SYS_futex, &word, FUTEX_WAIT_BITSET, expected, &until, nullptr, channels);
}

void wake_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t channels) noexcept {
    syscall(SYS_futex, &word, FUTEX_WAKE_BITSET, INT_MAX, nullptr, nullptr, channels);
}

bool sleep_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t expected,
                     std::chrono::milliseconds limit) noexcept {
    const timespec span{limit.count() / 1000, limit.count() % 1000 * 1'000'000};
    return syscall(SYS_futex, &word, FUTEX_WAIT, expected, &span) == 0 || errno == EAGAIN;
}

bool wake_sleepers_on_shared(const std::atomic<std::uint32_t>& word, int count) noexcept {
    return syscall(SYS_futex, &word, FUTEX_WAKE, count) > 0;
}

}  // namespace mqport::platform
