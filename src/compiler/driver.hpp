// mqport-c++ and mqport-cc, from arguments to exit status.
#pragma once

namespace mqport::compiler {

int drive(int argc, char** argv, bool is_cpp_driver) noexcept;

}  // namespace mqport::compiler
