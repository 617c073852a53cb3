// What the processes on one store share in memory, through its lock file. None of it needs to survive a
// restart of the machine. Processes of different releases share it, so it only ever grows at the end.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace mqport::store::sqlite {

struct SharedState {
    using Counter = std::atomic<std::uint32_t>;
    static_assert(Counter::is_always_lock_free);

    /// As of the latest open, so that a running process notices an upgrade.
    Counter format_version;
    /// Only programs of version 1 use these two, and `generation`.
    Counter failed_flushes;
    Counter repaired_flushes;
    /// Changes after any of `announcements` has.
    Counter doorbell;
    std::uint64_t generation;
    /// By queue id, modulo the size.
    std::array<Counter, 1018> announcements;
    /// The doorbell's channels on which a thread may be asleep.
    Counter armed_channels;

    /// When some process last looked for dead owners, in seconds.
    Counter last_look;
    /// For waiting_line.cpp.
    std::array<Counter, 9216> lines;
};

/// The file lock that is held to open the store, and by programs of version 1 for each unit. The locks from 1
/// up show which owners are alive.
inline constexpr std::uint64_t opening_lock = 0;

}  // namespace mqport::store::sqlite
