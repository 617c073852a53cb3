// SQLite's write-ahead log. Every commit to it is flushed before any reader sees it.
//
// Writes and checkpoints all hold the fold lock, since SQLite before 3.51.3 can corrupt a database when one
// connection writes while another checkpoints.
#pragma once

#include "sqlite/database.hpp"

namespace mqport::store::sqlite {

/// Puts a database in WAL mode, where it stays.
void start_wal(Database& database);

/// Whether store.db's own header says that it has a WAL. A backup's does not. It reads nothing else.
bool expects_wal(Database& database);

/// Makes the disk, the system's cache and SQLite agree on what the WAL holds. A commit that failed or was
/// killed then either stands for good, or can never come back. `database` must have read, and not be reading.
/// Every other connection must then be reopened: SQLite tells that its cache is stale by a count of commits,
/// which starts again here.
void settle_wal(Database& database);

enum class Checkpoint { keeping_room = SQLITE_CHECKPOINT_FULL, freeing_room = SQLITE_CHECKPOINT_TRUNCATE };
/// Copies the WAL into store.db. Returns false if a long read, such as a backup's, is in the way.
bool checkpoint(Database& database, Checkpoint kind);

}  // namespace mqport::store::sqlite
