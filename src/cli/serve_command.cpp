#include <comdef.h>

#include "admin/admin.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "output.hpp"
#include "streams.hpp"

namespace mqport::cli {
namespace {

int serve(const Invocation& given) {
    const auto announce = [&](const std::string& sentence) {
        given.json() ? print_json({{"Event", "listening"}, {"Text", sentence}}) : print(sentence + '\n');
    };
    try {
        admin::serve({.listen = given.has("--listen") ? given.text("--listen") : "127.0.0.1",
                      .allowed = given.texts("--allow"),
                      .peers = given.texts("--peer"),
                      .on_listening = announce,
                      .log = complain},
                     interruption());
    } catch (const _com_error& error) {
        if (error.Error() != MQ_ERROR_INVALID_PARAMETER) throw;
        throw UsageError{static_cast<const char*>(error.Description())};
    }
    return exit_success;
}

}  // namespace

Command serve_command() {
    return {
        .name = "serve",
        .summary = "Exchange messages with other computers, over MS-MQQB",
        .options = {{"--listen", "ADDRESS[:PORT]", "This computer's IPv4 address (default: 127.0.0.1:1801)"},
                    {"--allow", "CIDR", "A network that may connect; needed beyond loopback. Repeat for more",
                     true},
                    {"--peer", "NAME=ADDRESS[:PORT]", "Where another computer listens. Repeat for more",
                     true}},
        .example = "mqport serve --listen 10.0.0.5 --allow 10.0.0.0/24 --peer billing=10.0.0.6",
        .run = serve,
    };
}

}  // namespace mqport::cli
