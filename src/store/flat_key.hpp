// A key as one string of bytes that sorts as the key does: table, group, number, name.
#pragma once

#include <boost/endian/conversion.hpp>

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

/// Empty unless `flat` is in the same table and group as `sought`.
inline std::optional<engine::Key> unflatten_in_group(std::string_view flat, const engine::Key& sought) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(flat.data());
    if (flat.size() < flat_head_size || bytes[0] != static_cast<unsigned char>(sought.table) ||
        boost::endian::load_big_u64(bytes + 1) != sought.group) {
        return std::nullopt;
    }
    return engine::Key{sought.table, sought.group, boost::endian::load_big_u64(bytes + flat_group_size),
                       std::string{flat.substr(flat_head_size)}};
}

}  // namespace mqport::store
