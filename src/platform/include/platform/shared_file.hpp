// A small file through which processes share memory, locks and wake-ups. Failures throw std::system_error.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>

namespace mqport::platform {

/// Its locks belong to this object, so two in one process exclude each other too. The system releases them
/// when the process dies, provided that every forked child has called abandon().
class SharedFile {
public:
    SharedFile(std::filesystem::path path, std::size_t size);
    SharedFile(const SharedFile&) = delete;
    SharedFile& operator=(const SharedFile&) = delete;
    ~SharedFile();

    /// All zero in a new file.
    [[nodiscard]] void* memory() const noexcept { return memory_; }

    // Each lock is named by a number.
    void lock(std::uint64_t number);
    void unlock(std::uint64_t number) const noexcept;
    /// Holds a lock that others may share, until this object ends.
    void mark(std::uint64_t number);
    /// Whether any of `count` locks is.
    [[nodiscard]] bool is_marked_by_another(std::uint64_t first, std::uint64_t count = 1) const;

    /// False if the file has been deleted or replaced since it was opened.
    [[nodiscard]] bool is_still_in_place() const;
    /// Gives up a forked child's share in the parent's locks.
    void abandon() noexcept;

private:
    std::filesystem::path path_;
    std::size_t size_;
    int descriptor_ = -1;
    void* memory_ = nullptr;
};

/// Sleeps while `word` holds `expected`, until a wake that shares one of `channels`. It may return early.
void wait_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t expected, std::uint32_t channels,
                    std::chrono::seconds limit) noexcept;
void wake_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t channels) noexcept;

/// The same without channels. It returns false if the time ran out, or a signal came.
bool sleep_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t expected,
                     std::chrono::milliseconds limit) noexcept;
/// Wakes up to `count`, the longest asleep first, and returns whether there were any.
bool wake_sleepers_on_shared(const std::atomic<std::uint32_t>& word, int count) noexcept;

/// For each turn of a loop that waits for another processor.
inline void relax_processor() noexcept {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("isb");
#endif
}

}  // namespace mqport::platform
