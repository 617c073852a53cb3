#include "sqlite/index.hpp"

#include "flat_key.hpp"
#include "sqlite/log_reader.hpp"
#include "sqlite/tables.hpp"

namespace mqport::store::sqlite {
namespace {

constexpr std::size_t max_copy_size = 4096;

}  // namespace

bool Index::rebuild(const LogFile& log, Mark from, Position end) {
    nodes_.clear();
    const auto note = [this](const Change& change, Position position) {
        if (has_room()) note_change(change, position);
        keep();
    };
    for (LogReader reader{log, from}; reader.mark().position < end;) {
        if (!reader.visit_next(note)) return false;
    }
    return true;
}

std::string_view Index::copy_in(const Node& node) const noexcept {
    return {nodes_.at(node.payload.copy), node.payload.size};
}

double Index::fullness() const noexcept {
    return has_room() ? nodes_.used() / static_cast<double>(nodes_.capacity()) : 1;
}

bool Index::has_room() const noexcept {
    return nodes_.used() + 4 * SkipList<Fact>::max_node_size + max_copy_size <= nodes_.capacity();
}

const Index::Node& Index::node_for(std::string_view key) {
    const Node& nearest = nodes_.last_until(key);
    if (nearest.key() == key) return nearest;
    return nodes_.insert(key, {.precedes_empty_gap = nearest.payload.precedes_empty_gap});
}

void Index::remove_if_needless(const Node& node) {
    if (!node.payload.is_present && node.payload.precedes_empty_gap &&
        nodes_.last_before(node.key()).payload.precedes_empty_gap) {
        nodes_.remove(node);
    }
}

void Index::note_change(const Change& change, Position position) {
    const Node& node = node_for(change.key);
    Fact fact = node.payload;
    fact.is_present = change.value.has_value();
    fact.has_copy = change.value && fact.copy != 0 && change.value->size() <= fact.room_for_copy;
    if (change.value) {
        fact.position = position;
        fact.size = static_cast<std::uint32_t>(change.value->size());
        fact.checksum = static_cast<std::uint32_t>(checksum_of(*change.value));
        if (fact.has_copy) nodes_.overwrite(nodes_.at(fact.copy), *change.value);
    }
    nodes_.set(node.payload, fact);
    remove_if_needless(node);
}

const Index::Node& Index::note_in_database(std::string_view key) {
    return nodes_.insert(key, {.is_present = true});
}

void Index::note_gap(std::string_view low, std::string_view high) {
    const Node &above = node_for(high), &below = node_for(low);
    nodes_.set(below.payload.precedes_empty_gap, true);
    remove_if_needless(above);
    remove_if_needless(below);
}

void Index::note_value(const Node& node, std::string_view value) {
    if (value.size() > max_copy_size || may_hold_messages(table_of(node.key()))) return;
    Fact fact = node.payload;
    fact.room_for_copy = static_cast<std::uint16_t>(std::bit_ceil(value.size()));
    fact.copy = nodes_.allocate(fact.room_for_copy);
    fact.size = static_cast<std::uint32_t>(value.size());
    fact.has_copy = true;
    nodes_.overwrite(nodes_.at(fact.copy), value);
    nodes_.set(node.payload, fact);
}

}  // namespace mqport::store::sqlite
