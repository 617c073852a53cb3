// The files of a store, and what can be told of them from outside.
#pragma once

#include <filesystem>

namespace mqport::store::sqlite {

inline constexpr const char* database_name = "store.db";
/// SQLite's write-ahead log, called the WAL here to tell it from the store's own log, and the WAL's index.
inline constexpr const char* wal_name = "store.db-wal";
inline constexpr const char* wal_index_name = "store.db-shm";
/// Named so that whoever copies or removes store.db* takes it too.
inline constexpr const char* log_name = "store.db-log";
inline constexpr const char* lock_name = "store.lock";
inline constexpr const char* reserve_name = "store.reserve";
/// The folder where a restore keeps the old files until the new database is in place.
inline constexpr const char* replaced_name = "store.replaced";

bool has_content(const std::filesystem::path& file);
bool holds_store(const std::filesystem::path& directory);

/// Makes the file if need be, with the directory's group, and checks that it may be written.
std::filesystem::path provide_file(const std::filesystem::path& directory, const char* name);

/// Throws if the database has gone from beside files that show there was one.
void require_database_if_any_store(const std::filesystem::path& directory);

/// Makes the directory and its lock file. It makes nothing beside a database that will be refused, if that
/// can be told without opening it.
void prepare_directory(const std::filesystem::path& directory);

}  // namespace mqport::store::sqlite
