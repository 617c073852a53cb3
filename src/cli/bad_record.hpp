#pragma once

#include <stdexcept>

namespace mqport::cli {

/// A line that import cannot take. what() is a clause that names the key or the place, then the remedy.
class BadRecord : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace mqport::cli
