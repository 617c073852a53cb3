// Clocks, medians and failures.
#pragma once

#include <chrono>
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

/// Runs `work` once, and shares its time among `operations`.
template <class Work>
double microseconds_each(int operations, UnitOfWork work) {
    const auto start = Clock::now();
    work();
    return 1e6 * since(start).count() / operations;
}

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
