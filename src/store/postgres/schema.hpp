// All the SQL: the tables, their versions, and the statements that units use. See docs/format.md.
#pragma once

#include "postgres/connection.hpp"

namespace mqport::store::postgres {

/// Refuses, creates or migrates the schema, then prepares the statements below.
void prepare_schema(Connection& connection, const std::string& schema);

/// What a queue is announced on.
std::string channel_of(const std::string& schema, std::uint32_t queue);

namespace sql {
inline constexpr const char* begin = "begin";
inline constexpr const char* commit = "commit";
inline constexpr const char* skip_flush = "skip_flush";
/// A write that changes nothing, because only a transaction that wrote is flushed.
inline constexpr const char* force_flush = "force_flush";
/// Milliseconds since 1970.
inline constexpr const char* now = "now";
/// channel
inline constexpr const char* notify = "notify";

/// from, until, limit. Of several rows, those with large values have null.
inline constexpr const char* scan = "scan";
/// from, last
inline constexpr const char* last = "last";
/// key, value
inline constexpr const char* put = "put";
/// key
inline constexpr const char* erase = "erase";

/// number. Both hold until the transaction ends.
inline constexpr const char* lock = "lock";
inline constexpr const char* try_lock = "try_lock";
/// owner. An owner is alive while any connection stands for it.
inline constexpr const char* stand_for = "stand_for";
inline constexpr const char* has_no_other_connection = "has_no_other_connection";
inline constexpr const char* end_other_connections = "end_other_connections";
}  // namespace sql

}  // namespace mqport::store::postgres
