#include "transactions/ending.hpp"

#include "messages/arrival.hpp"
#include "messages/moving.hpp"
#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

Key ending_key(TransactionKey transaction) {
    return {Table::endings, transaction.owner, transaction.ordinal};
}

Timer ending_timer(TransactionKey transaction) {
    return {at_once, Timer::Kind::ending, transaction.owner, transaction.ordinal};
}

struct TakenStep {
    std::uint32_t number = 0;
    QueueId queue = 0;
    std::optional<StoredMessage> staged = {};
    std::optional<Claim> claim = {};
};

/// Removes the first saved step from `number` on, with all that it holds in the store.
std::optional<TakenStep> take_step(UnitOfWork& work, TransactionKey transaction, std::uint32_t number) {
    const auto entry = work.unit.first_from(step_key(transaction.owner, transaction.ordinal, number));
    if (!entry || transaction_in(entry->key) != transaction.ordinal) return std::nullopt;
    auto [head, staged] = decode<Step>(entry->value);
    work.unit.erase(entry->key);
    TakenStep step{static_cast<std::uint32_t>(entry->key.number), head.queue, std::move(staged)};
    Holder& holder = work.holder(head.queue, transaction.owner);
    reduce(step.staged ? holder.staged : holder.claims);
    if (!step.staged) {
        step.claim = work.require<Claim>(claim_key(head.queue, head.position));
        work.unit.erase(claim_key(head.queue, head.position));
        step.claim->stored.lookup_id = head.position;
        if (step.claim->move_to != 0) reduce(work.holder(step.claim->move_to, transaction.owner).staged);
    }
    const StoredMessage& stored = step.staged ? *step.staged : step.claim->stored;
    count_references(work, stored, -1);
    work.spend(stored.header.size);
    return step;
}

void commit_claim(UnitOfWork& work, QueueId queue, Claim& claim) {
    uncount(work, queue, 1, claim.stored.header.size);
    if (claim.move_to != 0) {
        complete_move(work, claim.move_to, std::move(claim.stored));
    } else if (claim.rejected) {
        discard(work, queue, claim.stored, MessageClass::receive_rejected);
    } else {
        complete_receive(work, queue, claim.stored);
    }
}

void commit_step(UnitOfWork& work, TakenStep& step, const QueueShare& share) {
    if (step.claim) return commit_claim(work, step.queue, *step.claim);
    // A receiver sees only its own queue, so each queue gets its own first and last message.
    MessageHeader& header = step.staged->header;
    header.first_in_transaction = header.transactional && step.number == share.first_send;
    header.last_in_transaction = header.transactional && step.number == share.last_send;
    deliver(work, step.queue, *step.staged);
}

void abort_step(UnitOfWork& work, TakenStep& step) {
    if (!step.claim) return;
    StoredMessage& stored = step.claim->stored;
    const QueueRecord& queue = work.queue(step.queue);
    if (queue.deleted || queue.purges != step.claim->purges) {
        // [MS-MQDMPR] 3.1.4.5: it was spared only for as long as it was held.
        uncount(work, queue.id, 1, stored.header.size);
        discard(work, queue.id, stored,
                queue.deleted ? MessageClass::queue_deleted : MessageClass::queue_purged);
    } else {
        ++stored.header.abort_count;
        show(work, queue.id, stored);
    }
}

void commit_at_once(UnitOfWork& work, const OpenTransaction& transaction) {
    auto unsaved = transaction.unsaved.begin();
    for (std::uint32_t number = 0; number < transaction.tally.steps; ++number) {
        std::optional<TakenStep> step;
        if (unsaved != transaction.unsaved.end() && unsaved->number == number) {
            step = {number, unsaved->queue, unsaved->staged};
            ++unsaved;
        } else if (step = take_step(work, transaction.key(), number); !step || step->number != number) {
            fail_rolled_back();
        }
        if (step->staged) require_acceptable(work, work.queue(step->queue), step->staged->header);
        commit_step(work, *step, transaction.queues.at(step->queue));
    }
}

/// Once it is decided nothing can fail a commit, so strict mode judges each queue's messages together. Each
/// was of the right kind when it was staged.
void require_all_acceptable(UnitOfWork& work, const OpenTransaction& transaction) {
    for (const auto& [id, share] : transaction.queues) {
        if (share.staged_bytes == 0) continue;
        const QueueRecord& queue = work.queue(id);
        const std::uint64_t growth = share.staged_bytes - std::min(share.staged_bytes, share.claimed_bytes);
        MessageHeader all;
        all.transactional = queue.properties.transactional;
        all.size = static_cast<std::uint32_t>(std::min<std::uint64_t>(growth, UINT32_MAX));
        require_acceptable(work, queue, all);
    }
}

void decide(UnitOfWork& work, const OpenTransaction& transaction, bool commits) {
    Ending ending{commits};
    for (const auto& [id, share] : transaction.queues) {
        if (work.find_queue(id) == nullptr) continue;  // A failed flush lost the queue too.
        ending.queues.push_back(share);
        work.edit(id).endings.push_back(transaction.key());
        work.wake(id);
    }
    work.save(ending_key(transaction.key()), ending);
    set_timer(work, ending_timer(transaction.key()));
}

}  // namespace

bool is_small(const OpenTransaction& transaction) {
    const Tally& tally = transaction.tally;
    return tally.steps <= 1024 && tally.staged_bytes + tally.claimed_bytes <= 2 * max_message_size;
}

void commit_transaction(UnitOfWork& work, const OpenTransaction& transaction) {
    if (transaction.tally.steps == 0) return;
    if (transaction.tally.owner != work.owner) fail_rolled_back();
    work.unit.make_durable();
    if (is_small(transaction)) return commit_at_once(work, transaction);
    require_steps_intact(work, transaction);
    require_all_acceptable(work, transaction);
    save_unsaved_steps(work, transaction);
    decide(work, transaction, true);
}

void abort_transaction(UnitOfWork& work, const OpenTransaction& transaction) {
    // An owner that has lapsed is released like any dead one.
    if (transaction.tally.owner != work.owner) return;
    if (is_small(transaction)) {
        while (auto step = take_step(work, transaction.key(), 0)) abort_step(work, *step);
        return;
    }
    work.unit.lock_queue(whole_computer);
    if (!work.unit.get(ending_key(transaction.key()))) decide(work, transaction, false);
}

bool go_on_ending(UnitOfWork& work, TransactionKey transaction) {
    // Several processes may be helping.
    work.unit.lock_queue(whole_computer);
    const Ending ending = work.load<Ending>(ending_key(transaction)).value_or(Ending{});
    while (auto step = take_step(work, transaction, 0)) {
        if (ending.commits) {
            const auto share = std::ranges::lower_bound(ending.queues, step->queue, {}, &QueueShare::queue);
            if (share == ending.queues.end()) Decoder::damaged();
            commit_step(work, *step, *share);
        } else {
            abort_step(work, *step);
        }
        if (work.is_full()) return false;
    }
    for (const QueueShare& share : ending.queues) {
        if (work.find_queue(share.queue) != nullptr) std::erase(work.edit(share.queue).endings, transaction);
    }
    work.unit.erase(ending_key(transaction));
    cancel_timer(work, ending_timer(transaction));
    return true;
}

}  // namespace mqport::engine
