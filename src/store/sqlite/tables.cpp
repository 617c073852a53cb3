#include "sqlite/tables.hpp"

#include "flat_key.hpp"

namespace mqport::store::sqlite {
namespace {

using engine::counter_bits;
using engine::Table;

constexpr int lane_bits = 3;
constexpr std::uint64_t counter_mask = (std::uint64_t{1} << counter_bits) - 1;
static_assert(engine::queue_id_bits + lane_bits + counter_bits == 64);

// High queue ids give negative rowids. That is harmless, since order matters only within a queue.
std::int64_t rowid_of(const engine::Key& key) {
    return static_cast<std::int64_t>((key.group << lane_bits | (key.number >> 56 & 7)) << counter_bits |
                                     (key.number & counter_mask));
}

std::optional<engine::Key> key_of_rowid(std::int64_t rowid, const engine::Key& sought) {
    const auto packed = static_cast<std::uint64_t>(rowid);
    if (packed >> (lane_bits + counter_bits) != sought.group) return std::nullopt;
    return engine::Key{Table::messages, sought.group,
                       (packed >> counter_bits & 7) << 56 | (packed & counter_mask)};
}

bool holds_messages(Table table) {
    return table == Table::steps || table == Table::claims || table == Table::confirmations ||
           table == Table::endings || table == Table::shared_names;
}

}  // namespace

Tables::Statements::Statements(const Database& database, const std::string& table)
    : get{database, "SELECT value FROM " + table + " WHERE key = ?1"},
      first_from{database,
                 "SELECT key, value FROM " + table + " WHERE key >= ?1 AND key <= ?2 ORDER BY key LIMIT 1"},
      last_until{database, "SELECT key, value FROM " + table +
                               " WHERE key <= ?1 AND key >= ?2 ORDER BY key DESC LIMIT 1"},
      put{database, "INSERT INTO " + table + " VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = ?2"},
      erase{database, "DELETE FROM " + table + " WHERE key = ?1"} {}

Tables::Tables(const Database& database)
    : messages_{database, "messages"}, records_{database, "records"}, held_{database, "held"} {}

void Tables::finish_reading() noexcept {
    if (last_used_ != nullptr) std::exchange(last_used_, nullptr)->reset();
}

Statement& Tables::keyed(Statement Statements::*which, const engine::Key& key) {
    finish_reading();
    if (key.table == Table::messages) {
        last_used_ = &(messages_.*which);
        last_used_->bind(1, rowid_of(key));
    } else {
        last_used_ = &((holds_messages(key.table) ? held_ : records_).*which);
        flatten(key, flat_key_);
        last_used_->bind(1, flat_key_);
    }
    return *last_used_;
}

std::optional<std::string_view> Tables::get(const engine::Key& key) {
    Statement& statement = keyed(&Statements::get, key);
    return statement.run() ? std::optional{statement.bytes(0)} : std::nullopt;
}

std::optional<engine::Entry> Tables::seek(Statement Statements::*which, const engine::Key& key) {
    Statement& statement = keyed(which, key);
    // The far end of the group, so that a miss does not read a neighbour's message.
    const bool forward = which == &Statements::first_from;
    const engine::Key end{key.table, key.group, forward ? UINT64_MAX : 0};
    if (key.table == Table::messages) {
        statement.bind(2, rowid_of(end));
    } else {
        flatten(forward ? engine::Key{key.table, key.group + 1} : end, flat_end_);
        if (forward && key.group == UINT64_MAX) ++flat_end_.front();
        statement.bind(2, flat_end_);
    }
    if (!statement.run()) return std::nullopt;
    auto found = key.table == Table::messages ? key_of_rowid(statement.number(0), key)
                                              : unflatten_in_group(statement.bytes(0), key);
    if (!found) return std::nullopt;
    return engine::Entry{std::move(*found), statement.bytes(1)};
}

std::optional<engine::Entry> Tables::first_from(const engine::Key& key) {
    return seek(&Statements::first_from, key);
}
std::optional<engine::Entry> Tables::last_until(const engine::Key& key) {
    return seek(&Statements::last_until, key);
}

void Tables::put(const engine::Key& key, std::string_view value) {
    Statement& statement = keyed(&Statements::put, key);
    statement.bind(2, value);
    statement.run();
}

void Tables::erase(const engine::Key& key) { keyed(&Statements::erase, key).run(); }

}  // namespace mqport::store::sqlite
