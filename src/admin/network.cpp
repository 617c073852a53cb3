#include "calls.hpp"

namespace mqport::admin {

void serve(const transfer::ServerOptions& options, const std::stop_token& stop) {
    raising_com_error([&] { transfer::serve(interop::Computer::current().engine(), options, stop); });
}

}  // namespace mqport::admin
