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

TimePoint Engine::apply_timers() {
    return in_unit(*this, [](Work& work) { return work.next_timer; });
}

void Engine::run_unit(FunctionRef<void(Work&)> body) {
    require_running();
    Work::Aftermath aftermath;
    {
        const std::shared_lock lock{store_mutex_};
        require_running();
        store_->run([&](Unit& unit) {
            Work work{*this, unit};
            body(work);
            work.finish();
            aftermath = std::move(work.aftermath);
        });
    }
    ordinals_.refill(aftermath.spare_ordinals);
    for (const QueueId queue : aftermath.woken) subscribers_.notify(queue);
}

void Engine::run_when_settled(FunctionRef<void(Work&)> body) {
    for (bool ran = false; !ran;) {
        try {
            run_unit([&](Work& work) {
                ran = false;
                const TimePoint real_time = director_ ? work.unit.now() : work.now;
                if (std::chrono::abs(real_time - last_sweep_.load()) >= longest_sleep) {
                    require_all_owners_alive(work);
                    last_sweep_ = real_time;
                }
                if (apply_due_timers(work)) return;
                body(work);
                ran = true;
            });
        } catch (const OwnersDied& died) {
            ran = false;
            run_unit([&](Work& work) {
                for (const OwnerId owner : died.owners) release_owner(work, owner);
            });
        } catch (const UnknownOutcome& error) {
            if (ran) throw;
            // Only the timers' outcome is unknown; the operation itself did not happen.
            throw Error{error.code(), error.what()};
        }
    }
}

void Engine::run(FunctionRef<void(Work&)> body) {
    require_running();
    if (has_cleanups_) retry_cleanups();
    run_when_settled(body);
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
    {
        const std::lock_guard lock{cleanup_mutex_};
        cleanups_.splice(cleanups_.end(), cleanup);
        has_cleanups_ = true;
    }
    retry_cleanups();
    if (director_) director_->after();
}

void Engine::retry_cleanups() noexcept {
    const std::lock_guard lock{cleanup_mutex_};
    while (!cleanups_.empty() && try_cleanup(cleanups_.front())) cleanups_.pop_front();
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
