#include "platform/file.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "descriptor.hpp"

namespace mqport::platform {

File::File(std::filesystem::path path) : path_{std::move(path)}, descriptor_{open_for_keeps(path_)} {
    // Reading ahead would cache the file in large pieces, which each small write then has to go through.
    posix_fadvise(descriptor_, 0, 0, POSIX_FADV_RANDOM);
}

std::uint64_t File::size() const {
    struct stat status {};
    if (fstat(descriptor_, &status) != 0) throw_errno("cannot examine", path_);
    return status.st_size;
}

void File::read(std::uint64_t offset, std::span<char> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count == 0) break;
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) throw_errno("cannot read", path_);
        bytes = bytes.subspan(count);
        offset += count;
    }
    std::ranges::fill(bytes, '\0');
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) throw_errno("cannot write to", path_);
        bytes.remove_prefix(count);
        offset += count;
    }
}

void File::flush() const {
    if (fdatasync(descriptor_) != 0) throw_errno("cannot flush", path_);
}

void File::allocate(std::uint64_t offset, std::uint64_t count) const {
    allocate_in(descriptor_, path_, offset, count);
}

void File::truncate(std::uint64_t size) const {
    if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) throw_errno("cannot shorten", path_);
}

void File::mark() const {
    if (control_lock(descriptor_, F_OFD_SETLK, F_RDLCK, 0) != 0) throw_errno("cannot lock", path_);
}

bool File::is_marked_by_another() const { return is_locked_by_another(descriptor_, path_, 0, 1); }

void File::abandon() noexcept { const Descriptor closed{std::exchange(descriptor_, -1)}; }

}  // namespace mqport::platform
