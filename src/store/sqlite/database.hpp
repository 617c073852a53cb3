// Owning wrappers for SQLite's C interface.
#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <memory>

#include "sqlite/errors.hpp"

namespace mqport::store::sqlite {

class Database {
public:
    enum class Access {
        usual,
        /// To read the file as it stands, without locks and without its WAL.
        file_alone,
    };
    /// Milliseconds to wait for a lock of SQLite's. Our own processes seldom meet there; another tool may.
    static constexpr int patience = 10'000;

    /// The file must exist.
    explicit Database(const std::filesystem::path& file, Access access = Access::usual);

    [[nodiscard]] sqlite3* get() const noexcept { return handle_.get(); }
    void check(int result) const;
    void execute(const char* sql);
    std::int64_t number_from(const char* sql);

private:
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, &sqlite3_close};
};

class Statement {
public:
    Statement(const Database& database, const std::string& sql);

    /// Each resets the statement. Bytes are not copied: they must last until the next reset.
    void bind(int index, std::int64_t number);
    void bind(int index, std::string_view bytes);
    /// Runs it from the start, and returns whether there is a row.
    bool run();
    /// Moves to the next row, if there is one.
    bool step();
    void reset() noexcept { sqlite3_reset(handle_.get()); }

    [[nodiscard]] std::int64_t number(int column) const {
        return sqlite3_column_int64(handle_.get(), column);
    }
    /// Valid until the next reset.
    [[nodiscard]] std::string_view bytes(int column) const;

private:
    const Database& database_;
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, &sqlite3_finalize};
};

}  // namespace mqport::store::sqlite
