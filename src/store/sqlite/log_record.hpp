// A record of the log: all that one unit changed. Numbers are little-endian, and nothing is aligned.
//
//   record   RecordHead, changes, u64 checksum of all that precedes it
//   change   u16 size of the key, u32 size of the value or all ones for an erasure, flat key, value
//
// A record is believed only if four things hold, each against a way of being fooled:
//   its checksum is right                      a torn write. The checksum comes last, so a short write fails
//   the checksum's seed is the log's identity  another store's log, or a message that holds a record
//   it names the position that it is at        a record from an earlier lap of the ring
//   it names the checksum of the one before    a record that outlived its predecessor in a power cut
#pragma once

#include <boost/endian/arithmetic.hpp>
#include <optional>
#include <string>

#include "engine/function_ref.hpp"

namespace mqport::store::sqlite {

/// Counts the bytes that a log has ever held, so it never comes round again.
using Position = std::uint64_t;
/// Leaves 0 to mean none.
inline constexpr Position first_position = 1;

/// A place between two records.
struct Mark {
    Position position = 0;
    /// The checksum of the record before it.
    std::uint64_t chain = 0;
};

struct RecordHead {
    /// The same in each record of a log, so that records can be found past a bad one.
    boost::endian::little_uint32_t marker;
    /// Of the whole record.
    boost::endian::little_uint32_t size;
    boost::endian::little_uint64_t position;
    boost::endian::little_uint64_t chain;
    /// How far the log was known to be on disk. A bad record before there is damage, and not the log's end.
    boost::endian::little_uint64_t flushed;
    /// Differs after each recovery, so that a lost record is never written again with the same checksum.
    boost::endian::little_uint32_t salt;
};
inline constexpr std::size_t empty_record_size = sizeof(RecordHead) + sizeof(std::uint64_t);

struct Change {
    /// Flat.
    std::string_view key;
    /// Absent for an erasure.
    std::optional<std::string_view> value;
};
/// Of a flat key in a record.
inline constexpr std::size_t max_key_size = 2048;

std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed = 0) noexcept;
std::uint32_t marker_of(std::uint64_t identity) noexcept;

class RecordWriter {
public:
    /// Comes first, and starts each record.
    void clear();
    [[nodiscard]] bool has_changes() const noexcept { return bytes_.size() > sizeof(RecordHead); }
    /// The size that it will have when it is sealed.
    [[nodiscard]] std::size_t size() const noexcept { return bytes_.size() + sizeof(std::uint64_t); }
    [[nodiscard]] std::size_t size_with(const Change& change) const noexcept;
    [[nodiscard]] std::string_view bytes() const noexcept { return bytes_; }

    /// Returns the offset of the value.
    std::size_t add(const Change& change);
    /// Finishes it, to stand at `at`. Returns the mark after it.
    Mark seal(std::uint64_t identity, Mark at, Position flushed, std::uint32_t salt);

private:
    std::string bytes_;
};

// Each of these takes at least empty_record_size bytes.
RecordHead head_of(std::string_view record) noexcept;
/// Its checksum, if that is right.
std::optional<std::uint64_t> verified_checksum(std::string_view record, std::uint64_t identity) noexcept;
/// The changes are views of `record`. Throws Damage if one is malformed.
void for_each_change(std::string_view record, engine::FunctionRef<void(const Change&)> visit);

}  // namespace mqport::store::sqlite
