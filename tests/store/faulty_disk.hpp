// A disk that fails on request, and knows what would survive a power cut.
#pragma once

#include <sqlite3.h>

#include <random>

#include "harness.hpp"

namespace store_tests {

/// File names and contents.
using Image = std::map<std::string, std::string>;

/// While it lives it is SQLite's default VFS, and takes the library's own calls on the log and the reserve.
/// The real files play the system's cache; the disk is kept in memory.
class FaultyDisk {
public:
    enum class Io { open, read, write, extend, truncate, flush, size, remove, map };

    /// Whatever `directory` holds now counts as flushed.
    explicit FaultyDisk(fs::path directory);
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk();

    /// Asked before each operation, one at a time. A failed `extend` is a full disk.
    std::function<bool(Io)> fails = [](Io) { return false; };
    /// A failed flush gives up on its writes, as Linux does. This says whether the cache forgets them too.
    bool evicts = false;
    /// How much the files in the directory may come to.
    std::uintmax_t capacity = UINTMAX_MAX;

    /// The disk after a power cut now: with none of the unflushed writes, or with sectors of them at random.
    /// Call it from `fails`, or while nothing else uses the disk.
    [[nodiscard]] Image after_power_cut(std::mt19937* luck = nullptr) const;
    /// With all of the unflushed writes, as a killed process leaves it.
    [[nodiscard]] Image as_cached() const;
    [[nodiscard]] std::uintmax_t used() const;

    /// The calls that the linker diverts here.
    struct Diverted;

private:
    struct Write {
        std::size_t offset = 0;
        /// Empty for a truncation.
        std::string bytes;
        void apply_to(std::string& file) const;
    };
    struct Contents {
        std::string flushed;
        std::vector<Write> unflushed;
    };
    struct File;

    /// Whether a file of `length` may not be written as far as `end`.
    bool refuses_write(std::uintmax_t length, std::uintmax_t end) const;
    /// Returns whether it succeeded. `write_to_cache` is for eviction.
    bool flush(Contents& contents, FunctionRef<void(const Write&)> write_to_cache) const;
    int open(const char* name, sqlite3_file* file, int flags, int* out_flags);
    int remove(const char* name);

    const fs::path directory_;
    sqlite3_vfs* const real_ = sqlite3_vfs_find("unix");
    sqlite3_vfs vfs_ = *real_;
    std::mutex mutex_;
    std::map<std::string, Contents> files_;
};

/// Makes a store's directory hold this image and nothing else.
void install(const Image& image, const fs::path& directory);

}  // namespace store_tests
