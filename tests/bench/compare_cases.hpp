// The rows of the comparison, and their goals.
#pragma once

#include <functional>
#include <optional>

#include "backlog.hpp"

namespace bench {

using Trial = std::function<double(Seconds)>;

enum class Kind {
    rate,
    latency,
    /// The backlog must be filled first, and mqport's peak memory is reported too.
    rate_with_backlog,
};

struct Side {
    std::string name;
    Trial run;
    /// For mqport's figure over this side's.
    std::optional<double> goal = {};
    /// What must be started for it.
    std::string server = {};
};

struct Case {
    std::string name;
    std::string title;
    /// mqport comes first.
    std::vector<Side> sides;
    Kind kind = Kind::rate;
};

std::vector<Case> compare_cases(const Backlog& backlog);

}  // namespace bench
