// Two real engines, joined by sessions over a bad network. One seed decides the workload and the faults.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace mqport::test {

/// How often each event worth having happened.
using Coverage = std::map<std::string, int>;

/// Throws, saying what went wrong and at which step, if a guarantee is broken.
void simulate(std::uint64_t seed, Coverage& coverage);
/// The same, where either computer may be restarted, or put back from a backup.
void simulate_restores(std::uint64_t seed, Coverage& coverage);

}  // namespace mqport::test
