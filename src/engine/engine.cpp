#include "engine/engine.hpp"

#include <thread>

#include "calls.hpp"
#include "chores.hpp"
#include "engine/names.hpp"
#include "platform/fork.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "storage/fail.hpp"
#include "storage/timers.hpp"
#include "transactions/owners.hpp"
#include "upgrade.hpp"

namespace mqport::engine {
namespace {

/// The outcome of a unit that came first is unknown, but the operation itself certainly did not happen.
[[noreturn]] void fail_before_operation(const UnknownOutcome& error) {
    if (dynamic_cast<const UnansweredCommit*>(&error) == nullptr) throw Error{error.code(), error.what()};
    fail(Errc::service_not_available,
         "The store did not confirm a commit, before this call did anything. Try again.");
}

auto uptime() { return std::chrono::steady_clock::now().time_since_epoch(); }

void create_computer(UnitOfWork& work, const Text& name) {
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

}  // namespace

Engine::Engine(std::unique_ptr<Store> store, Options options)
    : hooks_{std::move(options.hooks)},
      machine_names_{std::move(options.machine_names)},
      fork_generation_{platform::fork_generation()},
      strict_{options.strict},
      waiting_line_{hooks_ ? nullptr : store->waiting_line()},
      ordinals_{std::make_unique<OrdinalPool>()},
      record_cache_{std::make_unique<RecordCache>()},
      store_{std::move(store)} {
    store_->listen([this](QueueId queue) { subscribers_.notify(queue); });
    store_->join([this, name = std::move(options.computer_name)](Unit& unit) { enrol(unit, name); });
    upgrade(*this);
}

// When it runs again, what the lapsed owner held is released like any dead owner's, and each handle is taken
// up again when it is next used. A new owner also makes lookup ids jump over any that a crash has undone.
void Engine::enrol(Unit& unit, const Text& computer_name) {
    Aftermath nothing_left;
    UnitOfWork work{*this, unit, nothing_left};
    unit.lock_queue(whole_computer);
    const bool is_first = work.owner == 0, has_computer = unit.get(computer_key()).has_value();
    if (is_first) {
        if (!has_computer) create_computer(work, computer_name);
        computer_id_ = work.computer().id;
    } else if (!has_computer || work.computer().id != computer_id_) {
        fail(Errc::service_not_available,
             "The store was deleted or replaced while in use. Start the program again.");
    }
    owner_ = register_owner(work);
    // Under a test's clock, a run leaves the same records every time.
    if (!hooks_) {
        work.save(owner_key(owner_),
                  OwnerRecord{platform::process_id(), platform::program_name(), platform::host_name()});
    }
    last_look_for_dead_ = TimePoint{};
    work.finish();
}

Engine::~Engine() { stop(); }

void Engine::stop() noexcept {
    if (is_inherited()) {
        // The connection is the parent's: closing it here would disturb its locks and files.
        [[maybe_unused]] const Store* abandoned = store_.release();
        return;
    }
    if (stopped_) return;
    // What this leaves undone, the next process to come does.
    try_cleanup([this](UnitOfWork& work) {
        release_owner(work, work.owner);
        stopped_ = true;  // Before any other thread finds its handles gone.
    });
    stopped_ = true;
    subscribers_.notify(whole_computer);
    if (waiting_line_) waiting_line_->call_all(whole_computer);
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

TimePoint Engine::apply_timers() { return in_unit(*this, &next_timer, &do_due_chores); }

void Engine::run(FunctionRef<void(UnitOfWork&)> body, const Intent& intent, Preparation prepare) {
    if (has_cleanups_ && !is_inherited()) retry_cleanups();
    run_units(body, intent, prepare);
}

// Each operation also takes on one batch of the computer's chores, whichever queue they are for. That is all
// of them, unless there is a large job, which then moves on without holding anyone up for long.
void Engine::run_units(FunctionRef<void(UnitOfWork&)> body, const Intent& intent, Preparation prepare) {
    enum class Outcome { did_chores, prepared, ran_body };
    Outcome outcome = Outcome::prepared;
    bool was_full = false, has_done_its_share = false;
    std::optional<TimePoint> asked_at;
    Aftermath aftermath;

    const auto take_a_step = [&](UnitOfWork& work) {
        if (look_for_dead_owners(work) == Readiness::busy) return Outcome::prepared;
        if (!has_done_its_share && do_due_chores(work) == Readiness::busy) return Outcome::did_chores;
        if (prepare(work) == Readiness::busy) return Outcome::prepared;
        body(work);
        return Outcome::ran_body;
    };
    const auto run_one_unit = [&](Unit& unit) {
        outcome = Outcome::prepared;
        aftermath.woken.clear();
        aftermath.spare_ordinals = {};
        UnitOfWork work{*this, unit, aftermath};
        asked_at = work.asked_at = std::min(work.now, asked_at.value_or(never));
        const Outcome step = take_a_step(work);
        work.finish();
        was_full = work.is_full();
        outcome = step;
    };

    while (outcome != Outcome::ran_body) {
        // A forked child may have inherited the lock held.
        if (is_inherited()) require_running();
        try {
            const std::shared_lock lock{store_mutex_};
            if (stopped_) require_running();
            store_->run(run_one_unit, intent);
        } catch (const UnknownOutcome& error) {
            if (outcome == Outcome::ran_body) throw;
            fail_before_operation(error);
        }
        ordinals_->refill(aftermath.spare_ordinals);
        if (hooks_ && !aftermath.woken.empty()) hooks_->note_change();
        for (const QueueId queue : aftermath.woken) subscribers_.notify(queue);
        if (outcome == Outcome::did_chores) has_done_its_share = true;
        if (outcome != Outcome::ran_body && was_full) std::this_thread::sleep_for(pause_for_others);
    }
}

/// A killed process tells nobody, so each process looks when it starts, and one looks once a second.
Readiness Engine::look_for_dead_owners(UnitOfWork& work) {
    const TimePoint real_time = hooks_ ? work.unit.now() : work.now;
    const TimePoint last_look = last_look_for_dead_;
    if (std::chrono::abs(real_time - last_look) < longest_sleep) return Readiness::ready;
    const bool looks =
        last_look == TimePoint{} || !waiting_line_ || waiting_line_->takes_turn_to_look(real_time);
    const Readiness readiness = looks ? bury_dead_owners(work) : Readiness::ready;
    if (readiness == Readiness::ready) last_look_for_dead_ = real_time;
    return readiness;
}

void Engine::finish_job(Preparation job) noexcept {
    try {
        run_units([](UnitOfWork&) {}, {}, job);
    } catch (const std::exception&) {
        // The next operation on one of its queues meets the cause, and reports it.
    }
}

bool Engine::try_cleanup(const Cleanup::value_type& cleanup) noexcept {
    try {
        run_units(cleanup, {}, nothing_first);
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
    if (hooks_) hooks_->after();
}

// The cleanups run outside cleanup_mutex_, since a unit may have to connect.
void Engine::retry_cleanups(Cleanup due) noexcept {
    std::unique_lock lock{cleanup_mutex_};
    due.splice(due.begin(), cleanups_);
    has_cleanups_ = false;
    lock.unlock();
    const auto is_store_working = [this] { return try_cleanup([](UnitOfWork&) {}); };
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
    const TimePoint start = hooks_ ? hooks_->now() : TimePoint{std::chrono::ceil<Duration>(uptime())};
    return start + Duration{milliseconds};
}

Duration Engine::time_until(TimePoint deadline) const noexcept {
    return deadline - (hooks_ ? hooks_->now() : TimePoint{std::chrono::floor<Duration>(uptime())});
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
