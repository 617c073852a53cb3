// Reading the log's records in order. It trusts nothing in the file, and holds one record in memory or a
// few small ones.
#pragma once

#include "sqlite/log_file.hpp"

namespace mqport::store::sqlite {

class LogReader {
public:
    /// `position` is that of the change's value.
    using Visitor = engine::FunctionRef<void(const Change& change, Position position)>;

    LogReader(const LogFile& log, Mark from) : log_{log}, mark_{from} {}

    /// After the last record read.
    [[nodiscard]] Mark mark() const noexcept { return mark_; }
    /// The next record, valid until the next call. Empty if what comes next is not to be believed.
    std::optional<std::string_view> next();
    /// Visits the changes of the next record. Returns whether there was one.
    bool visit_next(Visitor visit);
    /// Whether a record further on shows that the log had been flushed past mark(). It reads the whole ring.
    bool is_followed_by_flushed_records();

private:
    std::string_view bytes_at(Position position, std::size_t count);
    /// What claims to be the record at `position`, before its checksum is checked.
    std::optional<std::string_view> candidate_at(Position position);

    const LogFile& log_;
    Mark mark_;
    std::string window_;
    Position window_start_ = 0;
};

}  // namespace mqport::store::sqlite
