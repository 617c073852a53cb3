#include "engine/engine.hpp"

#include "engine/names.hpp"
#include "fail.hpp"
#include "owners.hpp"
#include "platform/fork.hpp"
#include "timers.hpp"

namespace mqport::engine {
namespace {

auto uptime() { return std::chrono::steady_clock::now().time_since_epoch(); }

void found_computer(Work& work, const Text& name) {
    if (!is_computer_name(name)) {
        fail(Errc::invalid_parameter, "{} cannot be a computer's name. Use one like a host name.",
             quote(name));
    }
    ComputerRecord computer;
    computer.id = Guid::random();
    computer.settings.name = name;
    work.save(computer_key(), computer);
    work.add_queue(computer_journal, QueueKind::system, u"SYSTEM$;JOURNAL");
    work.add_queue(dead_letter_queue, QueueKind::system, u"SYSTEM$;DEADLETTER");
    work.add_queue(transactional_dead_letter_queue, QueueKind::system, u"SYSTEM$;DEADXACT")
        .properties.transactional = true;
}

void prefetch_for(Unit& unit, const Forecast& forecast, OwnerId owner) {
    unit.prefetch({Table::deadlines}, 1);
    unit.prefetch(computer_key(), 1);
    if (!forecast.queue) return;
    const QueueId queue = *forecast.queue;
    unit.touch(queue);
    unit.prefetch(queue_key(queue), 1);
    if (forecast.reads_head) unit.prefetch(message_key(queue, 0), 1);
    if (forecast.claimed != 0) unit.prefetch(claim_key(queue, forecast.claimed), 1);
    // One more, to show an abort that there are no more.
    if (forecast.steps > 0) unit.prefetch(step_key(owner, forecast.transaction, 0), forecast.steps + 1);
}

}  // namespace

std::optional<std::uint64_t> OrdinalPool::take() noexcept {
    const std::lock_guard lock{mutex_};
    return block_.next == block_.end ? std::nullopt : std::optional{block_.next++};
}

std::uint64_t OrdinalPool::next_block_size() noexcept {
    const std::lock_guard lock{mutex_};
    return block_size_ = std::min<std::uint64_t>(block_size_ * 4, 0x10000);
}

void OrdinalPool::refill(Block block) noexcept {
    if (block.next == block.end) return;
    const std::lock_guard lock{mutex_};
    block_ = block;
}

Engine::Engine(std::unique_ptr<Store> store, Options options)
    : director_{std::move(options.director)},
      machine_names_{std::move(options.machine_names)},
      fork_generation_{platform::fork_generation()},
      strict_{options.strict},
      store_{std::move(store)} {
    store_->listen([this](QueueId queue) { subscribers_.notify(queue); });
    run_unit([&](Work& work) {
        work.unit.touch(whole_computer);
        if (!work.unit.get(computer_key())) found_computer(work, options.computer_name);
        computer_id_ = work.computer().id;
        owner_ = register_owner(work);
    });
}

Engine::~Engine() { stop(); }

void Engine::stop() noexcept {
    if (is_inherited()) {
        // The connection is the parent's: closing it here would disturb its locks and files.
        [[maybe_unused]] const Store* abandoned = store_.release();
        return;
    }
    if (stopped_) return;
    // If this fails, the next process to come does it.
    try_cleanup([this](Work& work) {
        release_owner(work, owner_);
        stopped_ = true;  // Before any other thread finds its handles gone.
    });
    stopped_ = true;
    subscribers_.notify(whole_computer);
    const std::lock_guard lock{store_mutex_};
    store_.reset();
}

bool Engine::is_inherited() const noexcept { return fork_generation_ != platform::fork_generation(); }

void Engine::require_running() const {
    if (is_inherited()) {
        fail(Errc::service_not_available,
             "This object was inherited through fork and belongs to the parent process. Open a new one.");
    }
    if (stopped_) {
        fail(Errc::service_not_available,
             "The computer that this object belongs to has stopped: its sandbox has ended. Make a new "
             "object.");
    }
}

std::vector<std::string> Engine::machine_names() const {
    return machine_names_ ? machine_names_() : std::vector<std::string>{};
}

TimePoint Engine::apply_timers() {
    return in_unit(*this, [](Work& work) { return work.next_timer; });
}

void Engine::run_unit(FunctionRef<void(Work&)> body, const Forecast& forecast) {
    require_running();
    Work::Aftermath aftermath;
    {
        const std::shared_lock lock{store_mutex_};
        require_running();
        store_->run([&](Unit& unit) {
            prefetch_for(unit, forecast, owner_);
            Work work{*this, unit};
            body(work);
            work.finish();
            aftermath = std::move(work.aftermath);
        });
    }
    ordinals_.refill(aftermath.spare_ordinals);
    for (const QueueId queue : aftermath.woken) subscribers_.notify(queue);
}

/// Runs `body`, or else one of the things that must come first and returns false.
bool Engine::run_or_settle(FunctionRef<void(Work&)> body, const Forecast& forecast, bool& reached_body) {
    const auto settle_then_run = [&](Work& work) {
        reached_body = false;
        if (!work.unit.is_alive(owner_)) throw Prerequisite{[this, lapsed = owner()] { rejoin(lapsed); }};
        const TimePoint real_time = director_ ? work.unit.now() : work.now;
        if (std::chrono::abs(real_time - last_sweep_.load()) >= longest_sleep) {
            require_all_owners_alive(work);
            last_sweep_ = real_time;
        }
        if (apply_due_timers(work)) return;
        body(work);
        reached_body = true;
    };
    try {
        run_unit(settle_then_run, forecast);
    } catch (const OwnersDied& died) {
        run_unit([&](Work& work) {
            for (const OwnerId owner : died.owners) release_owner(work, owner);
        });
    } catch (const Prerequisite& prerequisite) {
        prerequisite.meet();
    }
    return reached_body;
}

void Engine::run_when_settled(FunctionRef<void(Work&)> body, const Forecast& forecast) {
    bool reached_body = false;
    // If the outcome of what comes first is unknown, the operation itself still did not happen.
    try {
        while (!run_or_settle(body, forecast, reached_body)) {
        }
    } catch (const UnansweredCommit&) {
        if (reached_body) throw;
        fail(Errc::service_not_available,
             "The store did not confirm a commit, before this call did anything. Try again.");
    } catch (const UnknownOutcome& error) {
        if (reached_body) throw;
        throw Error{error.code(), error.what()};
    }
}

// What the lapsed owner held is released like any dead owner's, and each handle is taken up again when it
// is next used. A new owner also makes lookup ids jump over any that a crash has undone.
void Engine::rejoin(OwnerId lapsed) {
    const std::lock_guard lock{store_mutex_};
    require_running();
    if (owner_ != lapsed) return;
    OwnerId owner = 0;
    store_->run([&](Unit& unit) {
        Work work{*this, unit};
        unit.touch(whole_computer);
        if (!unit.get(computer_key()) || work.computer().id != computer_id_) {
            fail(Errc::service_not_available,
                 "The store was deleted or replaced while in use. Start the program again.");
        }
        owner = register_owner(work);
        work.finish();
    });
    owner_ = owner;
    has_rejoined_ = true;
    last_sweep_ = TimePoint{};
}

void Engine::run(FunctionRef<void(Work&)> body, const Forecast& forecast) {
    require_running();
    if (has_cleanups_) retry_cleanups();
    run_when_settled(body, forecast);
}

bool Engine::try_cleanup(const Cleanup::value_type& cleanup) noexcept {
    try {
        run_when_settled(cleanup);
    } catch (const UnknownOutcome&) {
        // Giving something back twice would be worse than not at all.
    } catch (...) {
        return false;
    }
    return true;
}

void Engine::clean_up(Cleanup& cleanup) noexcept {
    if (is_inherited() || stopped_) return cleanup.clear();
    retry_cleanups(std::exchange(cleanup, {}));
    if (director_) director_->after();
}

// They run outside the lock, since a unit may have to connect.
void Engine::retry_cleanups(Cleanup due) noexcept {
    std::unique_lock lock{cleanup_mutex_};
    due.splice(due.begin(), cleanups_);
    has_cleanups_ = false;
    lock.unlock();
    const auto is_store_working = [this] { return try_cleanup([](Work&) {}); };
    for (auto next = due.begin(); next != due.end();) {
        if (try_cleanup(*next)) {
            next = due.erase(next);
        } else if (++next != due.end() && !is_store_working()) {
            break;  // Each of the rest would wait for the same failure.
        }
    }
    lock.lock();
    cleanups_.splice(cleanups_.begin(), due);
    has_cleanups_ = !cleanups_.empty();
}

TimePoint Engine::deadline_of_wait(std::uint32_t milliseconds) const noexcept {
    if (milliseconds == infinite) return never;
    const TimePoint start = director_ ? director_->now() : TimePoint{std::chrono::ceil<Duration>(uptime())};
    return start + Duration{milliseconds};
}

Duration Engine::time_until(TimePoint deadline) const noexcept {
    return deadline - (director_ ? director_->now() : TimePoint{std::chrono::floor<Duration>(uptime())});
}

void Engine::watch(QueueId queue) {
    const std::shared_lock lock{store_mutex_};
    require_running();
    store_->watch(queue);
}

void Engine::unwatch(QueueId queue) noexcept {
    const std::shared_lock lock{store_mutex_};
    if (store_) store_->unwatch(queue);
}

}  // namespace mqport::engine
