#pragma once

#include "sqlite/flusher.hpp"
#include "sqlite/tables.hpp"

namespace mqport::store::sqlite {

/// An open database in the present format, ready for units. Making one needs the unit lock.
struct Connection {
    Connection(const std::filesystem::path& file, SharedState& shared);

    /// Returns SQLite's result code.
    int checkpoint(int mode) noexcept;
    /// Has the next read rebuild the log's index, checking each frame.
    void distrust_log() const;

    Database database;
    Tables tables;
    Statement begin, commit, rollback;
    std::shared_ptr<LogFile> log;
    /// As of this connection's latest write.
    int pages_in_log = 0;
};

}  // namespace mqport::store::sqlite
