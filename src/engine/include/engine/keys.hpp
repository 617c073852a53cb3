// Where each record lives in the store. Keys are part of the stored format.
#pragma once

#include <boost/endian/conversion.hpp>

#include "engine/store.hpp"

namespace mqport::engine {

/// The groups of Table::names. Each maps a name to a queue id.
namespace names_of {
inline constexpr std::uint64_t application_queues = 0, outgoing_queues = 1, public_guids = 2,
                               private_numbers = 3;
/// The outgoing queues that hold messages, by id.
inline constexpr std::uint64_t busy_outgoing_queues = 4;
constexpr std::uint64_t subqueues(QueueId parent) { return (std::uint64_t{1} << 32) + parent; }
}  // namespace names_of

/// Big-endian, so that keys sort as their parts do.
inline std::string key_part(std::uint64_t number) {
    std::string part(sizeof number, '\0');
    boost::endian::store_big_u64(reinterpret_cast<unsigned char*>(part.data()), number);
    return part;
}

inline std::string key_part(const Guid& guid) { return {guid.bytes.begin(), guid.bytes.end()}; }

/// A name that another computer chose is cut to this many units, to keep its key within a store's limit.
inline constexpr std::size_t longest_foreign_name = 512;

/// Case-folded and terminated, so that one name is never the prefix of another.
inline std::string key_part(TextView name) {
    std::string part;
    for (const char16_t unit : fold_case(name))
        part += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    return part.append(2, '\0');
}

inline Key computer_key() { return {Table::computer}; }
inline Key queue_key(QueueId queue) { return {Table::queues, 0, queue}; }
inline Key busy_key(QueueId queue) { return {Table::names, names_of::busy_outgoing_queues, queue}; }
inline Key name_key(std::uint64_t group, TextView name) { return {Table::names, group, 0, key_part(name)}; }
inline Key public_key(const Guid& guid) { return {Table::names, names_of::public_guids, 0, key_part(guid)}; }
inline Key private_key(std::uint32_t number) { return {Table::names, names_of::private_numbers, number}; }
inline Key owner_key(OwnerId owner) { return {Table::owners, 0, owner}; }
/// A handle that was opened for an owner which lapsed, and is now held for this one.
inline Key second_hold_key(OwnerId owner, std::uint64_t handle) { return {Table::owners, owner, handle}; }
inline Key holding_key(OwnerId owner, QueueId queue) { return {Table::holdings, owner, queue}; }
inline Key message_key(QueueId queue, std::uint64_t position) { return {Table::messages, queue, position}; }
inline Key claim_key(QueueId queue, std::uint64_t position) { return {Table::claims, queue, position}; }
inline Key step_key(OwnerId owner, std::uint32_t transaction, std::uint32_t step) {
    return {Table::steps, owner, std::uint64_t{transaction} << 32 | step};
}
inline std::uint32_t transaction_in(const Key& step) { return static_cast<std::uint32_t>(step.number >> 32); }
inline Key list_key(const Guid& list) { return {Table::lists, 0, 0, key_part(list)}; }

/// Makes `key` the lowest key above itself, from which a scan goes on.
inline void step_past(Key& key) { key.name.push_back('\0'); }

}  // namespace mqport::engine
