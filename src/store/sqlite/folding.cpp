#include "sqlite/folding.hpp"

#include <fmt/format.h>

#include <map>

#include "sqlite/at_scope_exit.hpp"
#include "sqlite/bookmark.hpp"
#include "sqlite/directory.hpp"
#include "sqlite/format.hpp"
#include "sqlite/log_reader.hpp"
#include "sqlite/wal.hpp"

namespace mqport::store::sqlite {
namespace {

/// The last change to each key in a run of records. Values stay in the log until they are written.
class NetEffect {
public:
    void note(const Change& change, Position position) {
        auto found = last_.lower_bound(change.key);
        if (found == last_.end() || found->first != change.key)
            found = last_.emplace_hint(found, change.key, std::nullopt);
        found->second = std::nullopt;
        if (change.value) found->second = Value{position, change.value->size(), checksum_of(*change.value)};
    }
    [[nodiscard]] std::size_t keys() const noexcept { return last_.size(); }

    /// Returns false if a value is no longer as it was.
    bool write(const LogFile& log, Tables& tables) const {
        // Erasures first, so that the rest can have their pages.
        for (const auto& [key, value] : last_) {
            if (!value) tables.write(key, std::nullopt);
        }
        std::string bytes;
        for (const auto& [key, value] : last_) {
            if (!value) continue;
            bytes.resize(value->size);
            log.read(value->position, bytes);
            if (checksum_of(bytes) != value->checksum) return false;
            tables.write(key, bytes);
        }
        return true;
    }

private:
    struct Value {
        Position position;
        std::size_t size;
        std::uint64_t checksum;
    };
    std::map<std::string, std::optional<Value>, std::less<>> last_;
};

}  // namespace

// Messages may fill three quarters of the log, and take up to twice their size in pages. The rest of the
// reserve is for the WAL of one small step.
Folding::Folding(const std::filesystem::path& directory, const LockFile& lock_file, const LogFile& log)
    : lock_file_{lock_file},
      state_{lock_file.log_state()},
      log_{log},
      lock_{lock_file, &LogState::fold_lock},
      connection_{directory, lock_file},
      reserve_{provide_file(directory, reserve_name), std::max<std::size_t>(2 * log.capacity(), 256 << 10)} {}

void Folding::lock() {
    std::unique_lock among_threads{mutex_};
    lock_.lock();
    among_threads.release();
}

void Folding::unlock() noexcept {
    lock_.unlock();
    mutex_.unlock();
}

void Folding::persist(engine::FunctionRef<void()> work) {
    lock_file_.require_still_in_place();
    require_known_version(lock_file_.shared().format_version);
    for (;;) {
        if (state_.needs_recovery) throw RecoveryNeeded{};
        try {
            return work();
        } catch (const SqliteError& error) {
            if (is_failed_flush(error)) state_.needs_recovery = true;
            if (!is_lack_of_room(error) || !draw_on_reserve()) throw;
        }
    }
}

void Folding::fold() {
    const Position goal = state_.end;
    persist([&] {
        for (bound_wal(); state_.folded < goal; bound_wal()) fold_step(goal);
    });
}

void Folding::fold_step(Position goal) {
    const AtScopeExit roll_back{[this] { connection_.end_transaction(); }};
    Tables& tables = connection_.begin_writing();
    // Not `folded`, which is behind if a process died between its commit and saying so.
    Bookmark bookmark = read_bookmark(connection_.database());
    const Position start = bookmark.mark.position;
    const bool is_small = state_.is_short_of_room;
    const Position stop = is_small ? std::min<Position>(goal, start + log_.capacity() / 8) : goal;
    // Each key may take a page or two of the WAL, however little it takes of the log.
    const std::size_t max_keys = is_small ? reserve_.full_size() / 8 / connection_.page_size() : SIZE_MAX;

    NetEffect effect;
    LogReader reader{log_, bookmark.mark};
    bool is_intact = bookmark.identity == log_.identity();
    while (is_intact && reader.mark().position < stop && effect.keys() < max_keys)
        is_intact = reader.visit_next([&](const Change& change, Position at) { effect.note(change, at); });
    if (!is_intact || !effect.write(log_, tables)) {
        state_.needs_recovery = true;
        throw RecoveryNeeded{};
    }
    bookmark.mark = reader.mark();
    write_bookmark(connection_.database(), bookmark);
    connection_.commit();
    state_.folded = bookmark.mark.position;
    log_.note({bookmark.mark.position, log_.progress().checkpointed});
}

// A connection that has just been opened checkpoints too. If it is the only one, SQLite has forgotten the
// last checkpoint, and would append to the WAL for ever in a program that keeps forking.
void Folding::bound_wal() {
    const std::optional<int> pages = connection_.pages_in_wal();
    if (state_.is_short_of_room || !pages || *pages * connection_.page_size() >= log_.capacity() / 2)
        checkpoint_now(state_.is_short_of_room);
}

void Folding::empty_wal() {
    persist([&] { checkpoint_now(true); });
}

void Folding::checkpoint_now(bool frees_room) {
    if (!checkpoint(connection_.database(), frees_room ? Checkpoint::freeing_room : Checkpoint::keeping_room))
        return;
    connection_.note_checkpoint();
    log_.note({state_.folded, state_.folded});
}

std::uint64_t Folding::size_from(const char* pragma) {
    return connection_.database().number_from(pragma) * connection_.page_size();
}

// Refilling is kept out of persist(), where it would take back each piece that had just been given up.
void Folding::regain_reserve() {
    if (state_.is_short_of_room || reserve_.size() < reserve_.full_size()) refill_reserve();
    for (bool has_shrunk = true; has_shrunk && state_.is_short_of_room; refill_reserve())
        persist([&] { has_shrunk = shrink_step(); });
}

void Folding::shrink() {
    const auto is_in_the_way = [&] {
        return lock_.is_wanted() || state_.end - state_.folded >= log_.capacity() / 2;
    };
    persist([&] {
        while (shrink_step() && !is_in_the_way()) {
        }
    });
}

bool Folding::shrink_step() {
    Database& database = connection_.database();
    // A database of version 1 was made without the map of pages that shrinking needs.
    if (database.number_from("PRAGMA auto_vacuum") == 0) return false;
    // Shrinking moves pages from the end, so it waits until most of a backlog has gone.
    const std::uint64_t spare = size_from("PRAGMA freelist_count"),
                        used = size_from("PRAGMA page_count") - spare;
    const std::uint64_t kept =
        state_.is_short_of_room ? 0 : std::max<std::uint64_t>(used, log_.capacity() / 4);
    const std::uint64_t step = reserve_.full_size() / 16;
    if (spare < kept + connection_.page_size()) return false;
    database.execute(
        fmt::format("PRAGMA incremental_vacuum({})", std::min(spare - kept, step) / connection_.page_size())
            .c_str());
    // The file is cut at a checkpoint.
    if (spare - kept <= step) {
        checkpoint_now(state_.is_short_of_room);
    } else {
        bound_wal();
    }
    return size_from("PRAGMA freelist_count") < spare;
}

void Folding::refill_reserve() {
    reserve_.refill();
    // Spare pages serve as well, except for the WAL.
    const std::uint64_t held = reserve_.size(), full = reserve_.full_size();
    state_.is_short_of_room =
        held < full && (held < full / 4 || held + size_from("PRAGMA freelist_count") < full);
}

bool Folding::draw_on_reserve() {
    state_.is_short_of_room = true;
    return reserve_.release_piece();
}

}  // namespace mqport::store::sqlite
