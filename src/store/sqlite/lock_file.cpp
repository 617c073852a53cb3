#include "sqlite/lock_file.hpp"

#include "sqlite/directory.hpp"
#include "sqlite/errors.hpp"

namespace mqport::store::sqlite {
namespace {

constexpr std::size_t log_state_offset = 64 << 10, index_offset = log_state_offset + 4096;
static_assert(sizeof(SharedState) <= log_state_offset && sizeof(LogState) <= index_offset - log_state_offset);

/// Above the lock of any owner.
constexpr std::uint64_t seat_locks = std::uint64_t{1} << 62;

}  // namespace

LockFile::LockFile(const std::filesystem::path& directory)
    : SharedFile{directory / lock_name, index_offset + max_index_size} {}

LogState& LockFile::log_state() const noexcept {
    return *reinterpret_cast<LogState*>(static_cast<char*>(memory()) + log_state_offset);
}

std::span<char> LockFile::index_memory() const noexcept {
    return {static_cast<char*>(memory()) + index_offset, log_state().index_size};
}

void LockFile::take_seat() {
    do {
        seat_ = ++log_state().last_seat & max_seat;
    } while (seat_ == 0 || is_marked_by_another(seat_locks + seat_));
    mark(seat_locks + seat_);
}

bool LockFile::is_seated(std::uint32_t seat) const {
    return seat == seat_ || is_marked_by_another(seat_locks + seat);
}

bool LockFile::is_alone() const { return !is_marked_by_another(seat_locks + 1, max_seat); }

bool LockFile::is_in_use() const { return is_marked_by_another(opening_lock + 1, seat_locks + max_seat); }

void LockFile::require_still_in_place() const {
    if (!is_still_in_place())
        throw Refusal{"it was deleted, moved or replaced while in use. Start the program again"};
}

}  // namespace mqport::store::sqlite
