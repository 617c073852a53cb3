#include "engine/transaction.hpp"

#include "fail.hpp"
#include "steps.hpp"

namespace mqport::engine {
namespace {

constexpr std::size_t max_unsaved_bytes = std::size_t{1} << 20;

}  // namespace

Transaction::Transaction(std::shared_ptr<Engine> engine) : engine_{std::move(engine)} {
    id_ = call(*engine_, Call::begin_transaction, [](Work& work) { return work.next_id(); });
    rollback_.emplace_back([transaction = ordinal()](Work& work) { abort_steps(work, transaction); });
}

Transaction::~Transaction() {
    if (!rollback_.empty() && progress_.steps > 0) engine_->clean_up(rollback_);
}

void Transaction::require_open() const {
    if (rollback_.empty()) {
        fail(Errc::transaction_sequence,
             "The transaction has already been committed or aborted. Begin a new one.");
    }
}

Forecast Transaction::forecast_of_end() const {
    if (progress_.steps == 0) return {};
    return {.queue = progress_.last_queue,
            .transaction = ordinal(),
            .steps = progress_.steps - static_cast<std::uint32_t>(unsaved_.size()),
            .claimed = progress_.last_position};
}

void Transaction::commit() {
    const CallScope scope{*engine_, Call::commit};
    const std::lock_guard lock{mutex_};
    require_open();
    try {
        engine_->run([&](Work& work) { commit_steps(work, ordinal(), progress_.steps, unsaved_); },
                     forecast_of_end());
    } catch (const UnknownOutcome&) {
        // If the commit survives, this finds nothing to undo.
        engine_->clean_up(rollback_);
        throw;
    }
    rollback_.clear();
    unsaved_.clear();
}

void Transaction::abort() {
    const CallScope scope{*engine_, Call::abort};
    const std::lock_guard lock{mutex_};
    require_open();
    engine_->run(rollback_.front(), forecast_of_end());
    rollback_.clear();
    unsaved_.clear();
}

void Transaction::extend(const Engine& engine, const Forecast& forecast,
                         FunctionRef<void(Work&, Progress&)> body) {
    engine_->require_running();
    if (&engine != engine_.get()) {
        fail(Errc::transaction_usage,
             "The transaction was begun on another computer than the queue was opened on. Begin one here.");
    }
    const std::lock_guard lock{mutex_};
    require_open();
    Progress extended;
    const bool must_save = progress_.unsaved_bytes > max_unsaved_bytes;
    const auto add_steps = [&](Work& work) {
        if (progress_.steps > 0 && progress_.owner != engine_->owner()) fail_rolled_back();
        extended = progress_;
        if (must_save) {
            save_steps(work, ordinal(), unsaved_);
            extended.unsaved_bytes = 0;
        }
        body(work, extended);
    };
    try {
        engine_->run(add_steps, forecast);
    } catch (const UnansweredCommit&) {
        engine_->clean_up(rollback_);
        fail(Errc::service_not_available,
             "The connection to the store was lost, which rolled the transaction back. Begin a new one.");
    } catch (const UnknownOutcome& error) {
        // Nobody can say what the transaction now holds, so it must not commit.
        engine_->clean_up(rollback_);
        throw Error{error.code(), error.what()};
    }
    if (must_save) unsaved_.clear();
    unsaved_.splice(unsaved_.end(), extended.newly_unsaved);
    progress_ = std::move(extended);
}

}  // namespace mqport::engine
