// A computer's names, whether it is on the network, and where other computers' stores are.
#include "calls.hpp"
#include "engine/management.hpp"
#include "engine/names.hpp"
#include "engine/other_computers.hpp"
#include "names/lookup.hpp"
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

auto is_entry_for(TextView name) {
    return [folded = fold_case(trim(name))](const OtherComputer& entry) {
        return fold_case(entry.name) == folded;
    };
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

void set_other_computer(Engine& engine, TextView name, TextView store) {
    const OtherComputer entry{checked_computer_name(name), Text{trim(store)}};
    change_settings(engine, Call::other, [&](ComputerSettings& settings) {
        if (settings.answers_to(entry.name))
            fail(Errc::invalid_parameter, "{} means this computer. Name another.", quote(entry.name));
        std::erase_if(settings.computers, is_entry_for(name));
        if (settings.computers.size() >= max_other_computers) {
            fail(Errc::invalid_parameter, "At most {} other computers can be listed. Remove one first.",
                 max_other_computers);
        }
        settings.computers.push_back(entry);
    });
}

void remove_other_computer(Engine& engine, TextView name) {
    change_settings(engine, Call::other, [&](ComputerSettings& settings) {
        if (std::erase_if(settings.computers, is_entry_for(name)) == 0) {
            fail(Errc::machine_not_found, "The computer {} has no entry to remove. Check the name.",
                 quote(name));
        }
    });
}

std::optional<OtherComputer> find_other_computer(Engine& engine, TextView name) {
    const std::vector<OtherComputer> computers = computer_settings(engine).computers;
    const auto found = std::ranges::find_if(computers, is_entry_for(name));
    return found == computers.end() ? std::nullopt : std::optional{*found};
}

std::optional<Text> remote_host_of(Engine& engine, TextView format_name) {
    const FormatName name = parse_format_name(format_name);
    return in_unit(engine, [&](UnitOfWork& work) {
        const auto remote = remote_queue(work, name);
        return remote ? std::optional{remote->host} : std::nullopt;
    });
}

}  // namespace mqport::engine
