#include "engine/transaction.hpp"

#include "calls.hpp"
#include "chores.hpp"
#include "storage/fail.hpp"
#include "transactions/ending.hpp"

namespace mqport::engine {
namespace {

Intent intent_to_end(const OpenTransaction& transaction) {
    const Tally& tally = transaction.tally;
    if (tally.steps == 0) return {};
    // One more, to show an abort that there are no more.
    const auto saved = static_cast<std::uint32_t>(tally.steps - transaction.unsaved.size() + 1);
    return {.queue = tally.last_head.queue,
            .transaction = transaction.ordinal,
            .steps = saved,
            .claim = tally.last_head.position};
}

}  // namespace

Transaction::Transaction(std::shared_ptr<Engine> engine)
    : engine_{std::move(engine)}, steps_{std::make_shared<OpenTransaction>()} {
    id_ = call(*engine_, Call::begin_transaction, &next_id);
    steps_->ordinal = ordinal_of(id_);
    rollback_.emplace_back([steps = steps_](UnitOfWork& work) { abort_transaction(work, *steps); });
}

Transaction::~Transaction() {
    if (!rollback_.empty() && steps_->tally.steps > 0) engine_->clean_up(rollback_);
}

void Transaction::require_open() const {
    if (rollback_.empty()) {
        fail(Errc::transaction_sequence,
             "The transaction has already been committed or aborted. Begin a new one.");
    }
}

void Transaction::commit() {
    const CallScope scope{*engine_, Call::commit};
    const std::lock_guard lock{mutex_};
    require_open();
    const auto catch_up_with_queues = [&](UnitOfWork& work) {
        const auto is_ready = [&](const auto& share) {
            return catch_up(work, share.first, Use::adding) == Readiness::ready;
        };
        return std::ranges::all_of(steps_->queues, is_ready) ? Readiness::ready : Readiness::busy;
    };
    try {
        engine_->run([&](UnitOfWork& work) { commit_transaction(work, *steps_); }, intent_to_end(*steps_),
                     catch_up_with_queues);
    } catch (const UnknownOutcome&) {
        // If the commit survives, this finds nothing to undo.
        engine_->clean_up(rollback_);
        throw;
    }
    finish_ending();
}

void Transaction::abort() {
    const CallScope scope{*engine_, Call::abort};
    const std::lock_guard lock{mutex_};
    require_open();
    engine_->run(rollback_.front(), intent_to_end(*steps_));
    finish_ending();
}

void Transaction::finish_ending() noexcept {
    rollback_.clear();
    steps_->unsaved.clear();
    if (is_small(*steps_)) return;
    engine_->finish_job([&](UnitOfWork& work) {
        return go_on_ending(work, steps_->key()) ? Readiness::ready : Readiness::busy;
    });
}

void Transaction::extend(const Engine& engine, Intent intent, Preparation prepare,
                         FunctionRef<void(UnitOfWork&, Extension*)> body) {
    engine_->require_running();
    if (&engine != engine_.get()) {
        fail(Errc::transaction_usage,
             "The transaction was begun on another computer than the queue was opened on. Begin one here.");
    }
    const std::lock_guard lock{mutex_};
    require_open();
    if (steps_->tally.steps > 0 && (intent.reads_first_message || !steps_->queues.contains(*intent.queue))) {
        intent.transaction = steps_->ordinal;
        intent.first_step = steps_->tally.last_saved;
        intent.steps = 1;
    }
    std::optional<Extension> extension;
    try {
        engine_->run([&](UnitOfWork& work) { body(work, &extension.emplace(work, *steps_)); }, intent,
                     prepare);
    } catch (const UnansweredCommit&) {
        engine_->clean_up(rollback_);
        fail(Errc::service_not_available,
             "The connection to the store was lost, which rolled the transaction back. Begin a new one.");
    } catch (const UnknownOutcome& error) {
        // Nobody can say what the transaction now holds, so it must not commit.
        engine_->clean_up(rollback_);
        throw Error{error.code(), error.what()};
    }
    std::move(*extension).add_to(*steps_);
}

}  // namespace mqport::engine
