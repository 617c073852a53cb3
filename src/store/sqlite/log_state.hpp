// Where the log stands, in the memory that a store's processes share. The first to open the store starts it
// afresh, so nothing here outlasts them.
//
//        in the database, durably       the tail: only in the log          free, or stale
//   ... ---------------------------|-----------------|-----------------|------------------ ...
//                               folded            flushed             end        folded + capacity
//
// `flushed` may also lag behind `folded`. A position is durable once either has passed it.
//
// Three locks guard it, and are taken in this order: unit, fold, flush. Recovery holds all three.
#pragma once

#include <atomic>

#include "sqlite/log_record.hpp"

namespace mqport::store::sqlite {

enum class IndexCondition : std::uint32_t {
    /// It must be rebuilt before it is used.
    invalid,
    good,
    /// It will be rebuilt once the log has been folded as far as LogState::index_crowded_at.
    crowded,
};

/// Thrown by whatever finds that LogState::needs_recovery is set, or sets it.
struct RecoveryNeeded {};

struct LogState {
    static_assert(std::atomic<Position>::is_always_lock_free);
    /// Keeps a word that waiters watch away from those that its holder is writing.
    static constexpr std::size_t cache_line = 64;

    alignas(cache_line) std::atomic<std::uint32_t> unit_lock;

    // The holder of the unit lock writes these, and the index.
    alignas(cache_line) std::atomic<Position> end;
    /// With `end`, the mark after the last record.
    std::uint64_t chain;
    /// Changes whenever the store's contents do.
    std::uint64_t generation;
    /// A fold has been asked for, and is on its way until `folded` gets here.
    Position fold_goal;
    std::uint32_t salt;
    IndexCondition index_condition;
    Position index_crowded_at;

    alignas(cache_line) std::atomic<std::uint32_t> fold_lock;
    std::atomic<Position> folded;
    /// The reserve has been drawn on, and not made good.
    std::atomic<bool> is_short_of_room;

    /// Something failed or died that may have left this state, the index or the files at odds. Whoever holds
    /// any of the locks may set it. While it is set, nothing but recovery may use the log.
    std::atomic<bool> needs_recovery;
    /// Each time that this changes, what SQLite's connections have cached may be stale. See settle_wal().
    std::atomic<std::uint32_t> recoveries;
    std::atomic<std::uint32_t> last_seat;
    /// How many bytes the index may use.
    std::uint32_t index_size;

    alignas(cache_line) std::atomic<std::uint32_t> flush_lock;
    std::atomic<Position> flushed;
    /// Each time that this changes, whatever was not yet durable may have been lost.
    std::atomic<std::uint32_t> failed_flushes;
};

}  // namespace mqport::store::sqlite
