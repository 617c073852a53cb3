// Group commit. A unit appends its record and unlocks. If it is to be durable, it then waits here for a flush
// that began after that. One waiter, of whichever process, flushes for all, and the others sleep.
//
// After a failed flush, Linux may count pages as written that never were, and the next flush would succeed
// over the hole. So a failure voids every ticket that is out, and nobody flushes again before recovery.
#pragma once

#include "sqlite/log_file.hpp"
#include "sqlite/shared_lock.hpp"

namespace mqport::store::sqlite {

class Flusher {
public:
    struct Ticket {
        Position position = 0;
        std::uint32_t failed_flushes = 0;
    };

    Flusher(const LockFile& lock_file, const LogFile& log)
        : state_{lock_file.log_state()}, log_{log}, lock_{lock_file, &LogState::flush_lock} {}

    /// Returns once the log is durable as far as the ticket, and otherwise throws Doubt.
    void wait(Ticket ticket, engine::FunctionRef<void()> recover);
    /// Needs the flush lock.
    void flush();
    [[nodiscard]] SharedLock& lock() noexcept { return lock_; }

private:
    void flush_for_all();

    LogState& state_;
    const LogFile& log_;
    SharedLock lock_;
};

}  // namespace mqport::store::sqlite
