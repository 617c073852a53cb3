#include <algorithm>

#include "program.hpp"

int main(int count, char** words) {
    return mqport::cli::run_program({words + std::min(count, 1), words + count});
}
