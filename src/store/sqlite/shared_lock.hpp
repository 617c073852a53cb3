// A lock among the threads of every process on a store, which takes no system call while it is free.
//
// It is one word of shared memory, holding the seat of its holder. A waiter spins briefly, then sleeps on the
// word, and looks now and then at whether that seat is still taken. If it is not, the waiter asks for
// recovery and then frees the lock, so whoever gets it next knows not to trust what it guards.
//
// A running thread may take it ahead of those asleep, which saves a switch of process for each unit. Once a
// sleeper has waited long, it is kept for the sleepers until one of them has had it.
#pragma once

#include "sqlite/lock_file.hpp"

namespace mqport::store::sqlite {

class SharedLock {
public:
    SharedLock(const LockFile& file, std::atomic<std::uint32_t> LogState::*word)
        : file_{file}, word_{file.log_state().*word} {}

    void lock();
    bool try_lock() noexcept;
    void unlock() noexcept { release(1); }
    void unlock_and_wake_all() noexcept { release(INT32_MAX); }

    /// Sleeps until unlock_and_wake_all(), if it is held. It may return early.
    void await_release();
    /// For the holder.
    [[nodiscard]] bool is_wanted() const noexcept;

private:
    void release(int sleepers) noexcept;
    /// Adds `flags` to the word, and sleeps while it stays so. Returns false if it was not `seen`.
    bool sleep(std::uint32_t seen, std::uint32_t flags);
    void free_if_holder_died();

    const LockFile& file_;
    std::atomic<std::uint32_t>& word_;
};

}  // namespace mqport::store::sqlite
