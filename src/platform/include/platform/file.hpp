// A file that is read and written in place. Failures throw std::system_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace mqport::platform {

/// Safe across threads.
class File {
public:
    /// The file must exist.
    explicit File(std::filesystem::path path);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() { abandon(); }

    [[nodiscard]] std::uint64_t size() const;
    /// Fills `bytes`, with zeros past the end of the file.
    void read(std::uint64_t offset, std::span<char> bytes) const;
    void write(std::uint64_t offset, std::string_view bytes) const;
    /// Puts what any process has written on the disk.
    void flush() const;
    /// Takes room on the disk for these bytes, and changes none that are there.
    void allocate(std::uint64_t offset, std::uint64_t count) const;
    void truncate(std::uint64_t size) const;

    /// Shows that the file is in use, until this object ends.
    void mark() const;
    [[nodiscard]] bool is_marked_by_another() const;
    /// Closes it. A forked child must, or it would keep its parent's mark.
    void abandon() noexcept;

private:
    std::filesystem::path path_;
    int descriptor_;
};

}  // namespace mqport::platform
