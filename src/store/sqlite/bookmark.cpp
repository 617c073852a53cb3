#include "sqlite/bookmark.hpp"

#include <random>

#include "sqlite/raw_bytes.hpp"

namespace mqport::store::sqlite {
namespace {

/// Its size is fixed, so it keeps its place in its page, and a torn checkpoint leaves the old or the new.
struct StoredBookmark {
    boost::endian::little_uint64_t identity, position, chain;
};

}  // namespace

Bookmark read_bookmark(Database& database) {
    if (database.number_from("SELECT count(*) FROM sqlite_master WHERE name = 'bookmark'") == 0) return {};
    Statement select{database, "SELECT value FROM bookmark"};
    if (!select.run() || select.bytes(0).size() != sizeof(StoredBookmark))
        throw Damage{"store.db has lost its place in its log"};
    const auto stored = from_raw_bytes<StoredBookmark>(select.bytes(0));
    return {stored.identity, {stored.position, stored.chain}};
}

void write_bookmark(Database& database, const Bookmark& bookmark) {
    database.execute("CREATE TABLE IF NOT EXISTS bookmark (key INTEGER PRIMARY KEY, value BLOB NOT NULL)");
    const StoredBookmark stored{bookmark.identity, bookmark.mark.position, bookmark.mark.chain};
    Statement put{database, "INSERT INTO bookmark VALUES (0, ?1) ON CONFLICT (key) DO UPDATE SET value = ?1"};
    put.bind(1, raw_bytes(stored));
    put.run();
}

std::uint64_t random_number() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>{1}(device);
}

}  // namespace mqport::store::sqlite
