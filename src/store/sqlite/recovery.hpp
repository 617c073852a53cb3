// Recovery: working out where the log stands from the files alone. There is one way to do it, whether the
// store was idle, the power went, a process died holding a lock, or a flush failed.
//
// The store is the database, then the records that follow from its bookmark, up to the first that is not to
// be believed. All of that is written again and flushed before anything is built on it, since what can be
// read may be only in the system's cache. Recovery changes no byte of the store and needs no room on the
// disk, so it can itself be cut short at any point.
#pragma once

#include "sqlite/database.hpp"
#include "sqlite/flusher.hpp"

namespace mqport::store::sqlite {

/// For the first connection to a store, under the opening lock. It refuses, creates or migrates the database,
/// settles its WAL, and sees that it has its own log, of `log_size` at most if that is new.
void prepare_files(const std::filesystem::path& directory, const LockFile& lock_file, std::size_t log_size);

/// Sets the LogState, and leaves the index to be rebuilt. It needs all three locks, and a settled WAL.
void recover_log(LogState& state, const LogFile& log, Database& database, Flusher& flusher);

}  // namespace mqport::store::sqlite
