// A key as one string of bytes that sorts as the key does: table, group, number, name.
#pragma once

#include <boost/endian/conversion.hpp>
#include <ranges>

#include "engine/store.hpp"

namespace mqport::store {

/// How much of a flat key is its table and group, and how much precedes its name.
inline constexpr std::size_t flat_group_size = 9;
inline constexpr std::size_t flat_head_size = 17;

inline void flatten(const engine::Key& key, std::string& flat) {
    flat.resize(flat_head_size);
    auto* bytes = reinterpret_cast<unsigned char*>(flat.data());
    bytes[0] = static_cast<unsigned char>(key.table);
    boost::endian::store_big_u64(bytes + 1, key.group);
    boost::endian::store_big_u64(bytes + flat_group_size, key.number);
    flat += key.name;
}

// Each of these reads as much of a flat key as it needs.
inline engine::Table table_of(std::string_view flat) { return static_cast<engine::Table>(flat.front()); }
inline std::uint64_t group_of(std::string_view flat) {
    return boost::endian::load_big_u64(reinterpret_cast<const unsigned char*>(flat.data()) + 1);
}
inline std::uint64_t number_of(std::string_view flat) {
    return boost::endian::load_big_u64(reinterpret_cast<const unsigned char*>(flat.data()) + flat_group_size);
}
inline engine::Key unflatten(std::string_view flat) {
    return {table_of(flat), group_of(flat), number_of(flat), std::string{flat.substr(flat_head_size)}};
}

/// Empty unless `flat` is in the same table and group as `sought`.
inline std::optional<engine::Key> unflatten_in_group(std::string_view flat, const engine::Key& sought) {
    if (flat.size() < flat_head_size || table_of(flat) != sought.table || group_of(flat) != sought.group)
        return std::nullopt;
    return unflatten(flat);
}

// Bounds for ranges of flat keys. The two around a group are too short to be keys themselves.
inline std::string_view group_start(std::string_view flat) { return flat.substr(0, flat_group_size); }
inline std::string group_end(std::string_view flat) {
    std::string next{group_start(flat)};
    for (char& byte : next | std::views::reverse) {
        byte = static_cast<char>(static_cast<unsigned char>(byte) + 1);
        if (byte != 0) break;
    }
    return next;
}
/// The first string after `flat`.
inline std::string successor(std::string_view flat) { return std::string{flat} + '\0'; }

}  // namespace mqport::store
