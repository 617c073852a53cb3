// A connection to a store's database that is opened whenever it is needed, so that it can be closed at a
// fork, after a failure or after anyone's recovery. It holds no lock of SQLite's outside a transaction, so an
// idle or stopped process keeps the WAL from nobody.
#pragma once

#include "sqlite/lock_file.hpp"
#include "sqlite/tables.hpp"

namespace mqport::store::sqlite {

/// Makes store.db, and the files that SQLite keeps beside it, if need be.
std::filesystem::path provide_database(const std::filesystem::path& directory);

class Connection {
public:
    Connection(std::filesystem::path directory, const LockFile& lock_file)
        : directory_{std::move(directory)}, lock_file_{lock_file} {}

    Database& database() { return opened().database; }
    /// Begins a transaction, unless one is open.
    Tables& tables();
    /// Begins one that will write. It needs the fold lock.
    Tables& begin_writing();
    /// It is on disk when this returns.
    void commit();
    /// Rolls back the transaction, if one is open.
    void end_transaction() noexcept;
    void close() noexcept { opened_.reset(); }

    [[nodiscard]] std::size_t page_size() { return opened().page_size; }
    /// As of this connection's latest commit. Empty if there has been none since it was opened.
    [[nodiscard]] std::optional<int> pages_in_wal() { return opened().pages_in_wal; }
    void note_checkpoint() { opened().pages_in_wal = 0; }

private:
    struct Opened {
        explicit Opened(const std::filesystem::path& file);
        [[nodiscard]] bool has_begun() const noexcept { return sqlite3_get_autocommit(database.get()) == 0; }

        Database database;
        Tables tables{database};
        Statement begin{database, "BEGIN"}, commit{database, "COMMIT"}, rollback{database, "ROLLBACK"};
        const std::size_t page_size = database.number_from("PRAGMA page_size");
        std::optional<int> pages_in_wal;
    };
    Opened& opened();

    const std::filesystem::path directory_;
    const LockFile& lock_file_;
    std::optional<Opened> opened_;
    /// LogState::recoveries, from before it was opened.
    std::uint32_t recoveries_ = 0;
};

}  // namespace mqport::store::sqlite
