#include "sqlite/database.hpp"

#include <fmt/format.h>

#include <system_error>

namespace mqport::store::sqlite {
namespace {

std::string immutable_uri(const std::filesystem::path& file) {
    std::string uri = "file:";
    for (const unsigned char byte : file.native()) uri += fmt::format("%{:02X}", byte);
    return uri + "?immutable=1";
}

/// SQLite reports this as any other failed write, and sqlite3_system_errno() is not set by a COMMIT.
bool has_exceeded_quota(sqlite3* database) {
    for (const int which : {SQLITE_FCNTL_FILE_POINTER, SQLITE_FCNTL_JOURNAL_POINTER}) {
        sqlite3_file* file = nullptr;
        int cause = 0;
        sqlite3_file_control(database, "main", which, &file);
        if (file != nullptr && file->pMethods != nullptr)
            file->pMethods->xFileControl(file, SQLITE_FCNTL_LAST_ERRNO, &cause);
        if (cause == EDQUOT) return true;
    }
    return false;
}

}  // namespace

Database::Database(const std::filesystem::path& file, Access access) {
    const bool is_usual = access == Access::usual;
    const std::string name = is_usual ? file.native() : immutable_uri(file);
    const int flags = is_usual ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY | SQLITE_OPEN_URI;
    sqlite3* opened = nullptr;
    const int result = sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(result);
    sqlite3_extended_result_codes(get(), 1);
    // Closing then writes nothing, so it needs no lock and leaves a refused store as it was.
    check(sqlite3_db_config(get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr));
    sqlite3_busy_timeout(get(), patience);
}

void Database::check(int result) const {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
    if (result == SQLITE_NOMEM || result == SQLITE_IOERR_NOMEM) throw std::bad_alloc{};
    if (result == SQLITE_IOERR_WRITE && has_exceeded_quota(get()))
        throw SqliteError{SQLITE_FULL, std::generic_category().message(EDQUOT)};
    std::string cause = sqlite3_errmsg(get());
    const int primary = result & 0xFF;
    const int system_code = sqlite3_system_errno(get());
    if ((primary == SQLITE_IOERR || primary == SQLITE_CANTOPEN) && system_code != 0) {
        cause += ": " + std::generic_category().message(system_code);
    }
    throw SqliteError{result, cause};
}

void Database::execute(const char* sql) { check(sqlite3_exec(get(), sql, nullptr, nullptr, nullptr)); }

std::int64_t Database::number_from(const char* sql) {
    Statement statement{*this, sql};
    return statement.run() ? statement.number(0) : 0;
}

Statement::Statement(const Database& database, const std::string& sql) : database_{database} {
    sqlite3_stmt* prepared = nullptr;
    database.check(
        sqlite3_prepare_v3(database.get(), sql.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &prepared, nullptr));
    handle_.reset(prepared);
}

void Statement::bind(int index, std::int64_t number) {
    reset();
    database_.check(sqlite3_bind_int64(handle_.get(), index, number));
}

void Statement::bind(int index, std::string_view bytes) {
    reset();
    // A null pointer would bind NULL, not an empty blob.
    database_.check(sqlite3_bind_blob64(handle_.get(), index, bytes.empty() ? "" : bytes.data(), bytes.size(),
                                        SQLITE_STATIC));
}

bool Statement::run() {
    reset();
    return step();
}

bool Statement::step() {
    const int result = sqlite3_step(handle_.get());
    database_.check(result);
    return result == SQLITE_ROW;
}

std::string_view Statement::bytes(int column) const {
    const void* data = sqlite3_column_blob(handle_.get(), column);
    if (data == nullptr && sqlite3_errcode(database_.get()) == SQLITE_NOMEM) throw std::bad_alloc{};
    return {static_cast<const char*>(data),
            static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

}  // namespace mqport::store::sqlite
