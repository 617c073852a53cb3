// The 1 KiB that every message carries, and its check.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "measure.hpp"

namespace bench {

constexpr std::size_t body_size = 1024;

struct Stamp {
    std::uint64_t sequence = 0;
    std::uint32_t sender = 0;
    /// Whether the sender stops after this batch.
    bool is_final = false;
    /// Only where latency is measured.
    Clock::time_point sent = {};
};

/// Makes one sender's bodies: a stamp, then bytes that depend on it.
class Bodies {
public:
    explicit Bodies(std::uint32_t sender = 0) : sender_{sender} {}
    /// Valid until the next call.
    std::string_view next(bool is_final = false, Clock::time_point sent = {});
    [[nodiscard]] std::uint64_t count() const { return count_; }

private:
    std::uint32_t sender_;
    std::uint64_t count_ = 0;
    std::array<char, body_size> bytes_{};
};

/// Throws unless the size and contents are what the stamp calls for.
Stamp verified(std::string_view body);

/// Also throws unless each sender's bodies come once and in order.
class Checker {
public:
    explicit Checker(int senders = 1) : expected_(senders) {}
    Stamp check(std::string_view body);

private:
    std::vector<std::uint64_t> expected_;
};

}  // namespace bench
