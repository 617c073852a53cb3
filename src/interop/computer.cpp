#include "interop/computer.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <future>
#include <map>

#include "engine/engine.hpp"
#include "engine/handle.hpp"
#include "engine/management.hpp"
#include "engine/names.hpp"
#include "engine/other_computers.hpp"
#include "platform/fork.hpp"
#include "platform/system.hpp"
#include "store/open.hpp"

namespace mqport::interop {
namespace {

using Opening = std::shared_future<std::shared_ptr<engine::Engine>>;

struct ProcessState {
    std::mutex mutex;
    std::shared_ptr<engine::Engine> engine;
    /// By store_identity: every store that is open or being opened, including that of `engine`.
    std::map<std::string, std::shared_ptr<const Opening>> stores;
    std::shared_ptr<Neighbourhood> neighbourhood;
};

platform::PerProcess<ProcessState> process_state;

std::shared_ptr<Neighbourhood> installed_neighbourhood() noexcept {
    ProcessState* state = process_state.existing();
    if (state == nullptr) return nullptr;
    const std::lock_guard lock{state->mutex};
    return state->neighbourhood;
}

engine::Text setting(const char* variable) {
    const char* value = std::getenv(variable);
    return engine::Text{engine::trim(engine::from_utf8(value != nullptr ? value : ""))};
}

engine::Options options_from_environment() {
    engine::Options options{setting("MQPORT_COMPUTER_NAME")};
    if (options.computer_name.empty()) options.computer_name = engine::from_utf8(platform::host_name());
    options.machine_names = platform::machine_names;
    const engine::Text strict = setting("MQPORT_STRICT");
    options.strict = strict == u"1";
    if (!options.strict && !strict.empty() && strict != u"0") {
        throw engine::Error{engine::Errc::invalid_parameter,
                            fmt::format("MQPORT_STRICT is {}. Set it to 1 or 0.", engine::quote(strict))};
    }
    return options;
}

/// The same for all paths to a directory.
std::string store_identity(const std::string& location) {
    const auto directory = store::directory_of(location);
    if (!directory) return location;
    std::error_code error;
    const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(*directory, error), error);
    return error ? location : (path / "").string();
}

enum class IfAbsent { create, fail };

std::shared_ptr<engine::Engine> open_engine(const std::string& location, IfAbsent if_absent) {
    engine::Options options = options_from_environment();
    if (if_absent == IfAbsent::fail && store::would_create(location))
        throw engine::Error{engine::Errc::service_not_available, "There is no such store. Check the entry."};
    return std::make_shared<engine::Engine>(store::open(location), std::move(options));
}

/// Opening may wait for a server, so it holds no lock, and the threads that come meanwhile share its outcome.
std::shared_ptr<engine::Engine> engine_of_store(const std::string& location, IfAbsent if_absent) {
    const std::string identity = store_identity(location);
    ProcessState& state = process_state.get();
    std::unique_lock lock{state.mutex};
    auto& shared = state.stores[identity];
    if (!shared)
        shared =
            std::make_shared<Opening>(std::async(std::launch::deferred, open_engine, location, if_absent));
    const auto opening = shared;
    lock.unlock();
    try {
        return opening->get();
    } catch (...) {
        lock.lock();
        std::erase_if(state.stores, [&](const auto& each) { return each.second == opening; });
        throw;
    }
}

std::shared_ptr<engine::Engine> process_engine() {
    ProcessState& state = process_state.get();
    std::unique_lock lock{state.mutex};
    if (state.engine) return state.engine;
    lock.unlock();
    auto opened = engine_of_store(store::default_location(), IfAbsent::create);
    lock.lock();
    if (!state.engine) state.engine = std::move(opened);
    return state.engine;
}

/// The engine of the store that `own` lists for another computer. Every failure has the code `failure`.
std::shared_ptr<engine::Engine> listed_engine(engine::Engine& own, engine::TextView name,
                                              engine::Errc failure) {
    const auto entry = engine::find_other_computer(own, name);
    if (!entry) {
        throw engine::Error{
            failure,
            fmt::format("The computer {} is not known here. Name its store with `mqport config computers "
                        "NAME=STORE`; or, if that name means this computer, {}, add it as an alias.",
                        engine::quote(name), engine::quote(engine::computer_settings(own).name))};
    }
    const auto unusable = [&](std::string_view cause) {
        return engine::Error{
            failure, fmt::format("The store {}, which is listed for the computer {}, cannot be used. {}",
                                 engine::quote(entry->store), engine::quote(entry->name), cause)};
    };
    std::shared_ptr<engine::Engine> other;
    engine::ComputerSettings settings;
    try {
        other = engine_of_store(engine::to_utf8(entry->store), IfAbsent::fail);
        settings = engine::computer_settings(*other);
    } catch (const engine::Error& error) {
        throw unusable(error.what());
    }
    if (other->computer_id() == own.computer_id())
        throw unusable("It is this computer's own, or a copy of it. Correct the entry.");
    if (!settings.answers_to(name)) {
        throw unusable(
            fmt::format("It is the computer {}. Correct the entry, or add the name as an alias there.",
                        engine::quote(settings.name)));
    }
    return other;
}

std::shared_ptr<engine::Engine> find_computer(std::shared_ptr<engine::Engine> own, engine::TextView wanted,
                                              engine::FunctionRef<bool(engine::Engine&)> matches) {
    own->require_running();
    if (matches(*own)) return own;
    if (const auto neighbourhood = installed_neighbourhood()) {
        for (auto& other : neighbourhood->everyone()) {
            if (matches(*other)) return std::move(other);
        }
    }
    throw engine::Error{
        engine::Errc::machine_not_found,
        fmt::format("The computer {} is not known here; this one is {}. Run the call there.",
                    engine::quote(wanted), engine::quote(engine::computer_settings(*own).name))};
}

}  // namespace

