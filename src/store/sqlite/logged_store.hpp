// One connection's hold on the log and the database: it runs units, and first does whatever must come before
// one, which is to recover, to rebuild the index, or to fold. sqlite_store.hpp has the model.
#pragma once

#include "sqlite/flusher.hpp"
#include "sqlite/folding.hpp"
#include "sqlite/logged_unit.hpp"

namespace mqport::store::sqlite {

/// Safe across threads.
class LoggedStore {
public:
    /// What is left to do once a unit has committed and let go of the lock.
    struct Receipt {
        /// Set if the unit is to be durable.
        std::optional<Flusher::Ticket> ticket;
        /// How far the log should be folded on this unit's account, or 0.
        Position fold_goal = 0;
        bool is_fold_urgent = false;
        /// Set if the caller is outrunning the folds. It should wait for one that gets this far, where that
        /// holds up nobody else.
        Position fold_to_await = 0;
    };
    using Announcer = engine::FunctionRef<void(std::span<const engine::QueueId>)>;

    /// Needs the opening lock and a seat. The first connection needs prepare_files() too.
    LoggedStore(const std::filesystem::path& directory, LockFile& lock_file, bool is_first);

    Receipt run(engine::FunctionRef<void(engine::Unit&)> body, Announcer announce);
    /// Throws Doubt.
    void await_flush(Flusher::Ticket ticket);
    /// Folds the whole tail, unless the database has reached `goal` already.
    void fold(Position goal = UINT64_MAX);
    /// Leaves the whole store in store.db, if this is its last connection.
    void empty_wal_if_alone();

    /// Waits for this process's threads, and keeps them out with the database closed, until resume().
    void suspend() noexcept;
    void resume() noexcept;
    /// For a forked child.
    void abandon() noexcept { log_.file().abandon(); }

private:
    enum class Route { log, database };

    /// Returns whether the unit is still to be flushed.
    bool run_until_committed(engine::FunctionRef<void(engine::Unit&)> body);
    // Each commits the unit and returns true, or else makes the room that it lacked.
    bool run_logged(engine::FunctionRef<void(engine::Unit&)> body);
    bool run_direct(engine::FunctionRef<void(engine::Unit&)> body);
    void make_reserve_good();
    void prepare_index();
    void rebuild_index();
    void check_place_now_and_then();
    /// Runs `work` with `folding_` locked, after any recovery that it turns out to need.
    void with_fold_lock(engine::FunctionRef<void()> work);
    void recover_in_turn();
    void recover();

    const std::filesystem::path directory_;
    LockFile& lock_file_;
    LogState& state_;
    LogFile log_;
    Flusher flusher_{lock_file_, log_};
    Folding folding_{directory_, lock_file_, log_};

    /// Comes before the unit lock, and guards what follows.
    std::mutex mutex_;
    SharedLock unit_lock_{lock_file_, &LogState::unit_lock};
    Index index_{lock_file_.index_memory()};
    Connection reader_{directory_, lock_file_};
    UnitContext context_;
    LoggedUnit unit_{lock_file_, context_, log_, index_, reader_};
    /// LogState::generation, as this connection's last unit left it. Empty if that failed.
    std::optional<std::uint64_t> known_generation_;
    /// LogState::failed_flushes, from before the unit.
    std::uint32_t failed_flushes_ = 0;
    std::chrono::steady_clock::time_point next_check_of_place_;
};

}  // namespace mqport::store::sqlite
