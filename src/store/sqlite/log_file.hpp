// The log's file: a block of header, then a ring in which position p is at p modulo the capacity.
//
// All of it is allocated when it is made, so appending needs no room on the disk. It is written with pwrite
// and never mapped, so a failing disk gives an error and not a signal. Like SQLite, it counts on a power cut
// leaving alone the bytes that were not being written, even in the same sector.
#pragma once

#include "platform/file.hpp"
#include "sqlite/log_record.hpp"

namespace mqport::store::sqlite {

/// How far the log's database has come, at the least; 0 if that is not known. A database that is behind
/// this has been put back from an earlier time.
struct Progress {
    Position folded = 0;
    /// The same for store.db alone, without its WAL.
    Position checkpointed = 0;
};

/// Safe across threads. Whoever writes must know that nobody else is using those positions.
class LogFile {
public:
    /// Whether `file` is a log that may have records. One that a crash left half made is not.
    static bool exists(const std::filesystem::path& file);
    /// Makes an empty log of `file`, durably.
    static void create(const std::filesystem::path& file, std::uint64_t identity, std::size_t capacity);

    /// Throws Damage.
    explicit LogFile(const std::filesystem::path& file);

    /// A random number, which its database has too.
    [[nodiscard]] std::uint64_t identity() const noexcept { return identity_; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
    [[nodiscard]] std::size_t max_record_size() const noexcept { return capacity_ / 2; }
    [[nodiscard]] platform::File& file() noexcept { return file_; }
    [[nodiscard]] bool is_cut_short() const;
    /// Takes the room that a copy of the file may lack.
    void allocate() const;

    // Each takes at most the capacity.
    void read(Position position, std::span<char> bytes) const;
    void write(Position position, std::string_view bytes) const;
    /// Writes at the log's end. What lies after that may be overwritten.
    void append(Position end, std::string_view record) const;
    void flush() const { file_.flush(); }

    [[nodiscard]] Progress progress() const;
    /// It reaches the disk with the next flush.
    void note(Progress progress) const;

private:
    platform::File file_;
    std::uint64_t identity_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace mqport::store::sqlite
