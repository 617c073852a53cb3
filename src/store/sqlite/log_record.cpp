#include "sqlite/log_record.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "flat_key.hpp"
#include "sqlite/errors.hpp"
#include "sqlite/raw_bytes.hpp"

namespace mqport::store::sqlite {
namespace {

using Checksum = boost::endian::little_uint64_t;

struct ChangeHead {
    boost::endian::little_uint16_t key_size;
    boost::endian::little_uint32_t value_size;
};
constexpr std::uint32_t erasure = UINT32_MAX;

}  // namespace

std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed) noexcept {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

// A search looks for the first byte, so that is one which text and zeros lack.
std::uint32_t marker_of(std::uint64_t identity) noexcept {
    return static_cast<std::uint32_t>(identity) << 8 | 0xF7;
}

void RecordWriter::clear() {
    constexpr std::size_t ordinary_size = 256 << 10;
    bytes_.resize(sizeof(RecordHead));
    if (bytes_.capacity() > ordinary_size) bytes_.shrink_to_fit();
}

std::size_t RecordWriter::size_with(const Change& change) const noexcept {
    return size() + sizeof(ChangeHead) + change.key.size() + (change.value ? change.value->size() : 0);
}

std::size_t RecordWriter::add(const Change& change) {
    const ChangeHead head{static_cast<std::uint16_t>(change.key.size()),
                          change.value ? static_cast<std::uint32_t>(change.value->size()) : erasure};
    const std::size_t offset = bytes_.append(raw_bytes(head)).append(change.key).size();
    if (change.value) bytes_ += *change.value;
    return offset;
}

Mark RecordWriter::seal(std::uint64_t identity, Mark at, Position flushed, std::uint32_t salt) {
    const RecordHead head{
        marker_of(identity), static_cast<std::uint32_t>(size()), at.position, at.chain, flushed, salt};
    raw_bytes(head).copy(bytes_.data(), sizeof head);
    const Checksum checksum = checksum_of(bytes_, identity);
    bytes_ += raw_bytes(checksum);
    return {at.position + bytes_.size(), checksum};
}

RecordHead head_of(std::string_view record) noexcept { return from_raw_bytes<RecordHead>(record); }

std::optional<std::uint64_t> verified_checksum(std::string_view record, std::uint64_t identity) noexcept {
    const std::size_t covered = record.size() - sizeof(Checksum);
    const std::uint64_t checksum = checksum_of(record.substr(0, covered), identity);
    if (checksum != from_raw_bytes<Checksum>(record.substr(covered))) return std::nullopt;
    return checksum;
}

void for_each_change(std::string_view record, engine::FunctionRef<void(const Change&)> visit) {
    std::string_view rest = record.substr(sizeof(RecordHead), record.size() - empty_record_size);
    const auto take = [&](std::size_t count) {
        if (count > rest.size()) throw Damage{"a change in its log overruns its record"};
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    };
    while (!rest.empty()) {
        const auto head = from_raw_bytes<ChangeHead>(take(sizeof(ChangeHead)));
        Change change{take(head.key_size), std::nullopt};
        if (change.key.size() < flat_head_size || change.key.size() > max_key_size)
            throw Damage{"a change in its log has no proper key"};
        if (head.value_size != erasure) change.value = take(head.value_size);
        visit(change);
    }
}

}  // namespace mqport::store::sqlite
