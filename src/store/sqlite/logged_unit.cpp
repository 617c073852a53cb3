#include "sqlite/logged_unit.hpp"

#include "flat_key.hpp"
#include "sqlite/at_scope_exit.hpp"

namespace mqport::store::sqlite {

bool LoggedUnit::run(engine::FunctionRef<void(Unit&)> body, engine::FunctionRef<bool(std::size_t)> admits) {
    begin();
    record_.clear();
    index_.keep();  // A rebuild that failed may have left something to undo.
    if (const Position folded = state_.folded; std::exchange(folded_, folded) != folded) costly_erasures_ = 0;
    const AtScopeExit end_unit{[this] {
        connection_.end_transaction();
        index_.undo();  // Of whatever was not kept.
        value_ = {};
    }};
    body(*this);
    if (!admits(record_.has_changes() ? record_.size() : 0)) return false;
    if (record_.has_changes()) commit();
    index_.keep();
    return true;
}

void LoggedUnit::commit() {
    const Mark start{state_.end, state_.chain};
    const Mark end = record_.seal(log_.identity(), start, state_.flushed, state_.salt);
    log_.append(start.position, record_.bytes());
    ++state_.generation;
    state_.chain = end.chain;
    state_.end = end.position;
}

void LoggedUnit::write(const Change& change) {
    if (!change.value) {
        const Node& nearest = index_.nodes().last_until(change.key);
        const bool has_node = nearest.key() == change.key;
        if (has_node ? !nearest.payload.is_present : nearest.payload.precedes_empty_gap) return;
        if (!has_node || nearest.payload.position < folded_) ++costly_erasures_;
    }
    if (!index_.has_room() || change.key.size() > max_key_size ||
        record_.size_with(change) > log_.max_record_size()) {
        throw TooLargeForLog{};
    }
    index_.note_change(change, state_.end + record_.add(change));
}

std::optional<std::string_view> LoggedUnit::get(const engine::Key& key) {
    const std::string_view sought = flat(key);
    const Node& nearest = index_.nodes().last_until(sought);
    if (nearest.key() == sought)
        return nearest.payload.is_present ? std::optional{value_of(nearest)} : std::nullopt;
    if (nearest.payload.precedes_empty_gap) return std::nullopt;

    const auto value = connection_.tables().get(sought);
    if (value) {
        learn({sought, *value});
    } else if (index_.has_room() && sought.size() <= max_key_size) {
        index_.note_change({sought, std::nullopt}, 0);
    }
    return value;
}

// This and last_until walk the nodes away from the key, and ask the database about each gap on the way that
// is not known to be empty.
std::optional<engine::Entry> LoggedUnit::first_from(const engine::Key& key) {
    std::string_view low = flat(key);
    const std::string end_of_group = group_end(low);
    for (const Node* node = &index_.nodes().last_until(low);; low = node->key()) {
        const bool is_at_node = node->key() == low;
        if (is_at_node && node->payload.is_present) return entry_of(*node);
        const Node* next = index_.nodes().next(*node);
        const bool is_last = next == nullptr || next->key() >= end_of_group;
        if (!node->payload.precedes_empty_gap) {
            const std::string_view high = is_last ? end_of_group : next->key();
            const auto row = connection_.tables().first_in(is_at_node ? successor(low) : low, high);
            if (row) learn(*row);
            learn_gap(low, row ? row->key : high);
            if (row) return engine::Entry{unflatten(row->key), row->value};
        }
        if (is_last) return std::nullopt;
        node = next;
    }
}

std::optional<engine::Entry> LoggedUnit::last_until(const engine::Key& key) {
    std::string_view high = flat(key);
    const std::string_view start_of_group = group_start(high);
    for (const Node* node = &index_.nodes().last_until(high);; high = node->key()) {
        const bool is_at_node = node->key() == high;
        if (is_at_node && node->payload.is_present) return entry_of(*node);
        if (is_at_node) node = &index_.nodes().last_before(high);
        const bool is_last = node->key() <= start_of_group;
        if (!node->payload.precedes_empty_gap) {
            const std::string_view low = is_last ? start_of_group : node->key();
            const auto row =
                connection_.tables().last_in(successor(low), is_at_node ? high : successor(high));
            if (row) learn(*row);
            learn_gap(row ? row->key : low, high);
            if (row) return engine::Entry{unflatten(row->key), row->value};
        }
        if (is_last) return std::nullopt;
    }
}

void LoggedUnit::learn(const Tables::Row& row) {
    if (!index_.has_room()) return;
    if (row.key.size() > max_key_size) throw TooLargeForLog{};
    index_.note_value(index_.note_in_database(row.key), row.value);
}

// Room only ever shrinks within a unit, so if there is some now, learn() had some too.
void LoggedUnit::learn_gap(std::string_view low, std::string_view high) {
    if (index_.has_room() && low != high && std::max(low.size(), high.size()) <= max_key_size)
        index_.note_gap(low, high);
}

engine::Entry LoggedUnit::entry_of(const Node& node) {
    const std::string_view value = value_of(node);
    return {unflatten(node.key()), value, value_.empty() ? nullptr : &value_};
}

std::string_view LoggedUnit::value_of(const Node& node) {
    const Fact& fact = node.payload;
    value_ = {};
    if (fact.has_copy) return index_.copy_in(node);
    std::optional<std::string_view> value;
    if (fact.position < folded_) {
        value = connection_.tables().get(node.key());
        if (!value) throw Damage{"store.db has lost a record"};
    } else {
        value_ = read_from_log(fact);
        value = value_.view();
    }
    if (index_.has_room()) index_.note_value(node, *value);
    return *value;
}

engine::SharedBytes LoggedUnit::read_from_log(const Fact& fact) {
    if (const Position end = state_.end; fact.position >= end)
        return engine::SharedBytes{record_.bytes().substr(fact.position - end, fact.size)};
    engine::SharedBytes value{fact.size, [&](std::uint8_t* out) {
                                  log_.read(fact.position, {reinterpret_cast<char*>(out), fact.size});
                              }};
    if (static_cast<std::uint32_t>(checksum_of(value.view())) != fact.checksum) {
        state_.needs_recovery = true;
        throw RecoveryNeeded{};
    }
    return value;
}

}  // namespace mqport::store::sqlite
