// A queue with none of MSMQ's rules: one table and one statement a call, with the default store's settings
// and its kind of lock. It shows how much of a cost is SQLite's own.
#include <sqlite3.h>
#include <sys/file.h>

#include <thread>

#include "contenders.hpp"
#include "support/fresh_store.hpp"

namespace bench {
namespace {

class SqliteConnection final : public Sender, public Receiver {
public:
    SqliteConnection(const std::filesystem::path& directory, bool is_durable, int transaction_size)
        : lock_{std::fopen((directory / "lock").c_str(), "w"), std::fclose},
          transaction_size_{transaction_size} {
        require_call(lock_ != nullptr, "fopen");
        sqlite3* opened = nullptr;
        const int result = sqlite3_open((directory / "queue.db").c_str(), &opened);
        database_.reset(opened);
        expect(result, SQLITE_OK);
        lock(LOCK_EX);
        execute(
            "PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF; CREATE TABLE IF NOT EXISTS bench (body)");
        execute(is_durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
        insert_ = prepare("INSERT INTO bench VALUES (?)");
        take_ = prepare("DELETE FROM bench WHERE rowid = (SELECT min(rowid) FROM bench) RETURNING body");
        lock(LOCK_UN);
    }

    void send(std::string_view body) override {
        if (sent_++ % transaction_size_ == 0) {
            lock(LOCK_EX);
            execute("BEGIN");
        }
        expect(sqlite3_bind_blob64(insert_.get(), 1, body.data(), body.size(), SQLITE_STATIC), SQLITE_OK);
        expect(sqlite3_step(insert_.get()), SQLITE_DONE);
        expect(sqlite3_reset(insert_.get()), SQLITE_OK);
        if (sent_ % transaction_size_ != 0) return;
        execute("COMMIT");
        lock(LOCK_UN);
    }

    std::string_view receive() override {
        // Only sending is timed where it is durable.
        if (body_.empty()) execute("PRAGMA synchronous = NORMAL");
        for (const auto began = Clock::now(); !take(); std::this_thread::yield())
            require(since(began) < patience, "no message came from SQLite");
        return body_;
    }

private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    bool take() {
        lock(LOCK_EX);
        const bool has_row = sqlite3_step(take_.get()) == SQLITE_ROW;
        if (has_row) {
            const auto* bytes = static_cast<const char*>(sqlite3_column_blob(take_.get(), 0));
            body_.assign(bytes, sqlite3_column_bytes(take_.get(), 0));
        }
        expect(sqlite3_reset(take_.get()), SQLITE_OK);
        lock(LOCK_UN);
        return has_row;
    }
    Statement prepare(const char* sql) {
        sqlite3_stmt* prepared = nullptr;
        expect(sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr), SQLITE_OK);
        return {prepared, sqlite3_finalize};
    }
    void execute(const char* sql) {
        expect(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr), SQLITE_OK);
    }
    void expect(int result, int wanted) const { require(result == wanted, sqlite3_errstr(result)); }
    void lock(int operation) const { require_call(flock(fileno(lock_.get()), operation) == 0, "flock"); }

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
    Statement insert_{nullptr, sqlite3_finalize}, take_{nullptr, sqlite3_finalize};
    int transaction_size_;
    std::int64_t sent_ = 0;
    std::string body_;
};

class SqliteQueue final : public Queue {
public:
    SqliteQueue(bool is_durable, int transaction_size)
        : is_durable_{is_durable}, transaction_size_{transaction_size} {}
    std::unique_ptr<Sender> sender() override { return connect(); }
    std::unique_ptr<Receiver> receiver() override { return connect(); }

private:
    [[nodiscard]] std::unique_ptr<SqliteConnection> connect() const {
        return std::make_unique<SqliteConnection>(directory_.path(), is_durable_, transaction_size_);
    }

    support::TemporaryDirectory directory_;
    bool is_durable_;
    int transaction_size_;
};

}  // namespace

std::unique_ptr<Queue> sqlite_express() { return std::make_unique<SqliteQueue>(false, 1); }
std::unique_ptr<Queue> sqlite_durable() { return std::make_unique<SqliteQueue>(true, 1); }
std::unique_ptr<Queue> sqlite_in_batches() { return std::make_unique<SqliteQueue>(true, batch_size); }

}  // namespace bench
