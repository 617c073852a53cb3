#include "sqlite/logged_store.hpp"

#include "sqlite/at_scope_exit.hpp"
#include "sqlite/bookmark.hpp"
#include "sqlite/direct_unit.hpp"
#include "sqlite/directory.hpp"
#include "sqlite/format.hpp"
#include "sqlite/recovery.hpp"
#include "sqlite/wal.hpp"

namespace mqport::store::sqlite {
namespace {

/// Past the first, the index is rebuilt after the next fold. Past the second, units wait for that.
constexpr double crowded_index = 0.5, full_index = 0.75;
/// Costly erasures after which a connection asks for a fold, and after which it waits for one. They keep the
/// folds of a purge short, and so the wait of anyone else who needs one.
constexpr std::size_t erasures_per_fold = 3072, most_erasures_ahead = 4096;
/// A disk that gives different bytes at each reading could otherwise keep a call going for ever.
constexpr int max_recoveries = 16;

void count_recovery(int& recoveries) {
    if (++recoveries > max_recoveries) throw Damage{"its log keeps failing its checks"};
}

}  // namespace

LoggedStore::LoggedStore(const std::filesystem::path& directory, LockFile& lock_file, bool is_first)
    : directory_{directory},
      lock_file_{lock_file},
      state_{lock_file.log_state()},
      log_{directory / log_name} {
    log_.file().mark();
    // Now, since the program may go on to give up the rights that opening needs.
    reader_.database();
    Database& database = folding_.connection().database();
    if (!is_first) return;
    recover_log(state_, log_, database, flusher_);
    folding_.refill_reserve();
}

LoggedStore::Receipt LoggedStore::run(engine::FunctionRef<void(engine::Unit&)> body, Announcer announce) {
    const std::lock_guard among_threads{mutex_};
    check_place_now_and_then();
    Receipt receipt;
    {
        const std::lock_guard among_processes{unit_lock_};
        require_known_version(lock_file_.shared().format_version);
        const Position start = state_.end;
        const bool needs_flush = run_until_committed(body);
        const Position end = state_.end, folded = state_.folded;
        known_generation_ = state_.generation;

        if (needs_flush) receipt.ticket = {end, failed_flushes_};
        const bool is_filling = end - folded >= log_.capacity() / 2 ||
                                state_.index_condition == IndexCondition::crowded ||
                                unit_.costly_erasures() >= erasures_per_fold;
        // Only one unit asks, so that one thread wakes.
        receipt.is_fold_urgent = is_filling && folded < end && folded >= state_.fold_goal;
        if (receipt.is_fold_urgent) state_.fold_goal = end;
        if (receipt.is_fold_urgent || end != start) receipt.fold_goal = end;
        if (end != start && unit_.costly_erasures() >= most_erasures_ahead)
            receipt.fold_to_await = folded + 1;
    }
    announce(context_.announced);
    return receipt;
}

void LoggedStore::check_place_now_and_then() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_check_of_place_) return;
    lock_file_.require_still_in_place();
    next_check_of_place_ = now + std::chrono::milliseconds{250};
}

// The unit lock is held throughout, so what is put right stays so, and the next attempt gets further.
bool LoggedStore::run_until_committed(engine::FunctionRef<void(engine::Unit&)> body) {
    Route route = Route::log;
    for (int recoveries = 0;;) {
        try {
            // In this order: a flush that fails asks for recovery before it counts itself.
            failed_flushes_ = state_.failed_flushes;
            if (state_.needs_recovery) throw RecoveryNeeded{};
            if (std::exchange(known_generation_, std::nullopt) != state_.generation) ++context_.generation;
            if (route == Route::database) {
                if (run_direct(body)) return false;
            } else if (run_logged(body)) {
                return unit_.is_durable();
            }
        } catch (const TooLargeForLog&) {
            route = Route::database;
        } catch (const RecoveryNeeded&) {
            count_recovery(recoveries);
            recover();
        }
    }
}

