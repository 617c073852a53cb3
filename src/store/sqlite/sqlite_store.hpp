// The default store: a shared log in front of SQLite, with no daemon. docs/format.md has the formats.
//
// SQLite writes whole pages, and most messages live for milliseconds. So the store's recent past is kept in a
// small log, and only what lasts reaches the database. The store is always
//
//     the database, then the log's records from the database's bookmark on.
//
//   a unit     appends one record, under the unit lock             logged_unit, log_record, log_file
//              or, if it is too large, writes to the database      direct_unit
//   a read     asks an index that all processes share              index
//   a flush    comes after the unit lock, and serves all who wait  flusher
//   a fold     moves the log's tail into the database              folding, fold_thread, reserve
//   recovery   follows any death in a lock, or failed flush        recovery, shared_lock
//
// logged_store puts these in order, and log_state has the positions and locks that they share.
#pragma once

#include <filesystem>
#include <memory>

#include "engine/store.hpp"

namespace mqport::store {

/// Tests make the sizes small, so that a short run goes round the log many times.
struct SqliteTuning {
    /// For a new log.
    std::size_t log_size = 8 << 20;
    /// For the first connection to a store. The default is the most.
    std::size_t index_size = 2 << 20;
    /// Without one, the log is folded by the call that half fills it, and on closing.
    bool has_fold_thread = true;
};

/// A connection to the store in `directory`, which is made if need be.
std::unique_ptr<engine::Store> open_sqlite_store(const std::filesystem::path& directory,
                                                 const SqliteTuning& tuning = {});

/// Brings the database of the store in `directory` up to the present. Its errors do not name the directory.
void fold_sqlite_store(const std::filesystem::path& directory);

/// Whether `directory` holds no store, and this process may write there.
bool would_create_sqlite_store(const std::filesystem::path& directory);

}  // namespace mqport::store
