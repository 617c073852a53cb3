// The server, and the names by which others reach this computer.
#include "calls.hpp"
#include "transfer/link.hpp"

namespace mqport::admin {
namespace {

/// What was sent to a name before it meant this computer should not have to wait for a server.
template <class Change, class Names>
void change_names(Change change, const Names& names) {
    raising_com_error([&] {
        const auto computer = interop::Computer::current().engine();
        change(*computer, names);
        transfer::deliver_to_own_names(computer, engine::routes(*computer));
    });
}

}  // namespace

void set_computer_name(TextView name) { change_names(engine::set_computer_name, name); }

void set_aliases(const std::vector<Text>& aliases) { change_names(engine::set_aliases, aliases); }

void serve(const transfer::ServerOptions& options, const std::stop_token& stop) {
    raising_com_error([&] { transfer::serve(interop::Computer::current().engine(), options, stop); });
}

}  // namespace mqport::admin
