#include <mqport/hresult.hpp>

#include "commands.hpp"
#include "streams.hpp"

namespace mqport::cli {
namespace {

int explain(const Invocation& given) {
    print(hresult_name(static_cast<HRESULT>(*given.number("CODE", INT32_MIN, INT32_MAX))) + "\n");
    return exit_success;
}

}  // namespace

Command explain_command() {
    return {
        .name = "explain",
        .summary = "Say what an HRESULT means",
        .arguments = {{"CODE", "In signed decimal"}},
        .example = "mqport explain -1072824317",
        .run = explain,
    };
}

}  // namespace mqport::cli
