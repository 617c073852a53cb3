// Telling our databases from others, and bringing them to the present version. See docs/format.md.
#pragma once

#include <span>

#include "sqlite/database.hpp"

namespace mqport::store::sqlite {

/// Step n takes a database from version n to n + 1, inside a transaction that it must not end.
using Migrations = std::span<void (*const)(Database&)>;
Migrations released_migrations();

void require_known_version(std::int64_t version, Migrations migrations = released_migrations());
/// Judges a database by its first bytes, which makes no file beside it. No connection to it may be open in
/// this process: closing the file would drop that connection's locks.
void inspect_header(const std::filesystem::path& file);
/// Refuses a database that is not ours, or is newer. It writes nothing.
void require_usable(Database& database, Migrations migrations = released_migrations());
/// Refuses, creates or migrates the database, and returns its version.
std::uint32_t bring_up_to_date(Database& database, Migrations migrations = released_migrations());

}  // namespace mqport::store::sqlite
