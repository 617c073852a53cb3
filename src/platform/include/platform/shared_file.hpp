// A small file through which processes share memory, locks and wake-ups. Failures throw std::system_error.
#pragma once

#include <atomic>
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
    [[nodiscard]] bool is_marked_by_another(std::uint64_t number) const;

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
void wait_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t expected,
                    std::uint32_t channels) noexcept;
void wake_on_shared(const std::atomic<std::uint32_t>& word, std::uint32_t channels) noexcept;

}  // namespace mqport::platform
