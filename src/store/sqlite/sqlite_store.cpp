#include "sqlite/sqlite_store.hpp"

#include "platform/files.hpp"
#include "platform/fork.hpp"
#include "sqlite/at_scope_exit.hpp"
#include "sqlite/directory.hpp"
#include "sqlite/doorbell.hpp"
#include "sqlite/fold_thread.hpp"
#include "sqlite/format.hpp"
#include "sqlite/logged_store.hpp"
#include "sqlite/recovery.hpp"
#include "sqlite/waiting_line.hpp"

namespace mqport::store::sqlite {
namespace {

/// A signal handler may call exit() on a thread that holds the store's locks.
thread_local bool is_in_store = false;

[[nodiscard]] auto enter_store() noexcept {
    is_in_store = true;
    return AtScopeExit{[] { is_in_store = false; }};
}

/// A connection's life in its process: opening, threads, forks and exit.
class SqliteStore final : public engine::Store, private platform::ForkAware {
public:
    // The program may change directory before the database is next reopened.
    explicit SqliteStore(const std::filesystem::path& directory)
        : directory_{std::filesystem::absolute(directory)} {}
    SqliteStore(const SqliteStore&) = delete;
    SqliteStore& operator=(const SqliteStore&) = delete;
    ~SqliteStore() override {
        doorbell_.reset();
        fold_thread_.reset();
        const std::lock_guard lock{life_mutex_};
        fold_for_the_last_time();
        store_.reset();
        lock_file_.reset();
    }

    void open(const SqliteTuning& tuning) {
        const std::lock_guard lock{life_mutex_};
        const auto inside = enter_store();
        prepare_directory(directory_);
        LockFile& lock_file = lock_file_.emplace(directory_);
        // After a failure this is held until the file is closed, so nobody joins a store that is half open.
        lock_file.lock(opening_lock);
        const bool is_first = lock_file.is_alone();
        if (is_first) {
            auto* state = new (&lock_file.log_state()) LogState{};
            state->index_size =
                static_cast<std::uint32_t>(std::min(tuning.index_size, LockFile::max_index_size));
        }
        lock_file.take_seat();
        while (!try_to_join(is_first, tuning)) {
        }
        lock_file.unlock(opening_lock);

        doorbell_.emplace(lock_file.shared());
        waiting_line_ = std::make_shared<SharedWaitingLine>(directory_ / lock_name);
        if (tuning.has_fold_thread)
            fold_thread_.emplace(lock_file.log_state(), [this](Position goal) { return try_to_fold(goal); });
    }

    void fold_everything() {
        store_->fold();
        store_->empty_wal_if_alone();
    }

    void listen(std::function<void(engine::QueueId)> listener) override {
        doorbell_->listen(std::move(listener));
    }
    void watch(engine::QueueId queue) override { doorbell_->watch(queue); }
    void unwatch(engine::QueueId queue) noexcept override { doorbell_->unwatch(queue); }
    std::shared_ptr<engine::WaitingLine> waiting_line() override { return waiting_line_; }

private:
    /// Returns false if it lacked room, and has made some. SQLite's first connection makes store.db-shm anew.
    bool try_to_join(bool is_first, const SqliteTuning& tuning) {
        try {
            if (is_first) prepare_files(directory_, *lock_file_, tuning.log_size);
            require_known_version(lock_file_->shared().format_version);
            store_.emplace(directory_, *lock_file_, is_first);
            return true;
        } catch (const std::exception& error) {
            const std::filesystem::path reserve = directory_ / reserve_name;
            if (!is_first || !is_lack_of_room(error) || !has_content(reserve)) throw;
            Reserve{reserve, 2 * tuning.log_size}.release_piece();
            return false;
        }
    }

    void run_unit(engine::FunctionRef<void(engine::Unit&)> body, const engine::Intent& /*intent*/) override {
        const auto inside = enter_store();
        try {
            const auto receipt = store_->run(body, [this](auto queues) {
                for (const engine::QueueId queue : queues) waiting_line_->call_next(queue);
                doorbell_->ring(queues);
            });
            if (receipt.fold_goal != 0) arrange_fold(receipt.fold_goal, receipt.is_fold_urgent);
            if (receipt.ticket) store_->await_flush(*receipt.ticket);
            if (receipt.fold_to_await != 0) try_to_fold(receipt.fold_to_await);
        } catch (...) {
            rethrow_about(directory_);
        }
    }

    void arrange_fold(Position goal, bool is_urgent) noexcept {
        if (!has_written_) has_written_ = true;
        if (fold_thread_ && !platform::is_exiting()) return fold_thread_->request(goal, is_urgent);
        if (is_urgent || platform::is_exiting()) try_to_fold(goal);
    }

    // If a fold fails, the log still has everything. The error is reported by the unit that finds it full.
    bool try_to_fold(Position goal) noexcept {
        try {
            store_->fold(goal);
            return true;
        } catch (...) {
            return false;
        }
    }

    /// A connection that has written nothing, as to a damaged store, leaves the files as they were.
    bool fold_for_the_last_time() noexcept {
        try {
            if (has_written_.exchange(false)) fold_everything();
            return true;
        } catch (...) {
            return false;
        }
    }

    void at_exit() noexcept override {
        if (is_in_store || !has_written_) return;
        const std::lock_guard lock{life_mutex_};
        fold_for_the_last_time();
    }

    // SQLite remembers its file locks per process. A child that inherited that memory would take none for
    // connections of its own, and may not close the inherited ones. So none is open at a fork.
    void before_fork() noexcept override {
        life_mutex_.lock();
        if (store_) store_->suspend();
    }
    void after_fork_in_parent() noexcept override {
        if (store_) store_->resume();
        life_mutex_.unlock();
    }
    void after_fork_in_child() noexcept override {
        if (lock_file_) lock_file_->abandon();
        if (store_) store_->abandon();
        after_fork_in_parent();
    }

    const std::filesystem::path directory_;
    /// Keeps opening and closing apart from forks and exit.
    std::mutex life_mutex_;
    std::optional<LockFile> lock_file_;
    std::optional<LoggedStore> store_;
    std::optional<Doorbell> doorbell_;
    std::shared_ptr<SharedWaitingLine> waiting_line_;
    std::optional<FoldThread> fold_thread_;
    std::atomic<bool> has_written_ = false;

    platform::ForkRegistration fork_registration_{*this};
};

}  // namespace
}  // namespace mqport::store::sqlite

std::unique_ptr<mqport::engine::Store> mqport::store::open_sqlite_store(
    const std::filesystem::path& directory, const SqliteTuning& tuning) {
    try {
        auto store = std::make_unique<sqlite::SqliteStore>(directory);
        store->open(tuning);
        return store;
    } catch (...) {
        sqlite::rethrow_about(directory);
    }
}

void mqport::store::fold_sqlite_store(const std::filesystem::path& directory) {
    sqlite::SqliteStore store{directory};
    store.open({.has_fold_thread = false});
    store.fold_everything();
}

bool mqport::store::would_create_sqlite_store(const std::filesystem::path& directory) {
    return !sqlite::holds_store(directory) && platform::may_write_in(directory);
}
