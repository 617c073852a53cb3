// A computer's names, and whether it is on the network.
#include "calls.hpp"
#include "engine/management.hpp"
#include "engine/names.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

Text checked_computer_name(TextView name) {
    if (!is_computer_name(trim(name))) {
        fail(Errc::invalid_parameter, "{} cannot name a computer. Use a host name or an IP address.",
             quote(name));
    }
    return Text{trim(name)};
}

void change_settings(Engine& engine, Call kind, FunctionRef<void(ComputerSettings&)> change) {
    call(engine, kind, [&](UnitOfWork& work) {
        change(work.edit_computer().settings);
        work.wake(all_outgoing);
        work.unit.make_durable();
    });
}

}  // namespace

bool ComputerSettings::answers_to(TextView host) const {
    const Text folded = fold_case(host);
    const auto matches = [&](TextView known) {
        return known.size() == folded.size() && fold_case(known) == folded;
    };
    const auto is_loopback = [](TextView address) { return address.starts_with(u"127."); };
    return matches(u".") || matches(name) || matches(u"localhost") || std::ranges::any_of(aliases, matches) ||
           std::ranges::any_of(addresses, matches) ||
           (matches(u"127.0.0.1") && std::ranges::none_of(addresses, is_loopback));
}

ComputerSettings computer_settings(Engine& engine) {
    return in_unit(engine, [](UnitOfWork& work) { return work.computer().settings; });
}

void set_computer_name(Engine& engine, TextView name) {
    change_settings(engine, Call::other,
                    [&](ComputerSettings& settings) { settings.name = checked_computer_name(name); });
}

void set_aliases(Engine& engine, const std::vector<Text>& aliases) {
    change_settings(engine, Call::other, [&](ComputerSettings& settings) {
        settings.aliases.clear();
        for (const Text& alias : aliases) settings.aliases.push_back(checked_computer_name(alias));
    });
}

void set_connected(Engine& engine, bool connected) {
    change_settings(engine, Call::manage,
                    [&](ComputerSettings& settings) { settings.connected = connected; });
}

}  // namespace mqport::engine
