#include "sqlite/tables.hpp"

#include "flat_key.hpp"

namespace mqport::store::sqlite {
namespace {

using engine::counter_bits;
using engine::Table;

// A message's rowid is its queue over its slot, and a slot is a lane over a counter.
constexpr int lane_bits = 3, slot_bits = lane_bits + counter_bits, lane_shift = 56;
constexpr std::uint64_t counter_mask = (std::uint64_t{1} << counter_bits) - 1;
constexpr std::uint64_t slot_count = std::uint64_t{1} << slot_bits;
static_assert(engine::queue_id_bits + slot_bits == 64);

/// The first slot of `queue` whose key is at or after `flat`, which may be any bound; or else slot_count.
std::uint64_t first_slot_from(std::string_view flat, std::uint64_t queue) {
    if (queue >= engine::all_outgoing || group_of(flat) != queue) return slot_count;
    if (flat.size() < flat_head_size) return 0;
    const std::uint64_t number = number_of(flat), lane = number >> lane_shift;
    const std::uint64_t counter = (number ^ lane << lane_shift) + (flat.size() > flat_head_size ? 1 : 0);
    return std::min((lane << counter_bits) + std::min(counter, counter_mask + 1), slot_count);
}

std::uint64_t number_in(std::uint64_t slot) {
    return slot >> counter_bits << lane_shift | (slot & counter_mask);
}

// High queue ids give negative rowids. That is harmless, since order matters only within a queue.
std::int64_t rowid_of(std::uint64_t queue, std::uint64_t slot) {
    return static_cast<std::int64_t>(queue << slot_bits | slot);
}

bool has_rowid(std::string_view key) {
    const std::uint64_t slot = first_slot_from(key, group_of(key));
    return slot < slot_count && number_in(slot) == number_of(key);
}

}  // namespace

bool may_hold_messages(Table table) noexcept {
    return table == Table::messages || table == Table::steps || table == Table::claims ||
           table == Table::confirmations || table == Table::endings || table == Table::shared_names;
}

Tables::Statements::Statements(const Database& database, const std::string& table, const std::string& before)
    : get{database, "SELECT value FROM " + table + " WHERE key = ?1"},
      first_in{database, "SELECT key, value FROM " + table + " WHERE key >= ?1 AND key " + before +
                             " ?2 ORDER BY key LIMIT 1"},
      last_in{database, "SELECT key, value FROM " + table + " WHERE key >= ?1 AND key " + before +
                            " ?2 ORDER BY key DESC LIMIT 1"},
      put{database, "INSERT INTO " + table + " VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = ?2"},
      erase{database, "DELETE FROM " + table + " WHERE key = ?1"} {}

// The rowid after a queue's last may not exist, so ranges of messages include their upper bound.
Tables::Tables(const Database& database)
    : messages_{database, "messages", "<="},
      records_{database, "records", "<"},
      held_{database, "held", "<"} {}

void Tables::finish_reading() noexcept {
    if (last_used_ != nullptr) std::exchange(last_used_, nullptr)->reset();
}

Statement& Tables::choose(Statement Statements::*which, std::string_view key) {
    finish_reading();
    const Table table = table_of(key);
    last_used_ = &((table == Table::messages   ? messages_
                    : may_hold_messages(table) ? held_
                                               : records_).*
                   which);
    return *last_used_;
}

Statement& Tables::keyed(Statement Statements::*which, std::string_view key) {
    Statement& statement = choose(which, key);
    if (table_of(key) == Table::messages) {
        statement.bind(1, rowid_of(group_of(key), first_slot_from(key, group_of(key))));
    } else {
        statement.bind(1, key);
    }
    return statement;
}

std::optional<std::string_view> Tables::get(std::string_view key) {
    if (table_of(key) == Table::messages && !has_rowid(key)) return std::nullopt;
    Statement& statement = keyed(&Statements::get, key);
    return statement.run() ? std::optional{statement.bytes(0)} : std::nullopt;
}

std::optional<Tables::Row> Tables::seek(Statement Statements::*which, std::string_view low,
                                        std::string_view high) {
    Statement& statement = choose(which, low);
    if (table_of(low) != Table::messages) {
        statement.bind(1, low);
        statement.bind(2, high);
        if (!statement.run()) return std::nullopt;
        const Row row{statement.bytes(0), statement.bytes(1)};
        if (row.key.size() < flat_head_size || row.key < low || row.key >= high)
            throw Damage{"store.db has a key that is out of place"};
        return row;
    }
    const std::uint64_t queue = group_of(low);
    const std::uint64_t first = first_slot_from(low, queue), stop = first_slot_from(high, queue);
    if (first >= stop) return std::nullopt;
    statement.bind(1, rowid_of(queue, first));
    statement.bind(2, rowid_of(queue, stop - 1));
    if (!statement.run()) return std::nullopt;
    const std::uint64_t slot = static_cast<std::uint64_t>(statement.number(0)) % slot_count;
    if (slot < first || slot >= stop) throw Damage{"store.db has a message that is out of place"};
    flatten({Table::messages, queue, number_in(slot)}, found_key_);
    return Row{found_key_, statement.bytes(1)};
}

std::optional<Tables::Row> Tables::first_in(std::string_view low, std::string_view high) {
    return seek(&Statements::first_in, low, high);
}

std::optional<Tables::Row> Tables::last_in(std::string_view low, std::string_view high) {
    return seek(&Statements::last_in, low, high);
}

void Tables::write(std::string_view key, std::optional<std::string_view> value) {
    Statement& statement = keyed(value ? &Statements::put : &Statements::erase, key);
    if (value) statement.bind(2, *value);
    statement.run();
}

}  // namespace mqport::store::sqlite
