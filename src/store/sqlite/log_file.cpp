#include "sqlite/log_file.hpp"

#include <array>

#include "sqlite/errors.hpp"
#include "sqlite/raw_bytes.hpp"

namespace mqport::store::sqlite {
namespace {

/// Two numbers that vouch for themselves. The header has two such, each in a sector of its own.
struct CheckedPair {
    boost::endian::little_uint64_t first, second, checksum;

    [[nodiscard]] std::uint64_t right_checksum(std::uint64_t seed) const noexcept {
        return checksum_of(raw_bytes(*this).substr(0, sizeof first + sizeof second), seed);
    }
};
constexpr std::uint64_t identity_offset = 0, progress_offset = 512, ring_offset = 4096;
constexpr std::uint64_t identity_seed = 0x4D5150544C4F4702;  // "MQPTLOG", and the format's version.
constexpr std::size_t min_capacity = 4096, max_capacity = 1 << 30;

void write_pair(const platform::File& file, std::uint64_t offset, CheckedPair pair, std::uint64_t seed) {
    pair.checksum = pair.right_checksum(seed);
    file.write(offset, raw_bytes(pair));
}

std::optional<CheckedPair> read_pair(const platform::File& file, std::uint64_t offset, std::uint64_t seed) {
    std::array<char, sizeof(CheckedPair)> bytes{};
    file.read(offset, bytes);
    const auto pair = from_raw_bytes<CheckedPair>({bytes.data(), bytes.size()});
    return pair.checksum == pair.right_checksum(seed) ? std::optional{pair} : std::nullopt;
}

}  // namespace

bool LogFile::exists(const std::filesystem::path& file) {
    return std::filesystem::exists(file) && std::filesystem::file_size(file) > ring_offset;
}

// The header is on disk before the file outgrows it, so a longer file with a bad header is damaged.
void LogFile::create(const std::filesystem::path& file, std::uint64_t identity, std::size_t capacity) {
    const platform::File made{file};
    write_pair(made, identity_offset, {identity, capacity, 0}, identity_seed);
    made.flush();
    made.allocate(0, ring_offset + capacity);
    made.flush();
}

LogFile::LogFile(const std::filesystem::path& file) : file_{file} {
    const auto header = read_pair(file_, identity_offset, identity_seed);
    if (!header || header->second < min_capacity || header->second > max_capacity)
        throw Damage{"the header of store.db-log is not intact"};
    identity_ = header->first;
    capacity_ = header->second;
}

bool LogFile::is_cut_short() const { return file_.size() < ring_offset + capacity_; }

void LogFile::allocate() const { file_.allocate(0, ring_offset + capacity_); }

void LogFile::read(Position position, std::span<char> bytes) const {
    const std::size_t offset = position % capacity_, before_wrap = std::min(bytes.size(), capacity_ - offset);
    file_.read(ring_offset + offset, bytes.first(before_wrap));
    file_.read(ring_offset, bytes.subspan(before_wrap));
}

void LogFile::write(Position position, std::string_view bytes) const {
    const std::size_t offset = position % capacity_, before_wrap = std::min(bytes.size(), capacity_ - offset);
    file_.write(ring_offset + offset, bytes.substr(0, before_wrap));
    file_.write(ring_offset, bytes.substr(before_wrap));
}

void LogFile::append(Position end, std::string_view record) const {
    // The first write to an allocated block changes the file system's own records, which doubles the time
    // of a flush. So the first lap writes zeros ahead of itself, and pays that once for each stretch.
    constexpr std::size_t stretch = 256 << 10;
    static constexpr std::array<char, 4096> zeros{};
    const Position after = end + record.size();
    if (end == first_position || end / stretch != after / stretch) {
        const Position stop = std::min<Position>((after / stretch + 1) * stretch, capacity_);
        for (Position at = after; at < stop; at += zeros.size())
            write(at, {zeros.data(), std::min<std::size_t>(zeros.size(), stop - at)});
    }
    write(end, record);
}

Progress LogFile::progress() const {
    const auto pair = read_pair(file_, progress_offset, identity_);
    return pair ? Progress{pair->first, pair->second} : Progress{};
}

void LogFile::note(Progress progress) const {
    write_pair(file_, progress_offset, {progress.folded, progress.checkpointed, 0}, identity_);
}

}  // namespace mqport::store::sqlite
