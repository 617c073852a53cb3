// Group commit. Units commit without a flush and unlock; then one waiting thread flushes the log for all.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <vector>

#include "sqlite/database.hpp"
#include "sqlite/shared_state.hpp"

namespace mqport::store::sqlite {

/// A database's write-ahead log, opened again through the same VFS, so that it can be flushed while another
/// thread uses the connection.
class LogFile {
public:
    explicit LogFile(const Database& database);
    LogFile(const LogFile&) = delete;
    LogFile& operator=(const LogFile&) = delete;
    ~LogFile();

    bool flush() noexcept;
    /// Writes the log over itself, so that the next flush takes in the pages that a failed one gave up on.
    void rewrite();

private:
    sqlite3_file* file() noexcept { return reinterpret_cast<sqlite3_file*>(storage_.data()); }
    void close() noexcept;

    const char* name_ = nullptr;
    std::vector<std::max_align_t> storage_;
};

class Flusher {
public:
    struct Ticket {
        std::uint64_t number = 0;
        std::uint32_t failed_flushes = 0;
    };
    /// For the unit that has just committed to `log`. `failed_flushes` is the count from before it did.
    Ticket enter(std::shared_ptr<LogFile> log, std::uint32_t failed_flushes) noexcept;
    /// Returns whether the unit is known to be on disk.
    bool wait(const Ticket& ticket, SharedState& shared) noexcept;
    /// Waits for the tickets that are out, and lets go of the log. Nothing may enter meanwhile. After it,
    /// no thread is inside SQLite on this flusher's account, holding a mutex that a fork would copy.
    void close_log() noexcept;

private:
    std::mutex mutex_;
    std::condition_variable flushed_;
    std::shared_ptr<LogFile> log_;
    std::uint64_t entered_ = 0;
    std::uint64_t covered_ = 0;
    bool is_flushing_ = false;
};

}  // namespace mqport::store::sqlite
