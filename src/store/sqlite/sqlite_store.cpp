#include "sqlite/sqlite_store.hpp"

#include <fmt/format.h>

#include "platform/files.hpp"
#include "platform/fork.hpp"
#include "platform/shared_file.hpp"
#include "sqlite/connection.hpp"
#include "sqlite/doorbell.hpp"
#include "sqlite/format.hpp"

namespace mqport::store::sqlite {
namespace {

namespace fs = std::filesystem;
using engine::Errc;

constexpr const char* database_name = "store.db";
constexpr const char* log_name = "store.db-wal";
constexpr const char* index_name = "store.db-shm";
constexpr const char* lock_name = "store.lock";

std::string about(const fs::path& directory, std::string_view predicate) {
    return fmt::format("The store {} {}.", engine::quote(engine::from_utf8(directory.string())), predicate);
}

/// Call it in a catch block.
[[noreturn]] void rethrow_about(const fs::path& directory) {
    const auto fail = [&](Errc code, std::string_view problem, const char* cause, std::string_view remedy) {
        return engine::Error{code, about(directory, fmt::format("{}: {}{}", problem, cause, remedy))};
    };
    const auto full = [&](const char* cause) {
        return fail(Errc::insufficient_resources, "has no room", cause, ". Free some space, then try again");
    };
    const auto broken = [&](const char* cause) {
        return fail(Errc::message_storage_failed, "failed", cause, ". Check the disk, then try again");
    };
    try {
        throw;
    } catch (const Refusal& refusal) {
        throw fail(Errc::service_not_available, "cannot be used", refusal.what(), "");
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::no_space_on_device || error.code().value() == EDQUOT)
            throw full(error.what());
        if (error.code() == std::errc::io_error) throw broken(error.what());
        throw fail(Errc::service_not_available, "cannot be used", error.what(),
                   ". Correct that, or name another directory");
    } catch (const SqliteError& error) {
        const int primary = error.code & 0xFF;
        if (primary == SQLITE_FULL) throw full(error.what());
        if (primary == SQLITE_CORRUPT || primary == SQLITE_NOTADB || primary == SQLITE_ERROR) {
            throw fail(Errc::message_storage_failed, "is damaged", error.what(), ". Restore a backup");
        }
        throw broken(error.what());
    }
}

bool has_content(const fs::path& file) {
    std::error_code missing;
    return fs::file_size(file, missing) > 0 && !missing;
}

bool holds_store(const fs::path& directory) {
    return has_content(directory / log_name) || has_content(directory / database_name);
}

/// Makes nothing beside a database that will be refused, if that can be told from outside.
void prepare_directory(const fs::path& directory) {
    // SQLite's "Write-Ahead Logging", section 1: its users share memory, which other machines cannot.
    if (!holds_store(directory) && platform::is_on_network_file_system(directory)) {
        throw Refusal{
            "it would be on a network file system, where SQLite's log is unsafe. Name a directory on a local "
            "disk, or use PostgreSQL to share a store between machines"};
    }
    platform::make_private_directories(directory);
    // In the reverse of the order in which a new store's files are written, in case one is being made.
    const bool has_log = has_content(directory / log_name);
    const bool has_database = has_content(directory / database_name);
    const bool has_lock = fs::exists(directory / lock_name);
    // SQLite would delete the log.
    if (has_log && !has_database)
        throw SqliteError{SQLITE_CORRUPT, "store.db is missing or empty, but has a log"};
    if (has_database) platform::require_writable(directory / database_name);
    if (has_log) platform::require_writable(directory / log_name);
    if (has_database && !has_lock) inspect_header(directory / database_name);
    platform::make_file_like_directory(directory / lock_name);
}

// Every unit, and so every write and checkpoint, holds one lock across all processes. SQLite before 3.51.3
// can corrupt a database when one connection writes while another checkpoints, and the lock is also far
// fairer than SQLite's busy handler.
class SqliteStore final : public engine::Store, private engine::Unit, private platform::ForkAware {
public:
    SqliteStore(fs::path directory, int pages_per_checkpoint)
        : directory_{std::move(directory)}, pages_per_checkpoint_{pages_per_checkpoint} {}
    SqliteStore(const SqliteStore&) = delete;
    SqliteStore& operator=(const SqliteStore&) = delete;
    ~SqliteStore() override {
        doorbell_.reset();
        const std::lock_guard lock{mutex_};
        connection_.reset();
        flusher_.close_log();
        lock_file_.reset();
    }

