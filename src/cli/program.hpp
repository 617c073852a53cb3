// The mqport command, from arguments to exit code.
#pragma once

#include <string>
#include <vector>

namespace mqport::cli {

/// `words` leaves out the program's name.
int run_program(std::vector<std::string> words);

}  // namespace mqport::cli
