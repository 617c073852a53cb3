#include "sqlite/log_reader.hpp"

#include "sqlite/raw_bytes.hpp"

namespace mqport::store::sqlite {
namespace {

constexpr std::size_t read_ahead = 64 << 10;

}  // namespace

std::string_view LogReader::bytes_at(Position position, std::size_t count) {
    if (position < window_start_ || position + count > window_start_ + window_.size()) {
        window_.resize(std::max(count, std::min(read_ahead, log_.capacity())));
        log_.read(position, window_);
        window_start_ = position;
    }
    return std::string_view{window_}.substr(position - window_start_, count);
}

std::optional<std::string_view> LogReader::candidate_at(Position position) {
    const RecordHead head = head_of(bytes_at(position, empty_record_size));
    if (head.position != position || head.size < empty_record_size || head.size > log_.max_record_size())
        return std::nullopt;
    return bytes_at(position, head.size);
}

std::optional<std::string_view> LogReader::next() {
    const auto record = candidate_at(mark_.position);
    if (!record || head_of(*record).chain != mark_.chain) return std::nullopt;
    const auto checksum = verified_checksum(*record, log_.identity());
    if (!checksum) return std::nullopt;
    mark_ = {mark_.position + record->size(), *checksum};
    return record;
}

bool LogReader::visit_next(Visitor visit) {
    const Position start = mark_.position;
    const auto record = next();
    if (!record) return false;
    for_each_change(*record, [&](const Change& change) {
        visit(change, change.value ? start + (change.value->data() - record->data()) : start);
    });
    return true;
}

bool LogReader::is_followed_by_flushed_records() {
    const boost::endian::little_uint32_t marker = marker_of(log_.identity());
    const Position stop = mark_.position + log_.capacity();
    for (Position at = mark_.position + 1; at < stop;) {
        bytes_at(at, empty_record_size);
        const std::string_view ahead = std::string_view{window_}.substr(at - window_start_);
        const std::size_t found = ahead.find(raw_bytes(marker));
        if (found == std::string_view::npos) {
            at += ahead.size() - (sizeof marker - 1);
            continue;
        }
        at += found;
        const auto record = candidate_at(at++);
        if (record && head_of(*record).flushed > mark_.position &&
            verified_checksum(*record, log_.identity()))
            return true;
    }
    return false;
}

}  // namespace mqport::store::sqlite
