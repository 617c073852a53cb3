// Folding: writing the net effect of the log's tail to the database, with the mark reached, in one flushed
// transaction. A message that was sent and received within the tail is never written.
//
// It needs only the fold lock, so units go on meanwhile. They append past the end that it read, and leave the
// tail alone until `folded` moves, which is after the commit. The database is always the store as it was
// after some unit.
//
// When the disk is full, it draws on the reserve and works in small steps, each of which gives back the room
// that it borrowed for the WAL.
#pragma once

#include <mutex>

#include "sqlite/connection.hpp"
#include "sqlite/log_file.hpp"
#include "sqlite/reserve.hpp"
#include "sqlite/shared_lock.hpp"

namespace mqport::store::sqlite {

/// It is locked as a mutex is, and that must be held for everything else.
class Folding {
public:
    Folding(const std::filesystem::path& directory, const LockFile& lock_file, const LogFile& log);

    void lock();
    void unlock() noexcept;

    /// Folds all that the tail holds now.
    void fold();
    /// Makes the reserve good if it can, with the database's spare pages if need be.
    void regain_reserve();
    /// Gives spare pages back to the file system. It stops early if it is in the way of another fold.
    void shrink();
    /// Leaves everything that has been folded in store.db itself, and the WAL empty.
    void empty_wal();
    /// Sets LogState::is_short_of_room by what the disk allows.
    void refill_reserve();
    /// Returns false if there is nothing left.
    bool draw_on_reserve();

    [[nodiscard]] Connection& connection() noexcept { return connection_; }
    /// Keeps this process's threads out without taking the fold lock, as at a fork.
    [[nodiscard]] std::mutex& mutex() noexcept { return mutex_; }

private:
    /// Runs `work` until it has had the room that it needs. It must be safe to repeat.
    void persist(engine::FunctionRef<void()> work);
    void fold_step(Position goal);
    bool shrink_step();
    /// Checkpoints if the WAL has grown long.
    void bound_wal();
    void checkpoint_now(bool frees_room);
    /// As bytes.
    std::uint64_t size_from(const char* pragma);

    const LockFile& lock_file_;
    LogState& state_;
    const LogFile& log_;
    std::mutex mutex_;
    SharedLock lock_;
    Connection connection_;
    Reserve reserve_;
};

}  // namespace mqport::store::sqlite
