#include "../console/site.hpp"
#include "admin/admin.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

constexpr int usual_console_port = 8801;

int run_console(const Invocation& given) {
    const console::ListenAddress address = console::parse_listen_address(
        given.has("--listen") ? given.text("--listen") : "127.0.0.1", usual_console_port);
    // To read it as empty, as other commands do, would lose whatever the page then sent.
    if (given.has("--store") && admin::would_create_store()) {
        throw std::runtime_error{"There is no store \"" + abridged(given.text("--store")) +
                                 "\". Check the name, or make the store with `mqport create`."};
    }
    // A store that cannot be opened is reported here, before there is a URL.
    (void)admin::settings();

    const console::Site site{address.host, given.has("--read-only")};
    const auto announce = [&](const console::Listening& listening) {
        if (!listening.is_loopback) {
            complain(
                "Other computers can reach the console, and its token and messages are not encrypted. "
                "An SSH tunnel to 127.0.0.1 is safer.");
        }
        const std::string url = listening.origin + site.root();
        given.json() ? print_json({{"Event", "listening"}, {"Url", url}}) : print(url + '\n');
    };
    console::serve_http(address, announce,
                        [&](const console::HttpRequest& request) { return site.answer(request); });
    return exit_success;
}

}  // namespace

Command console_command() {
    return {
        .name = "console",
        .summary = "Look at the queues, and repair them, in a browser",
        .options = {{"--listen", "ADDRESS[:PORT]",
                     "Where to listen (default: 127.0.0.1:8801). Port 0 takes a free one"},
                    {"--read-only", nullptr, "Refuse every change"}},
        .example = "mqport console --listen 127.0.0.1:0 --read-only",
        .run = run_console,
    };
}

}  // namespace mqport::cli
