#include "measure.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace bench {

double peak_megabytes() {
    rusage own{}, children{};
    require_call(getrusage(RUSAGE_SELF, &own) == 0 && getrusage(RUSAGE_CHILDREN, &children) == 0,
                 "getrusage");
    return static_cast<double>(std::max(own.ru_maxrss, children.ru_maxrss)) * 1024 / 1e6;
}

double median(Figures values) {
    require(!values.empty(), "nothing was measured");
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::string rounded(double value) {
    const int decimals = value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
    return fmt::format("{:.{}f}", value, decimals);
}

void require(bool condition, const char* problem) {
    if (!condition) throw std::runtime_error{problem};
}

void require_call(bool has_succeeded, const char* call) {
    if (!has_succeeded) throw std::system_error{errno, std::generic_category(), call};
}

std::string server_address(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0')
        throw std::runtime_error{fmt::format("{} is not set; tests/bench/run starts the server", variable)};
    return value;
}

}  // namespace bench