    void open() {
        const std::lock_guard lock{mutex_};
        prepare_directory(directory_);
        lock_file_.emplace(directory_ / lock_name, sizeof(SharedState));
        doorbell_.emplace(shared());
        const UnitLock unit{*lock_file_};
        connect();
    }

    void run_unit(engine::FunctionRef<void(Unit&)> body, const engine::Intent& /*intent*/) override {
        std::optional<Flusher::Ticket> ticket;
        try {
            const std::lock_guard lock{mutex_};
            ticket = run_locked(body);
        } catch (...) {
            rethrow_about(directory_);
        }
        if (ticket && !flusher_.wait(*ticket, shared())) fail_unknown("could not be flushed to disk");
    }

    void listen(std::function<void(engine::QueueId)> listener) override {
        doorbell_->listen(std::move(listener));
    }
    void watch(engine::QueueId queue) override { doorbell_->watch(queue); }
    void unwatch(engine::QueueId queue) noexcept override { doorbell_->unwatch(queue); }

private:
    struct UnitLock {
        explicit UnitLock(platform::SharedFile& locked) : file{locked} { file.lock(unit_lock); }
        UnitLock(const UnitLock&) = delete;
        UnitLock& operator=(const UnitLock&) = delete;
        ~UnitLock() { file.unlock(unit_lock); }
        platform::SharedFile& file;
    };

    SharedState& shared() { return *static_cast<SharedState*>(lock_file_->memory()); }

    [[noreturn]] void fail_unknown(std::string_view what) const {
        throw engine::UnknownOutcome{
            about(directory_,
                  fmt::format("{}, so the outcome of this call is unknown. Check the disk, and the queue, "
                              "before repeating it",
                              what))};
    }

    void require_still_in_place() const {
        if (!lock_file_->is_still_in_place()) {
            throw Refusal{"it was deleted, moved or replaced while in use. Start the program again"};
        }
    }

    void connect() {
        connection_.reset();
        require_still_in_place();
        // Opening can migrate the database, and a repair can shorten its log.
        ++shared().generation;
        // Left to SQLite, the log and its index would not take the directory's group.
        for (const char* name : {database_name, log_name, index_name}) {
            platform::make_file_like_directory(directory_ / name);
            // SQLite would open it read-only, and fail at the first write without naming it.
            platform::require_writable(directory_ / name);
        }
        connection_.emplace(directory_ / database_name, shared());
    }

    // After a failed flush, Linux may count pages as written that never were. Whatever was appended to
    // that log could not be recovered, so reopen, move what is intact into the database, and start a new log.
    void repair(std::uint32_t failed_flushes) {
        connect();
        // Otherwise a power cut during the checkpoint would replay half a log over a newer database.
        connection_->log->rewrite();
        connection_->distrust_log();
        connection_->database.check(connection_->checkpoint(SQLITE_CHECKPOINT_TRUNCATE));
        shared().repaired_flushes = failed_flushes;
    }

    std::optional<Flusher::Ticket> run_locked(engine::FunctionRef<void(Unit&)> body) {
        const UnitLock unit{*lock_file_};
        require_known_version(shared().format_version);
        const std::uint32_t failed_flushes = shared().failed_flushes;
        if (failed_flushes != shared().repaired_flushes) repair(failed_flushes);
        if (!connection_) connect();

        if (std::exchange(generation_seen_, shared().generation) != shared().generation) ++generation_;
        is_durable_ = has_written_ = false;
        announced_.clear();
        try {
            body(*this);
            // Writing to a deleted file succeeds, and so does flushing it.
            if (is_durable_) require_still_in_place();
            // Waiters take a while to wake, and cannot look until this unit has ended.
            doorbell_->ring(announced_);
            commit();
        } catch (const SqliteError& error) {
            note_failure(error.code);
            roll_back();
            throw;
        } catch (...) {
            roll_back();
            throw;
        }
        // The unit is in the log whether or not this works; if not, the next unit tries again.
        if (connection_->pages_in_log >= pages_per_checkpoint_) {
            note_failure(connection_->checkpoint(SQLITE_CHECKPOINT_PASSIVE));
        }
        return is_durable_ ? std::optional{flusher_.enter(connection_->log, failed_flushes)} : std::nullopt;
    }

