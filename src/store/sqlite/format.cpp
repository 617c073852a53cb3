#include "sqlite/format.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <fstream>

namespace mqport::store::sqlite {
namespace {

constexpr std::int64_t application_id = 0x4D515054;  // "MQPT"

void create_version_1(Database& database) {
    // `held` has a rowid because its values can be whole messages: a search of a table without one reads
    // each value that it passes.
    database.execute(
        "CREATE TABLE messages (key INTEGER PRIMARY KEY, value BLOB NOT NULL);"
        "CREATE TABLE records (key BLOB PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;"
        "CREATE TABLE held (key BLOB NOT NULL UNIQUE, value BLOB NOT NULL);");
}

/// The tables stay as they are. Programs of version 1 would ignore the log, and drop the new fields of
/// records.
void migrate_to_version_2(Database& /*database*/) {}

void require_ours(std::int64_t id, std::int64_t version, Migrations migrations) {
    if (id != application_id || version < 1) {
        throw Refusal{"its store.db is not an mqport store. Name another directory"};
    }
    require_known_version(version, migrations);
}

}  // namespace

Migrations released_migrations() {
    // A released step never changes.
    static constexpr std::array steps{&create_version_1, &migrate_to_version_2};
    return steps;
}

void require_known_version(std::int64_t version, Migrations migrations) {
    if (version > std::ssize(migrations)) {
        throw Refusal{
            fmt::format("it has format version {}, and this mqport reads up to {}. Use a newer mqport",
                        version, migrations.size())};
    }
}

void inspect_header(const std::filesystem::path& file) {
    // "Database File Format", section 1.3.
    std::array<char, 100> header{};
    std::ifstream{file, std::ios::binary}.read(header.data(), header.size());
    if (std::string_view{header.data(), 15} != "SQLite format 3") {
        throw SqliteError{SQLITE_NOTADB, sqlite3_errstr(SQLITE_NOTADB)};
    }
    const auto* bytes = reinterpret_cast<const unsigned char*>(header.data());
    require_ours(boost::endian::load_big_s32(bytes + 68), boost::endian::load_big_s32(bytes + 60),
                 released_migrations());
}

void require_usable(Database& database, Migrations migrations) {
    // Creating one takes two transactions, and a crash after the first leaves a page with nothing in it.
    const std::int64_t pages = database.number_from("PRAGMA page_count");
    if (pages <= 1 && database.number_from("PRAGMA user_version") == 0) return;
    require_ours(database.number_from("PRAGMA application_id"), database.number_from("PRAGMA user_version"),
                 migrations);
}

std::uint32_t bring_up_to_date(Database& database, Migrations migrations) {
    require_usable(database, migrations);
    const auto present_version = static_cast<std::uint32_t>(migrations.size());
    const std::int64_t version = database.number_from("PRAGMA user_version");
    if (version < present_version) {
        // Only a new database can be made able to shrink. The pragma writes its first page.
        if (version == 0) database.execute("PRAGMA synchronous = EXTRA; PRAGMA auto_vacuum = INCREMENTAL");
        // If a step fails, closing the connection rolls them all back.
        database.execute("PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE");
        for (std::int64_t step = version; step < present_version; ++step) migrations[step](database);
        database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                                     application_id, present_version)
                             .c_str());
    }
    return present_version;
}

}  // namespace mqport::store::sqlite
