#include "sqlite/wal.hpp"

#include <cstring>
#include <vector>

namespace mqport::store::sqlite {
namespace {

void check_file_call(int result) {
    if (result != SQLITE_OK) throw SqliteError{result, sqlite3_errstr(result)};
}

/// SQLite's own handle. Opening and closing another would drop the locks of this process's connections.
sqlite3_file* file_of(Database& database, int which) {
    sqlite3_file* file = nullptr;
    database.check(sqlite3_file_control(database.get(), "main", which, &file));
    return file;
}

/// Writes it over itself, so that the flush takes in the pages that a failed one gave up on.
void rewrite_and_flush(sqlite3_file* wal) {
    // The largest page, which is the most that a VFS is ever asked to write.
    constexpr sqlite3_int64 piece = 65536;
    const sqlite3_io_methods& methods = *wal->pMethods;
    std::vector<char> bytes(piece);
    sqlite3_int64 size = 0;
    check_file_call(methods.xFileSize(wal, &size));
    for (sqlite3_int64 offset = 0; offset < size; offset += piece) {
        const auto count = static_cast<int>(std::min(piece, size - offset));
        check_file_call(methods.xRead(wal, bytes.data(), count, offset));
        check_file_call(methods.xWrite(wal, bytes.data(), count, offset));
    }
    check_file_call(methods.xSync(wal, SQLITE_SYNC_NORMAL));
}

}  // namespace

void start_wal(Database& database) {
    Statement mode{database, "PRAGMA journal_mode = WAL"};
    if (!mode.run() || mode.bytes(0) != "wal")
        throw Refusal{"its file system cannot keep a write-ahead log. Name a directory on a local disk"};
    mode.step();  // The change is committed when the statement ends.
}

bool expects_wal(Database& database) {
    // "Database File Format", section 1.3.3.
    constexpr int read_version_offset = 19, rollback_journal = 1;
    sqlite3_file* file = file_of(database, SQLITE_FCNTL_FILE_POINTER);
    char version = 0;
    const int result = file->pMethods->xRead(file, &version, 1, read_version_offset);
    if (result != SQLITE_IOERR_SHORT_READ) check_file_call(result);
    return version != rollback_journal;
}

void settle_wal(Database& database) {
    rewrite_and_flush(file_of(database, SQLITE_FCNTL_JOURNAL_POINTER));
    // "WAL-mode File Format": the WAL's index opens with two copies of a header. A connection that finds
    // them invalid checks each frame again, and takes none to have been checkpointed.
    constexpr int region_size = 32768;
    constexpr std::size_t both_headers = 96;
    sqlite3_file* file = file_of(database, SQLITE_FCNTL_FILE_POINTER);
    void volatile* index = nullptr;
    check_file_call(file->pMethods->xShmMap(file, 0, region_size, 1, &index));
    std::memset(const_cast<void*>(index), 0, both_headers);
    database.execute("SELECT count(*) FROM sqlite_master");
}

bool checkpoint(Database& database, Checkpoint kind) {
    // Long enough for the unit that is reading to end.
    constexpr int milliseconds = 20;
    sqlite3_busy_timeout(database.get(), milliseconds);
    const int result =
        sqlite3_wal_checkpoint_v2(database.get(), "main", static_cast<int>(kind), nullptr, nullptr);
    sqlite3_busy_timeout(database.get(), Database::patience);
    if ((result & 0xFF) == SQLITE_BUSY) return false;
    database.check(result);
    return true;
}

}  // namespace mqport::store::sqlite
