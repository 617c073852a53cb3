// What grows, and which costs are measured once it has.
#pragma once

#include "measure.hpp"

namespace bench {

struct GrowthCase {
    std::string name;
    std::string title;
    int full_size;
    /// Called in a new process, which is set to use the empty store. Returns a figure for each of `measures`.
    Figures (*run)(int size, const std::string& store);
    std::vector<std::string> measures;
    /// What must be started for it.
    std::string server = {};
};

/// Each group is in the growth_ file of its name.
std::vector<GrowthCase> size_cases();
std::vector<GrowthCase> stall_cases();
std::vector<GrowthCase> destination_cases();
std::vector<GrowthCase> waiting_cases();

}  // namespace bench