bool LoggedStore::run_logged(engine::FunctionRef<void(engine::Unit&)> body) {
    prepare_index();
    Position must_be_folded = 0;
    bool lacks_reserve = false;
    const bool has_committed = unit_.run(body, [&](std::size_t size) {
        if (unit_.is_durable()) lock_file_.require_still_in_place();
        if (size == 0) return true;
        const std::size_t allowed = unit_.adds_messages() ? log_.capacity() / 4 * 3 : log_.capacity();
        must_be_folded = std::max<Position>(state_.end + size, allowed) - allowed;
        lacks_reserve = unit_.adds_messages() && state_.is_short_of_room;
        return state_.folded >= must_be_folded && !lacks_reserve;
    });
    if (has_committed) return true;
    const std::lock_guard turn{folding_};
    if (lacks_reserve) make_reserve_good();
    if (state_.folded < must_be_folded) folding_.fold();
    return false;
}

bool LoggedStore::run_direct(engine::FunctionRef<void(engine::Unit&)> body) {
    const std::lock_guard turn{folding_};
    folding_.fold();
    DirectUnit unit{lock_file_, context_, folding_.connection()};
    try {
        if (unit.run(body, [&] { return !unit.adds_messages() || !state_.is_short_of_room; })) return true;
    } catch (const SqliteError& error) {
        if (is_lack_of_room(error) && !unit.adds_messages() && folding_.draw_on_reserve()) return false;
        throw;
    }
    make_reserve_good();
    return false;
}

void LoggedStore::make_reserve_good() {
    folding_.fold();
    folding_.regain_reserve();
    if (state_.is_short_of_room)
        throw SqliteError{SQLITE_FULL, "its disk is full, but for what is kept for receiving and purging"};
}

// Rebuilding takes as long as reading the tail, so a crowded index waits for a fold to shorten that.
void LoggedStore::prepare_index() {
    IndexCondition& condition = state_.index_condition;
    if (condition == IndexCondition::good && index_.fullness() > crowded_index) {
        condition = IndexCondition::crowded;
        state_.index_crowded_at = state_.end;
    }
    if (condition == IndexCondition::good) return;
    if (condition == IndexCondition::invalid || state_.folded >= state_.index_crowded_at) rebuild_index();
    if (index_.fullness() <= full_index) return;
    {
        const std::lock_guard turn{folding_};
        folding_.fold();
    }
    rebuild_index();
}

void LoggedStore::rebuild_index() {
    const Mark from =
        state_.folded == state_.end ? Mark{state_.end, state_.chain} : read_bookmark(reader_.database()).mark;
    state_.index_condition = IndexCondition::invalid;
    if (!index_.rebuild(log_, from, state_.end)) {
        state_.needs_recovery = true;
        throw RecoveryNeeded{};
    }
    if (index_.has_room()) state_.index_condition = IndexCondition::good;
}

void LoggedStore::await_flush(Flusher::Ticket ticket) {
    flusher_.wait(ticket, [this] { recover_in_turn(); });
}

void LoggedStore::fold(Position goal) {
    with_fold_lock([&] {
        if (state_.folded < goal) folding_.fold();
        folding_.regain_reserve();
        folding_.shrink();
    });
}

void LoggedStore::empty_wal_if_alone() {
    if (lock_file_.is_alone()) with_fold_lock([&] { folding_.empty_wal(); });
}

void LoggedStore::with_fold_lock(engine::FunctionRef<void()> work) {
    for (int recoveries = 0;; recover_in_turn()) {
        try {
            const std::lock_guard turn{folding_};
            return work();
        } catch (const RecoveryNeeded&) {
            count_recovery(recoveries);
        }
    }
}

void LoggedStore::recover_in_turn() {
    const std::lock_guard among_threads{mutex_};
    const std::lock_guard among_processes{unit_lock_};
    require_known_version(lock_file_.shared().format_version);
    if (state_.needs_recovery) recover();
}

void LoggedStore::recover() {
    const std::lock_guard fold_turn{folding_};
    flusher_.lock().lock();
    const AtScopeExit end_flush_turn{[this] { flusher_.lock().unlock_and_wake_all(); }};
    ++state_.recoveries;
    Database& database = folding_.connection().database();
    settle_wal(database);
    recover_log(state_, log_, database, flusher_);
}

void LoggedStore::suspend() noexcept {
    mutex_.lock();
    folding_.mutex().lock();
    reader_.close();
    folding_.connection().close();
}

void LoggedStore::resume() noexcept {
    folding_.mutex().unlock();
    mutex_.unlock();
}

}  // namespace mqport::store::sqlite
