#include "sqlite/connection.hpp"

#include "sqlite/directory.hpp"

namespace mqport::store::sqlite {

std::filesystem::path provide_database(const std::filesystem::path& directory) {
    // Left to SQLite, the WAL and its index would not take the directory's group.
    std::filesystem::path file = provide_file(directory, database_name);
    provide_file(directory, wal_name);
    provide_file(directory, wal_index_name);
    return file;
}

Connection::Opened::Opened(const std::filesystem::path& file) : database{file} {
    // The WAL stays allocated up to the limit, since overwriting flushes faster than appending.
    database.execute(
        "PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF; PRAGMA journal_size_limit = 8388608");
    const auto note_size = [](void* self, sqlite3* /*database*/, const char* /*schema*/, int pages) {
        static_cast<Opened*>(self)->pages_in_wal = pages;
        return SQLITE_OK;
    };
    // This also turns off automatic checkpoints, which would hide their errors.
    sqlite3_wal_hook(database.get(), note_size, this);
}

Connection::Opened& Connection::opened() {
    const std::uint32_t recoveries = lock_file_.log_state().recoveries;
    if (std::exchange(recoveries_, recoveries) == recoveries && opened_) return *opened_;
    close();
    // The path may lead to another store by now.
    lock_file_.require_still_in_place();
    return opened_.emplace(provide_database(directory_));
}

Tables& Connection::tables() {
    Opened& open = opened();
    if (!open.has_begun()) open.begin.run();
    return open.tables;
}

Tables& Connection::begin_writing() {
    database().execute("BEGIN IMMEDIATE");
    return opened_->tables;
}

void Connection::commit() {
    opened_->tables.finish_reading();
    opened_->commit.run();
}

void Connection::end_transaction() noexcept {
    if (!opened_) return;
    opened_->tables.finish_reading();
    // SQLite rolls back by itself after some errors.
    if (!opened_->has_begun()) return;
    try {
        opened_->rollback.run();
    } catch (...) {
        close();
    }
}

}  // namespace mqport::store::sqlite