Computer Computer::current() noexcept {
    const auto neighbourhood = installed_neighbourhood();
    return Computer{neighbourhood ? neighbourhood->acting() : nullptr};
}

std::shared_ptr<engine::Engine> Computer::engine() const {
    if (engine_) return engine_;
    if (auto acting = current().engine_) return acting;
    return process_engine();
}

std::shared_ptr<engine::Engine> Computer::engine_named(engine::TextView machine) const {
    const engine::TextView name = engine::trim(machine);
    const auto is_named = [&](engine::Engine& candidate) {
        return name.empty() || engine::computer_settings(candidate).answers_to(name);
    };
    auto own = engine();
    if (is_in_sandbox()) return find_computer(std::move(own), name, is_named);
    own->require_running();
    return is_named(*own) ? own : listed_engine(*own, name, engine::Errc::machine_not_found);
}

std::shared_ptr<engine::Engine> Computer::engine_with_id(const engine::Guid& id) const {
    return find_computer(engine(), id.text(),
                         [&](engine::Engine& candidate) { return candidate.computer_id() == id; });
}

std::shared_ptr<engine::Handle> Computer::open_queue(engine::TextView format_name, engine::Access access,
                                                     engine::ShareMode share_mode) const {
    auto holder = engine();
    if (!is_in_sandbox() && (access == engine::Access::receive || access == engine::Access::peek)) {
        if (const auto host = engine::remote_host_of(*holder, format_name))
            holder = listed_engine(*holder, *host, engine::Errc::remote_machine_not_available);
    }
    return std::make_shared<engine::Handle>(std::move(holder), format_name, access, share_mode);
}

bool install_neighbourhood(std::shared_ptr<Neighbourhood> neighbourhood) {
    ProcessState& state = process_state.get();
    const std::lock_guard lock{state.mutex};
    if (state.neighbourhood) return false;
    state.neighbourhood = std::move(neighbourhood);
    return true;
}

void remove_neighbourhood() noexcept {
    if (ProcessState* state = process_state.existing()) {
        const std::lock_guard lock{state->mutex};
        state->neighbourhood.reset();
    }
}

}  // namespace mqport::interop
