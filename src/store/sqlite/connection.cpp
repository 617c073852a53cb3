#include "sqlite/connection.hpp"

#include <cstring>

#include "sqlite/format.hpp"

namespace mqport::store::sqlite {
namespace {

Database& configured(Database& database, SharedState& shared) {
    shared.format_version = bring_up_to_date(database);
    Statement mode{database, "PRAGMA journal_mode = WAL"};
    if (!mode.run() || mode.bytes(0) != "wal") {
        throw Refusal{"its file system cannot keep a write-ahead log. Name a directory on a local disk"};
    }
    mode.step();  // The change is committed when the statement ends.
    // NORMAL flushes only around checkpoints. The log stays allocated up to the limit, since overwriting
    // flushes faster than appending. The SELECT opens the log.
    database.execute(
        "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF; PRAGMA journal_size_limit = 8388608;"
        "SELECT count(*) FROM sqlite_master");
    return database;
}

int note_log_size(void* connection, sqlite3* /*database*/, const char* /*schema*/, int pages) {
    static_cast<Connection*>(connection)->pages_in_log = pages;
    return SQLITE_OK;
}

}  // namespace

Connection::Connection(const std::filesystem::path& file, SharedState& shared)
    : database{file},
      tables{configured(database, shared)},
      begin{database, "BEGIN"},
      commit{database, "COMMIT"},
      rollback{database, "ROLLBACK"},
      log{std::make_shared<LogFile>(database)} {
    // This also turns off automatic checkpoints, which would hide their errors.
    sqlite3_wal_hook(database.get(), note_log_size, this);
}

int Connection::checkpoint(int mode) noexcept {
    pages_in_log = 0;
    return sqlite3_wal_checkpoint_v2(database.get(), "main", mode, nullptr, nullptr);
}

// SQLite's "WAL-mode File Format": the index opens with two copies of a header, and a connection that finds
// them invalid runs recovery.
void Connection::distrust_log() const {
    constexpr int region_size = 32768;
    constexpr std::size_t both_headers = 96;
    sqlite3_file* file = nullptr;
    database.check(sqlite3_file_control(database.get(), "main", SQLITE_FCNTL_FILE_POINTER, &file));
    void volatile* index = nullptr;
    database.check(file->pMethods->xShmMap(file, 0, region_size, 1, &index));
    std::memset(const_cast<void*>(index), 0, both_headers);
}

}  // namespace mqport::store::sqlite
