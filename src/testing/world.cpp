#include "world.hpp"

#include <mqport/mq_errors.h>

#include <algorithm>

#include "engine/names.hpp"
#include "interop/errors.hpp"
#include "store/open.hpp"

namespace mqport::testing {
namespace {

thread_local std::shared_ptr<engine::Engine> acted_as;

// The server wakes a reader, so a worker that looks idle may have a message on its way.
[[noreturn]] void refuse_held_clock_on_postgres() {
    throw std::logic_error{
        "hold_clock cannot tell when the workers of a computer on PostgreSQL are idle. Give the computer a "
        "directory or :memory: for its store."};
}

}  // namespace

void World::add_computer(std::string_view name, std::string_view store) {
    const engine::Text text = engine::from_utf8(name);
    if (!engine::is_computer_name(text)) {
        throw std::invalid_argument{engine::quote(text) +
                                    " cannot name a computer. Use one like a host name."};
    }
    require_unused(text);
    const bool is_postgres = store::postgres_names_of(std::string{store}).has_value();
    if (is_postgres && is_clock_held_) refuse_held_clock_on_postgres();
    auto engine = std::make_shared<engine::Engine>(store::open(std::string{store}),
                                                   engine::Options{text, false, shared_from_this()});
    const engine::Text stored_name = engine::computer_settings(*engine).name;
    if (engine::fold_case(stored_name) != engine::fold_case(text)) {
        throw std::invalid_argument{"The store " + engine::quote(engine::from_utf8(store)) + " is computer " +
                                    engine::quote(stored_name) + ". Add it under that name."};
    }
    const std::lock_guard lock{mutex_};
    members_.push_back({{std::move(engine), text}});
    if (is_postgres) has_postgres_ = true;
    settle();
}

std::shared_ptr<engine::Engine> World::computer(std::string_view name) {
    const std::lock_guard lock{mutex_};
    return members_[index_of(name)].end.engine;
}

void World::require_unused(engine::TextView name) {
    for (const auto& engine : everyone()) {
        if (engine::computer_settings(*engine).answers_to(name)) {
            throw std::invalid_argument{"A computer in the sandbox is called " + engine::quote(name) +
                                        " already. Choose another name."};
        }
    }
}

std::size_t World::index_of(std::string_view name) const {
    const engine::Text text = engine::from_utf8(name);
    const auto found = std::ranges::find(members_, engine::fold_case(text), [](const Member& member) {
        return engine::fold_case(member.end.name);
    });
    if (found == members_.end()) {
        throw std::invalid_argument{"The sandbox has no computer " + engine::quote(text) + ". Add it first."};
    }
    return found - members_.begin();
}

void World::stop_computers() {
    const std::lock_guard lock{mutex_};
    for (const Member& member : members_) member.end.engine->stop();
}

void World::end() noexcept {
    const std::lock_guard lock{mutex_};
    links_.clear();
    for (const Member& member : members_) member.end.engine->stop();
    members_.clear();
    default_member_ = 0;
    blocked_changed_.notify_all();
}

std::shared_ptr<engine::Engine> World::act_as(std::shared_ptr<engine::Engine> computer) noexcept {
    return std::exchange(acted_as, std::move(computer));
}

std::string World::choose_default(std::string_view name) {
    const std::lock_guard lock{mutex_};
    return engine::to_utf8(members_[std::exchange(default_member_, index_of(name))].end.name);
}

std::string World::choose_for_thread(std::string_view name) {
    const auto previous = act_as(name.empty() ? nullptr : computer(name));
    const std::lock_guard lock{mutex_};
    for (const Member& member : members_) {
        if (member.end.engine == previous) return engine::to_utf8(member.end.name);
    }
    return {};
}

std::shared_ptr<engine::Engine> World::acting() noexcept {
    if (acted_as && acted_as->hooks() == this) return acted_as;
    const std::lock_guard lock{mutex_};
    return members_.empty() ? nullptr : members_[default_member_].end.engine;
}

std::vector<std::shared_ptr<engine::Engine>> World::everyone() {
    const std::lock_guard lock{mutex_};
    std::vector<std::shared_ptr<engine::Engine>> engines;
    engines.reserve(members_.size());
    for (const Member& member : members_) engines.push_back(member.end.engine);
    return engines;
}

bool World::pump(Direction direction, const engine::Routes& sender,
                 const engine::ComputerSettings& receiver) {
    if (cut_.contains(direction) || !sender.computer.connected || !receiver.connected) {
        links_.erase(direction);
        return false;
    }
    const Member& to = members_[direction.receiver];
    transfer::Link& link =
        links_.try_emplace(direction, members_[direction.sender].end, to.end, now()).first->second;
    for (const engine::Route& route : sender.routes) {
        if (receiver.answers_to(route.host)) link.carry(route);
    }
    return link.pump(now(), to.ack_policy, delays_order_acks_);
}

void World::settle() {
    for (bool moved = members_.size() > 1; moved;) {
        moved = false;
        std::vector<engine::Routes> routes;
        routes.reserve(members_.size());
        for (const Member& member : members_) routes.push_back(engine::routes(*member.end.engine));
        for (std::size_t from = 0; from < members_.size(); ++from) {
            for (std::size_t to = 0; to < members_.size(); ++to) {
                if (from != to && pump({from, to}, routes[from], routes[to].computer)) moved = true;
            }
        }
    }
}

void World::after() noexcept {
    try {
        const std::lock_guard lock{mutex_};
        settle();
    } catch (const std::exception&) {
        // The call itself succeeded. What could not move stays in its outgoing queue until the next one.
    }
}

void World::step_towards(engine::TimePoint limit) {
    engine::TimePoint next = limit;
    for (const Member& member : members_) next = std::min(next, member.end.engine->apply_timers());
    for (const auto& [direction, link] : links_) next = std::min(next, link.next_timer());
    now_ = std::max(now(), next);
    for (const Member& member : members_) member.end.engine->apply_timers();
    settle();
    wake_reads();  // Their time may be up.
}

void World::wake_reads() {
    for (const Member& member : members_) member.end.engine->subscribers().notify(engine::whole_computer);
}

void World::advance(engine::Duration duration) {
    const bool is_held = is_clock_held_;
    if (is_held) {
        require_clock_holder("advance");
        workers_.await_idle();
    }
    std::unique_lock lock{mutex_};
    const auto latest = std::chrono::floor<engine::Duration>(std::chrono::system_clock::time_point::max());
    if (duration < engine::Duration::zero() || duration > latest - now()) {
        throw std::invalid_argument{
            "The sandbox's clock only moves forward, within the range of system_clock."};
    }
    const engine::TimePoint target = now() + duration;
    while (now() < target) {
        step_towards(target);
        if (!is_held) continue;
        lock.unlock();
        workers_.await_idle();
        lock.lock();
    }
}

bool World::skip_ahead(engine::TimePoint limit) {
    if (is_clock_held_) return skip_ahead_of_workers(limit);
    if (!advances_on_wait_) return false;
    const std::lock_guard lock{mutex_};
    step_towards(limit);
    return true;
}

bool World::skip_ahead_of_workers(engine::TimePoint limit) {
    if (!workers_.is_test_thread()) {
        if (!workers_.is_test_stuck()) return false;
        throw interop::Failure{
            MQ_ERROR_OPERATION_CANCELLED,
            "This read can never time out: the test's thread holds the sandbox's clock, and "
            "is itself waiting. Call Sandbox::release_clock before joining a worker."};
    }
    if (let_workers_finish()) return true;
    {
        const std::lock_guard lock{mutex_};
        step_towards(limit);
    }
    let_workers_finish();
    return true;
}

bool World::look_again() {
    if (!is_clock_held_ || !workers_.is_test_thread()) return false;
    if (let_workers_finish()) return true;
    throw interop::Failure{MQ_ERROR_OPERATION_CANCELLED,
                           "This read can never end: the queue is empty, the workers are idle, and its own "
                           "thread holds the sandbox's clock. Give it a timeout."};
}

bool World::let_workers_finish() {
    try {
        workers_.await_idle();
    } catch (const std::runtime_error& error) {
        throw interop::Failure{MQ_ERROR_OPERATION_CANCELLED, error.what()};
    }
    return workers_.take_changes();
}

void World::hold_clock(std::chrono::milliseconds patience) {
    if (patience.count() <= 0) throw std::invalid_argument{"hold_clock needs a patience of 1 ms or more."};
    if (has_postgres_) refuse_held_clock_on_postgres();
    if (is_clock_held_) require_clock_holder("hold_clock");
    workers_.begin(patience);
    is_clock_held_ = true;
}

void World::release_clock() {
    is_clock_held_ = false;
    const std::lock_guard lock{mutex_};
    wake_reads();
}

void World::require_clock_holder(const std::string& call) const {
    if (is_clock_held_ && workers_.is_test_thread()) return;
    throw std::logic_error{call + " is for the thread that holds the clock. " +
                           (is_clock_held_ ? "Another thread called hold_clock." : "Call hold_clock first.")};
}

void World::await_idle() {
    require_clock_holder("await_idle");
    workers_.await_idle();
}

void World::count_blocked(int change) noexcept {
    workers_.note_role(change > 0 ? engine::ThreadRole::awaiting_read : engine::ThreadRole::working);
    const std::lock_guard lock{mutex_};
    blocked_ += change;
    blocked_changed_.notify_all();
}

void World::await_blocked(std::size_t count, std::optional<std::chrono::milliseconds> patience) {
    const bool is_final = is_clock_held_ && workers_.is_test_thread();
    if (is_final) workers_.await_idle();
    std::unique_lock lock{mutex_};
    const auto are_blocked = [&] { return std::cmp_greater_equal(blocked_, count); };
    if (is_final && !are_blocked()) {
        throw std::runtime_error{"The workers are idle with " + std::to_string(blocked_) +
                                 " reads waiting, so there will never be " + std::to_string(count) + "."};
    }
    const auto is_over = [&] { return are_blocked() || members_.empty(); };
    if (patience) {
        blocked_changed_.wait_for(lock, *patience, is_over);
    } else {
        blocked_changed_.wait(lock, is_over);
    }
    if (are_blocked()) return;
    throw std::runtime_error{std::string{members_.empty() ? "The sandbox ended" : "The patience ran out"} +
                             " with " + std::to_string(blocked_) + " reads waiting, not " +
                             std::to_string(count) + "."};
}

void World::set_link(std::string_view one, std::string_view other, bool is_up) {
    const std::lock_guard lock{mutex_};
    const std::size_t first = index_of(one);
    const std::size_t second = index_of(other);
    if (first == second) throw std::invalid_argument{"A computer has no link to itself. Name two computers."};
    for (const Direction& direction : {Direction{first, second}, Direction{second, first}}) {
        if (is_up) {
            cut_.erase(direction);
        } else {
            cut_.insert(direction);
        }
    }
    settle();
}

std::size_t World::release_withheld(std::size_t receiver, std::size_t count) {
    std::size_t released = 0;
    for (; released < count; ++released) {
        transfer::Link* oldest = nullptr;
        for (auto& [direction, link] : links_) {
            if (direction.receiver != receiver || !link.oldest_withheld()) continue;
            if (oldest == nullptr || link.oldest_withheld() < oldest->oldest_withheld()) oldest = &link;
        }
        if (oldest == nullptr) break;
        oldest->release_oldest();
    }
    settle();
    return released;
}

std::size_t World::release_acks(std::string_view receiver, std::size_t count) {
    const std::lock_guard lock{mutex_};
    return release_withheld(index_of(receiver), count);
}

void World::set_ack_policy(std::string_view receiver, transfer::AckPolicy policy) {
    const std::lock_guard lock{mutex_};
    const std::size_t index = index_of(receiver);
    members_[index].ack_policy = policy;
    if (policy == transfer::AckPolicy::deliver) release_withheld(index, SIZE_MAX);
    if (policy != transfer::AckPolicy::drop) return;
    for (auto& [direction, link] : links_) {
        if (direction.receiver == index) link.drop_withheld();
    }
}

void World::delay_order_acks(bool enabled) {
    const std::lock_guard lock{mutex_};
    delays_order_acks_ = enabled;
}

void World::fail_next(engine::Call call, std::int32_t result) {
    const std::lock_guard lock{mutex_};
    faults_.emplace(call, result);
}

void World::before(engine::Call call) {
    if (call == engine::Call::receive || call == engine::Call::peek) workers_.note_read_began();
    const std::lock_guard lock{mutex_};
    const auto fault = faults_.lower_bound(call);
    if (fault == faults_.end() || fault->first != call) return;
    throw interop::Failure{faults_.extract(fault).mapped(),
                           "The test asked Sandbox::fail_next for this failure."};
}

}  // namespace mqport::testing
