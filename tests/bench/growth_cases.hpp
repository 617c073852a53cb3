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
};

std::vector<GrowthCase> growth_cases();

}  // namespace bench
