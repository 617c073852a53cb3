// store.lock: the memory that a store's processes share, and the file locks that show who is alive.
//
// Each connection has a seat: a number that no other has had since the store was last idle, and whose file
// lock it holds. The system releases that on death, and unlike a process id it means the same in every
// container.
#pragma once

#include <span>

#include "platform/shared_file.hpp"
#include "sqlite/log_state.hpp"
#include "sqlite/shared_state.hpp"

namespace mqport::store::sqlite {

class LockFile : public platform::SharedFile {
public:
    static constexpr std::uint32_t max_seat = (1U << 30) - 1;
    static constexpr std::size_t max_index_size = 2 << 20;
    /// The file lock that keeps restores apart, above those of the seats.
    static constexpr std::uint64_t restoring_lock = std::uint64_t{3} << 61;

    explicit LockFile(const std::filesystem::path& directory);

    [[nodiscard]] SharedState& shared() const noexcept { return *static_cast<SharedState*>(memory()); }
    [[nodiscard]] LogState& log_state() const noexcept;
    [[nodiscard]] std::span<char> index_memory() const noexcept;

    /// Needs the opening lock.
    void take_seat();
    [[nodiscard]] std::uint32_t seat() const noexcept { return seat_; }
    [[nodiscard]] bool is_seated(std::uint32_t seat) const;
    /// Whether no other connection has a seat.
    [[nodiscard]] bool is_alone() const;
    /// Whether any other connection is open, of this format or of version 1.
    [[nodiscard]] bool is_in_use() const;

    /// Writing to a deleted file succeeds, and so does flushing it. This throws Refusal.
    void require_still_in_place() const;

private:
    std::uint32_t seat_ = 0;
};

}  // namespace mqport::store::sqlite
