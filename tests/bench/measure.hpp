// Clocks, medians and failures.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace bench {

/// On Linux it is the same clock in every process.
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Figures = std::vector<double>;

/// How long any wait may last, so that a lost message is a failure and not a hang.
constexpr std::chrono::seconds patience{120};

inline Seconds since(Clock::time_point start) { return Clock::now() - start; }

inline double rate_since(Clock::time_point start, std::uint64_t count) {
    return static_cast<double>(count) / since(start).count();
}

/// Runs `work` once, and shares its time among `operations`.
template <class Work>
double microseconds_each(int operations, Work work) {
    const auto start = Clock::now();
    work();
    return 1e6 * since(start).count() / operations;
}

/// The most that this process, or any child that it has waited for, has held in memory.
double peak_megabytes();

double median(Figures values);
/// Three significant digits or more, with no exponent.
std::string rounded(double value);

/// Throws std::runtime_error unless the condition holds.
void require(bool condition, const char* problem);
/// The same, with errno.
void require_call(bool has_succeeded, const char* call);
/// An environment variable by which tests/bench/run says where a server is.
std::string server_address(const char* variable);

}  // namespace bench
