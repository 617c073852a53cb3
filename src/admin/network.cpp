// The server, and the names by which others reach this computer.
#include "calls.hpp"
#include "transfer/link.hpp"

namespace mqport::admin {
namespace {

/// What was sent to a name before it meant this computer should not have to wait for a server.
void deliver_to_own_names() {
    raising_com_error([] {
        const auto computer = interop::Computer::current().engine();
        const engine::Routes found = engine::routes(*computer);
        const transfer::Link::End here{computer, found.computer.name};
        transfer::Link link{here, here, {}};
        for (const engine::Route& route : found.routes) {
            if (found.computer.answers_to(route.host)) link.carry(route);
        }
        link.pump({}, transfer::AckPolicy::deliver, false);
    });
}

}  // namespace

void set_computer_name(TextView name) {
    on_engine(engine::set_computer_name, name);
    deliver_to_own_names();
}

void set_aliases(const std::vector<Text>& aliases) {
    on_engine(engine::set_aliases, aliases);
    deliver_to_own_names();
}

void serve(const transfer::ServerOptions& options, const std::stop_token& stop) {
    raising_com_error([&] { transfer::serve(interop::Computer::current().engine(), options, stop); });
}

}  // namespace mqport::admin
