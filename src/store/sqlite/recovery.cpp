#include "sqlite/recovery.hpp"

#include <thread>

#include "sqlite/bookmark.hpp"
#include "sqlite/connection.hpp"
#include "sqlite/directory.hpp"
#include "sqlite/format.hpp"
#include "sqlite/log_reader.hpp"
#include "sqlite/reserve.hpp"
#include "sqlite/sqlite_store.hpp"
#include "sqlite/wal.hpp"

namespace mqport::store::sqlite {
namespace {

constexpr std::uintmax_t least_log_size = 256 << 10;

[[noreturn]] void refuse_strange_logs() {
    throw Refusal{
        "its store.db is not the one that its logs were written for, as when a backup is copied over it. Use "
        "mqport restore; or, to keep this store.db and give up what the logs hold, remove store.db-*"};
}

/// A WAL names no database, and SQLite lays it over whichever it finds. So this looks beneath it.
void require_own_wal(const std::filesystem::path& directory, const LogFile& log) {
    const Position checkpointed = log.progress().checkpointed;
    if (checkpointed == 0 || !has_content(directory / wal_name)) return;
    Bookmark beneath;
    try {
        Database alone{directory / database_name, Database::Access::file_alone};
        beneath = read_bookmark(alone);
    } catch (const std::exception& error) {
        // A checkpoint that was cut short leaves it so, and then the WAL makes it whole.
        if (is_damage(error)) return;
        throw;
    }
    if (beneath.identity != log.identity() || beneath.mark.position < checkpointed) refuse_strange_logs();
}

/// A dying process's files are closed one by one, so its mark on the log may outlast its seat for a moment.
void require_no_other_user(const platform::File& log) {
    constexpr int looks = 100;
    for (int look = 0; look < looks; ++look) {
        if (!log.is_marked_by_another()) return;
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    throw Refusal{"its store.lock was removed while programs were using it. Stop them, then try again"};
}

void require_own_log(const std::filesystem::path& directory, Database& database) {
    LogFile log{directory / log_name};
    require_no_other_user(log.file());
    require_own_wal(directory, log);
    const Bookmark bookmark = read_bookmark(database);
    if (bookmark.identity != log.identity() || bookmark.mark.position < log.progress().folded)
        refuse_strange_logs();
    // One that was never used may have been made on a full disk.
    if (log.is_cut_short() && bookmark.mark.position != first_position)
        throw Damage{"store.db-log has been cut short"};
    log.allocate();
}

/// With the reserve it takes three times this, which must leave most of a small disk for messages.
std::size_t affordable_log_size(const std::filesystem::path& directory) {
    const std::uintmax_t tenth = std::filesystem::space(directory).available / 10;
    return std::max(tenth - tenth % least_log_size, least_log_size);
}

/// A store that was migrated and then had no room for a log would open with neither release.
void require_room_for_log(const std::filesystem::path& directory) {
    Reserve probe{provide_file(directory, reserve_name), 2 * least_log_size};
    probe.refill();
    const bool has_room = probe.size() >= probe.full_size();
    while (probe.release_piece()) {
    }
    if (!has_room) throw SqliteError{SQLITE_FULL, "it needs half a MiB more, to move to a newer format"};
}

// The database names the log before there is one. After a crash in between, this simply runs again.
void start_log(const std::filesystem::path& directory, Database& database, std::size_t log_size) {
    const Bookmark bookmark{random_number(), {first_position, random_number()}};
    database.execute("PRAGMA synchronous = FULL; BEGIN IMMEDIATE");
    write_bookmark(database, bookmark);
    database.execute("COMMIT");
    const bool is_checkpointed = checkpoint(database, Checkpoint::freeing_room);

    const auto file = provide_file(directory, log_name);
    LogFile::create(file, bookmark.identity, log_size);
    LogFile{file}.note({first_position, is_checkpointed ? first_position : 0});
}

/// Writes each record over itself, from bytes that have been verified.
void rewrite_records(const LogFile& log, LogReader& reader) {
    constexpr std::size_t batch_size = 64 << 10;
    std::string batch;
    for (bool has_ended = false; !has_ended;) {
        const auto record = reader.next();
        has_ended = !record;
        if (record) batch += *record;
        if (!has_ended && batch.size() < std::min(batch_size, log.capacity() / 2)) continue;
        log.write(reader.mark().position - batch.size(), batch);
        batch.clear();
    }
}

}  // namespace

void prepare_files(const std::filesystem::path& directory, const LockFile& lock_file, std::size_t log_size) {
    require_database_if_any_store(directory);
    const bool has_wal = has_content(directory / wal_name), has_log = LogFile::exists(directory / log_name);
    Database database{provide_database(directory)};
    if ((has_wal || has_log) && !expects_wal(database)) refuse_strange_logs();
    require_usable(database);
    if (has_log) require_own_log(directory, database);
    if (has_wal) settle_wal(database);
    if (!has_log) log_size = std::min(log_size, affordable_log_size(directory));
    // Larger pages fold a third faster, but need a larger reserve. Only a new database heeds this.
    if (log_size >= SqliteTuning{}.log_size) database.execute("PRAGMA page_size = 16384");
    if (database.number_from("PRAGMA user_version") == 1) require_room_for_log(directory);
    // Running programs of version 1 stop at this. They hold the opening lock for each unit.
    lock_file.shared().format_version = bring_up_to_date(database);
    start_wal(database);
    if (!has_log) start_log(directory, database, log_size);
}

void recover_log(LogState& state, const LogFile& log, Database& database, Flusher& flusher) {
    const Bookmark bookmark = read_bookmark(database);
    if (bookmark.identity != log.identity() || bookmark.mark.position < state.folded) refuse_strange_logs();
    LogReader reader{log, bookmark.mark};
    rewrite_records(log, reader);
    const Mark end = reader.mark();
    if (end.position < state.flushed || reader.is_followed_by_flushed_records())
        throw Damage{"a record in store.db-log that had been flushed is not intact"};
    // The system failed to write them out, and has dropped them from its cache.
    if (end.position < state.end) ++state.failed_flushes;
    if (end.position > bookmark.mark.position) flusher.flush();

    state.salt = static_cast<std::uint32_t>(random_number());
    state.chain = end.chain;
    state.end = end.position;
    state.flushed = end.position;
    state.folded = bookmark.mark.position;
    state.fold_goal = 0;
    state.index_condition = IndexCondition::invalid;
    ++state.generation;
    state.needs_recovery = false;
}

}  // namespace mqport::store::sqlite