    [[nodiscard]] bool has_begun() const noexcept {
        return sqlite3_get_autocommit(connection_->database.get()) == 0;
    }

    /// A unit that reads and writes nothing never enters SQLite.
    Tables& tables() {
        if (!has_begun()) connection_->begin.run();
        return connection_->tables;
    }

    void commit() {
        if (!has_begun()) return;
        connection_->tables.finish_reading();
        if (has_written_) generation_seen_ = ++shared().generation;
        try {
            connection_->commit.run();
        } catch (const SqliteError& error) {
            // The log's index is updated last, when the frames are already there for a recovery to find.
            if (error.code != SQLITE_IOERR_SHMSIZE && error.code != SQLITE_IOERR_SHMMAP) throw;
            ++shared().failed_flushes;
            fail_unknown("could not index its log");
        }
    }

    void note_failure(int code) noexcept {
        if (code == SQLITE_IOERR_FSYNC || code == SQLITE_IOERR_DIR_FSYNC) ++shared().failed_flushes;
    }

    void roll_back() noexcept {
        connection_->tables.finish_reading();
        ++generation_;
        // SQLite rolls back by itself after some errors.
        if (!has_begun()) return;
        try {
            connection_->rollback.run();
        } catch (...) {
            connection_.reset();
        }
    }

    engine::TimePoint now() override {
        return std::chrono::floor<engine::Duration>(std::chrono::system_clock::now());
    }
    void lock_queue(engine::QueueId /*queue*/) override {}
    std::optional<std::string_view> get(const engine::Key& key) override { return tables().get(key); }
    std::optional<engine::Entry> first_from(const engine::Key& key) override {
        return tables().first_from(key);
    }
    std::optional<engine::Entry> last_until(const engine::Key& key) override {
        return tables().last_until(key);
    }
    void put(const engine::Key& key, engine::SharedBytes value) override {
        tables().put(key, value.view());
        has_written_ = true;
    }
    void erase(const engine::Key& key) override {
        tables().erase(key);
        has_written_ = true;
    }
    std::optional<std::uint64_t> generation() override { return generation_; }
    engine::OwnerId owner() override { return owner_; }
    void make_durable() override { is_durable_ = true; }
    void announce(engine::QueueId queue) override { announced_.push_back(queue); }
    void become(engine::OwnerId owner) override {
        lock_file_->mark(owner);
        owner_ = owner;
    }
    bool is_alive(engine::OwnerId owner) override {
        return owner == owner_ || lock_file_->is_marked_by_another(owner);
    }

    // SQLite remembers its file locks per process. A child that inherited that memory would take none for
    // connections of its own, and may not close the inherited one. So none is open at a fork.
    void before_fork() noexcept override {
        mutex_.lock();
        connection_.reset();
        flusher_.close_log();
    }
    void after_fork_in_parent() noexcept override { mutex_.unlock(); }
    void after_fork_in_child() noexcept override {
        if (lock_file_) lock_file_->abandon();
        mutex_.unlock();
    }

    const fs::path directory_;
    const int pages_per_checkpoint_;
    Flusher flusher_;
    std::optional<Doorbell> doorbell_;

    std::mutex mutex_;
    std::optional<platform::SharedFile> lock_file_;
    std::optional<Connection> connection_;
    engine::OwnerId owner_ = 0;
    std::uint64_t generation_ = 0;
    std::uint64_t generation_seen_ = 0;
    bool is_durable_ = false;
    bool has_written_ = false;
    std::vector<engine::QueueId> announced_;

    platform::ForkRegistration fork_registration_{*this};
};

}  // namespace
}  // namespace mqport::store::sqlite

std::unique_ptr<mqport::engine::Store> mqport::store::open_sqlite_store(
    const std::filesystem::path& directory, int pages_per_checkpoint) {
    try {
        // The program may change directory before the database is next reopened.
        auto store =
            std::make_unique<sqlite::SqliteStore>(std::filesystem::absolute(directory), pages_per_checkpoint);
        store->open();
        return store;
    } catch (...) {
        sqlite::rethrow_about(directory);
    }
}

bool mqport::store::would_create_sqlite_store(const std::filesystem::path& directory) {
    return !sqlite::holds_store(directory) && platform::may_write_in(directory);
}
