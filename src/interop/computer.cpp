#include "interop/computer.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <future>

#include "engine/engine.hpp"
#include "engine/management.hpp"
#include "engine/names.hpp"
#include "platform/fork.hpp"
#include "platform/system.hpp"
#include "store/open.hpp"

namespace mqport::interop {
namespace {

using Opening = std::shared_future<std::shared_ptr<engine::Engine>>;

struct ProcessState {
    std::mutex mutex;
    std::shared_ptr<engine::Engine> engine;
    std::shared_ptr<const Opening> opening;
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

std::shared_ptr<engine::Engine> open_engine() {
    engine::Options options = options_from_environment();
    return std::make_shared<engine::Engine>(store::open(store::default_location()), std::move(options));
}

/// Opening may wait for a server, so it holds no lock, and the threads that come meanwhile share its outcome.
std::shared_ptr<engine::Engine> process_engine() {
    ProcessState& state = process_state.get();
    std::unique_lock lock{state.mutex};
    if (state.engine) return state.engine;
    if (!state.opening)
        state.opening = std::make_shared<Opening>(std::async(std::launch::deferred, open_engine));
    const auto opening = state.opening;
    lock.unlock();
    opening->wait();
    lock.lock();
    if (state.opening == opening) state.opening.reset();
    return state.engine = opening->get();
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
    return find_computer(engine(), name, [&](engine::Engine& candidate) {
        return name.empty() || engine::computer_settings(candidate).answers_to(name);
    });
}

std::shared_ptr<engine::Engine> Computer::engine_with_id(const engine::Guid& id) const {
    return find_computer(engine(), id.text(),
                         [&](engine::Engine& candidate) { return candidate.computer_id() == id; });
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
