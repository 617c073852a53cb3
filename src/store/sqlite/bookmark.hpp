// A database's place in its log: which log, and the mark up to which it has that log's effect. It is one row,
// which changes in the transaction that it describes.
#pragma once

#include "sqlite/database.hpp"
#include "sqlite/log_record.hpp"

namespace mqport::store::sqlite {

struct Bookmark {
    /// Of the log. 0 if the database has never had one.
    std::uint64_t identity = 0;
    Mark mark;
};

Bookmark read_bookmark(Database& database);
/// Inside a transaction.
void write_bookmark(Database& database, const Bookmark& bookmark);

/// For identities and salts. Never 0.
std::uint64_t random_number();

}  // namespace mqport::store::sqlite
