#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace mqport::cli {

/// A running count on standard error, if that is a terminal.
class Progress {
public:
    explicit Progress(const char* verb, bool wanted = true);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { end_line(); }

    void advance() { reach(count_ + 1); }
    /// With a total, the count is of bytes. Otherwise it is of messages.
    void reach(std::uint64_t count, std::optional<std::uint64_t> total = {});
    /// Replaces the running count with the final one.
    void finish(const char* verb);
    [[nodiscard]] std::uint64_t count() const noexcept { return count_; }

private:
    void show();
    void end_line() noexcept;

    const char* verb_;
    bool is_wanted_;
    bool is_showing_ = false;
    std::uint64_t count_ = 0;
    std::optional<std::uint64_t> total_;
    std::chrono::steady_clock::time_point next_showing_;
};

}  // namespace mqport::cli
