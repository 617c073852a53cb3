// Owning wrappers for SQLite's C interface.
#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <memory>
#include <stdexcept>

namespace mqport::store::sqlite {

/// The store turns it into an engine::Error that names the directory.
class SqliteError : public std::runtime_error {
public:
    SqliteError(int extended_code, const std::string& cause)
        : std::runtime_error{cause}, code{extended_code} {}
    int code;
};

class Database {
public:
    /// The file must exist.
    explicit Database(const std::filesystem::path& file);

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
