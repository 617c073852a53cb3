#include "workers.hpp"

#include <stdexcept>
#include <thread>
#include <utility>

namespace mqport::testing {
namespace {

constexpr std::chrono::microseconds shortest_pause{20};
constexpr std::chrono::microseconds longest_pause{2000};

std::string what_it_does(Activity activity) {
    switch (activity) {
        case Activity::sleeping: return "is in a sleep";
        case Activity::waiting_with_timeout: return "is in a wait with a timeout, on the real clock";
        case Activity::waiting_for_system: return "has read a queue, and now waits for a socket or file";
        default: return "keeps running";
    }
}

}  // namespace

void Workers::begin(std::chrono::milliseconds patience) {
    // A sanitizer starts a thread of its own with the program's first. That one is a bystander.
    std::thread{[] {}}.join();
    ThreadStates others = states_of_other_threads();
    const std::lock_guard lock{mutex_};
    bystanders_ = std::move(others);
    test_thread_ = this_thread_id();
    patience_ = patience;
}

bool Workers::is_test_thread() const {
    const std::lock_guard lock{mutex_};
    return test_thread_ == this_thread_id();
}

Workers::Worker* Workers::this_worker() noexcept {
    try {
        return &workers_[this_thread_id()];
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void Workers::note_change() noexcept {
    const std::lock_guard lock{mutex_};
    ++changes_;
    ++epoch_;
    epoch_ended_.notify_all();
}

void Workers::note_role(engine::ThreadRole role) noexcept {
    const std::lock_guard lock{mutex_};
    if (Worker* worker = this_worker()) *worker = {role, epoch_, {}};
}

void Workers::note_read_began() noexcept {
    const std::lock_guard lock{mutex_};
    if (Worker* worker = this_worker()) {
        worker->role = engine::ThreadRole::working;
        if (std::exchange(worker->epoch, epoch_) != epoch_) worker->looks.clear();
    }
}

void Workers::note_read_found_nothing(const engine::Look& look) {
    std::unique_lock lock{mutex_};
    if (!is_awaited_) return;
    Worker& worker = workers_[this_thread_id()];
    const std::uint64_t epoch = worker.epoch;
    if (!worker.looks.insert(look).second) epoch_ended_.wait(lock, [&] { return epoch_ != epoch; });
}

void Workers::set_awaited(bool is_awaited) noexcept {
    const std::lock_guard lock{mutex_};
    is_awaited_ = is_awaited;
    ++epoch_;
    epoch_ended_.notify_all();
}

bool Workers::is_at_rest(ThreadId thread, const ThreadState& state) {
    if (state.activity == Activity::running) return false;
    if (state.activity == Activity::waiting) return true;
    if (const auto worker = workers_.find(thread); worker != workers_.end())
        return worker->second.role == engine::ThreadRole::awaiting_read &&
               state.activity != Activity::sleeping;
    if (bystanders_.contains(thread) || state.activity == Activity::waiting_for_system) return true;
    if (state.activity == Activity::sleeping) return false;
    if (state.is_of_library) return true;
    // It may poll once this wait ends. If it waits again instead, it is waiting to be given work.
    return first_waits_.try_emplace(thread, state.waits).first->second != state.waits;
}

std::optional<ThreadId> Workers::first_busy(const ThreadStates& states) {
    std::optional<ThreadId> busy;
    // All are asked, so that their first waits are timed together.
    for (const auto& [thread, state] : states) {
        if (!is_at_rest(thread, state) && !busy) busy = thread;
    }
    return busy;
}

void Workers::await_idle() {
    struct Awaiting {
        Workers& workers;
        ~Awaiting() { workers.set_awaited(false); }
    } const awaiting{*this};
    set_awaited(true);

    const Clock::time_point start = Clock::now();
    // Threads are looked at one after another. Only two looks that agree show a single instant.
    std::optional<ThreadStates> quiet;
    for (auto pause = shortest_pause;;) {
        ThreadStates states = states_of_other_threads();
        std::unique_lock lock{mutex_};
        const std::optional<ThreadId> busy = first_busy(states);
        const auto patience = patience_;
        lock.unlock();
        if (!busy) {
            if (quiet == states) return;
            quiet = std::move(states);
            continue;
        }
        if (std::chrono::floor<std::chrono::milliseconds>(Clock::now() - start) >= patience) {
            throw std::runtime_error{"The workers were not idle after " + std::to_string(patience.count()) +
                                     " ms: thread " + std::to_string(*busy) + ' ' +
                                     what_it_does(states[*busy].activity) +
                                     ". Look for a worker that retries or sends for ever. If it is only "
                                     "slow, give hold_clock more patience; if the thread is no worker, start "
                                     "it before hold_clock."};
        }
        quiet.reset();
        std::this_thread::sleep_for(pause);
        pause = std::min(pause * 2, longest_pause);
    }
}

bool Workers::take_changes() {
    const std::lock_guard lock{mutex_};
    return std::exchange(changes_taken_, changes_) != changes_;
}

bool Workers::is_test_stuck() {
    std::unique_lock lock{mutex_};
    const ThreadId test_thread = test_thread_;
    if (is_awaited_) return false;
    lock.unlock();
    const ThreadState state = state_of(test_thread);
    lock.lock();
    if (state.activity != Activity::waiting) return false;
    if (state != stall_.state || changes_ != stall_.changes) stall_ = {state, changes_, Clock::now()};
    return std::chrono::floor<std::chrono::milliseconds>(Clock::now() - stall_.since) >= patience_;
}

}  // namespace mqport::testing
