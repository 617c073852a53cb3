// How each version's dump was made: an engine was left in the middle of everything that it can do.
#pragma once

#include "harness.hpp"

namespace store_tests::fixture {

inline constexpr QueueId orders_id = 4, gone_id = 12;
inline constexpr std::uint64_t far_sequence = (std::uint64_t{1893456000} << 32) + 1;
inline const Peer peer{Guid{{0xA1, 0xA2}}, u"there"};
inline const std::string outgoing = "DIRECT=OS:there\\private$\\far";

/// No two of its fields are alike. It arrives from `peer` at start_time.
Message full_message();
QueueProperties full_properties();
/// From `peer`: the message was read.
Message final_ack(const Computer& computer, std::uint64_t sequence_id, std::uint8_t number);

int present_version();
/// `kind` is empty for SQLite's.
fs::path dump_file(int version, const std::string& kind = {});
/// Makes a store in `directory` from an SQL dump.
void load(const fs::path& dump, const fs::path& directory);
/// What a store has in every group that the fixture uses.
std::map<Key, std::string> all_records(const std::string& location);

}  // namespace store_tests::fixture
