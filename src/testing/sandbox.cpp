#include <comkit/uncancellable.hpp>
#include <mqport/testing.hpp>
#include <mutex>

#include "engine/management.hpp"
#include "engine/names.hpp"
#include "testing/shared_sandbox.hpp"
#include "world.hpp"

namespace mqport::testing {
namespace {

using mqport::detail::Uncancellable;

engine::Call engine_call(Call call) {
    switch (call) {
        case Call::create_queue: return engine::Call::create_queue;
        case Call::delete_queue: return engine::Call::delete_queue;
        case Call::queue_properties: return engine::Call::queue_properties;
        case Call::open_queue: return engine::Call::open_queue;
        case Call::send: return engine::Call::send;
        case Call::receive: return engine::Call::receive;
        case Call::peek: return engine::Call::peek;
        case Call::purge: return engine::Call::purge;
        case Call::begin_transaction: return engine::Call::begin_transaction;
        case Call::commit: return engine::Call::commit;
        case Call::abort: return engine::Call::abort;
        case Call::manage: return engine::Call::manage;
    }
    throw std::invalid_argument{
        "fail_next was given no kind of call. Use a member of mqport::testing::Call."};
}

}  // namespace

struct __attribute__((visibility("hidden"))) Sandbox::State : World {
    /// Only the first call gives up the process, which may have another sandbox by the second.
    void close() noexcept {
        const Uncancellable uncancellable;
        std::call_once(removal, interop::remove_neighbourhood);
        end();
    }

    std::once_flag removal;
};

Sandbox::Acting::~Acting() {
    const Uncancellable uncancellable;
    World::act_as(std::static_pointer_cast<engine::Engine>(previous_));
}

Sandbox::Sandbox(std::string_view computer, std::string_view store) : state_{std::make_shared<State>()} {
    const Uncancellable uncancellable;
    try {
        state_->add_computer(computer, store);
        if (!interop::install_neighbourhood(state_)) {
            throw std::logic_error{"A Sandbox exists already. Add a computer to it, or let it end first."};
        }
    } catch (...) {
        state_->end();
        throw;
    }
}

Sandbox::~Sandbox() { state_->close(); }

void Sandbox::add_computer(std::string_view computer, std::string_view store) {
    const Uncancellable uncancellable;
    state_->add_computer(computer, store);
}

void Sandbox::add_alias(std::string_view computer, std::string_view alias) {
    const Uncancellable uncancellable;
    const auto engine = state_->computer(computer);
    auto aliases = engine::computer_settings(*engine).aliases;
    const engine::Text& added = aliases.emplace_back(engine::from_utf8(alias));
    if (!engine::is_computer_name(added)) {
        throw std::invalid_argument{engine::quote(added) +
                                    " cannot be an alias. Use a host name or an address."};
    }
    state_->require_unused(added);
    engine::set_aliases(*engine, aliases);
}

void Sandbox::set_quota(std::string_view computer, std::uint32_t kilobytes) {
    const Uncancellable uncancellable;
    engine::set_computer_quota(*state_->computer(computer), kilobytes);
}

void Sandbox::set_strict(std::string_view computer, bool strict) {
    state_->computer(computer)->set_strict(strict);
}

std::vector<Discards> Sandbox::discards(std::string_view computer) const {
    const Uncancellable uncancellable;
    std::vector<Discards> all;
    for (const engine::DiscardCount& each : engine::discard_counts(*state_->computer(computer))) {
        all.push_back(
            {engine::to_utf8(each.format_name), static_cast<std::uint16_t>(each.cause), each.count});
    }
    return all;
}

Sandbox::Acting Sandbox::act_as(std::string_view computer) {
    const Uncancellable uncancellable;
    return Acting{World::act_as(state_->computer(computer))};
}

std::chrono::system_clock::time_point Sandbox::now() const { return state_->now(); }
void Sandbox::advance(std::chrono::milliseconds duration) {
    const Uncancellable uncancellable;
    state_->advance(duration);
}
void Sandbox::advance_on_timed_wait(bool enabled) {
    const Uncancellable uncancellable;
    state_->advance_on_timed_wait(enabled);
}
void Sandbox::await_blocked_reads(std::size_t count) {
    const Uncancellable uncancellable;
    state_->await_blocked(count, std::nullopt);
}

void Sandbox::hold_clock(std::chrono::milliseconds patience) {
    const Uncancellable uncancellable;
    state_->hold_clock(patience);
}
void Sandbox::await_idle() {
    const Uncancellable uncancellable;
    state_->await_idle();
}
void Sandbox::release_clock() {
    const Uncancellable uncancellable;
    state_->release_clock();
}

void Sandbox::cut_link(std::string_view one, std::string_view other) {
    const Uncancellable uncancellable;
    state_->set_link(one, other, false);
}
void Sandbox::restore_link(std::string_view one, std::string_view other) {
    const Uncancellable uncancellable;
    state_->set_link(one, other, true);
}

void Sandbox::withhold_order_acks(std::string_view receiver) {
    const Uncancellable uncancellable;
    state_->set_ack_policy(receiver, transfer::AckPolicy::withhold);
}

std::size_t Sandbox::release_order_acks(std::string_view receiver, std::size_t count) {
    const Uncancellable uncancellable;
    return state_->release_acks(receiver, count);
}

void Sandbox::drop_order_acks(std::string_view receiver) {
    const Uncancellable uncancellable;
    state_->set_ack_policy(receiver, transfer::AckPolicy::drop);
}

void Sandbox::restore_order_acks(std::string_view receiver) {
    const Uncancellable uncancellable;
    state_->set_ack_policy(receiver, transfer::AckPolicy::deliver);
}

void Sandbox::delay_order_acks(bool enabled) {
    const Uncancellable uncancellable;
    state_->delay_order_acks(enabled);
}

void Sandbox::fail_next(Call call, HRESULT result) {
    if (SUCCEEDED(result))
        throw std::invalid_argument{"fail_next was given a success code. Give it a failure."};
    state_->fail_next(engine_call(call), result);
}

void SharedSandbox::stop_computers() { state_->stop_computers(); }
void SharedSandbox::close() noexcept { state_->close(); }
std::string SharedSandbox::act_as_by_default(std::string_view computer) {
    return state_->choose_default(computer);
}
std::string SharedSandbox::act_as_on_thread(std::string_view computer) {
    return state_->choose_for_thread(computer);
}
void SharedSandbox::await_blocked_reads_for(std::size_t count, std::chrono::milliseconds patience) {
    state_->await_blocked(count, patience);
}

}  // namespace mqport::testing
