#include "transactions/open_transaction.hpp"

#include "messages/queue_order.hpp"
#include "storage/fail.hpp"
#include "storage/shared_names.hpp"

namespace mqport::engine {
namespace {

constexpr std::size_t max_unsaved_bytes = std::size_t{1} << 20;

void save_step(UnitOfWork& work, std::uint32_t transaction, std::uint32_t number, const Step& step) {
    if (step.staged) {
        ++work.holder(step.head.queue, work.owner).staged;
        count_references(work, *step.staged, +1);
    }
    work.save(step_key(work.owner, transaction, number), step);
}

void add_saved_step(UnitOfWork& work, OpenTransaction& added, const Step& step) {
    added.tally.last_head = step.head;
    added.tally.last_saved = added.tally.steps++;
    save_step(work, added.ordinal, added.tally.last_saved, step);
}

QueueShare& share_in(OpenTransaction& transaction, QueueId queue) {
    return transaction.queues.try_emplace(queue, QueueShare{queue}).first->second;
}

}  // namespace

Extension::Extension(UnitOfWork& work, const OpenTransaction& so_far)
    : before{so_far}, added{so_far.ordinal, so_far.tally} {
    if (before.tally.steps > 0 && before.tally.owner != work.owner) fail_rolled_back();
    added.tally.owner = work.owner;
    if (before.tally.unsaved_bytes <= max_unsaved_bytes) return;
    require_steps_intact(work, before);
    save_unsaved_steps(work, before);
    added.tally.last_saved = before.unsaved.back().number;
    added.tally.unsaved_bytes = 0;
    has_saved_all = true;
}

void Extension::add_to(OpenTransaction& transaction) && noexcept {
    transaction.tally = added.tally;
    if (has_saved_all) transaction.unsaved.clear();
    transaction.unsaved.splice(transaction.unsaved.end(), added.unsaved);
    // This leaves behind the queues that both have.
    transaction.queues.merge(added.queues);
    for (const auto& [queue, more] : added.queues) {
        QueueShare& share = transaction.queues.find(queue)->second;
        share.first_send = std::min(share.first_send, more.first_send);
        share.last_send = std::max(share.last_send, more.last_send);
        share.staged_bytes += more.staged_bytes;
        share.claimed_bytes += more.claimed_bytes;
    }
}

void run_enlisted(Engine& engine, const Enlistment& enlistment, const Intent& intent, Preparation prepare,
                  FunctionRef<void(UnitOfWork&, Extension*)> body) {
    if (enlistment.transaction) return enlistment.transaction->extend(engine, intent, prepare, body);
    engine.run([&](UnitOfWork& work) { body(work, nullptr); }, intent, prepare);
}

void stage_send(UnitOfWork& work, Extension& transaction, QueueId queue, StoredMessage stored) {
    Tally& tally = transaction.added.tally;
    QueueShare& share = share_in(transaction.added, queue);
    share.first_send = share.last_send = tally.steps;
    share.staged_bytes = stored.header.size;
    ++tally.sends;
    tally.staged_bytes += stored.header.size;
    // A shared name lasts only while a stored record refers to it.
    if (transaction.before.queues.contains(queue) && !stored.header.has_shared_names) {
        tally.unsaved_bytes += stored.header.size;
        transaction.added.unsaved.push_back({tally.steps++, queue, std::move(stored)});
        return;
    }
    require_steps_intact(work, transaction.before);
    add_saved_step(work, transaction.added, {{queue}, std::move(stored)});
}

void claim_message(UnitOfWork& work, Extension& transaction, QueueId queue, Claim claim) {
    require_steps_intact(work, transaction.before);
    const std::uint64_t position = claim.stored.lookup_id;
    hide(work, queue, claim.stored);
    ++work.holder(queue, work.owner).claims;
    share_in(transaction.added, queue).claimed_bytes = claim.stored.header.size;
    transaction.added.tally.claimed_bytes += claim.stored.header.size;
    if (claim.move_to != 0) {
        ++work.holder(claim.move_to, work.owner).staged;
        share_in(transaction.added, claim.move_to);
    }
    claim.purges = work.queue(queue).purges;
    work.save(claim_key(queue, position), claim);
    count_references(work, claim.stored, +1);
    add_saved_step(work, transaction.added, {{queue, position}});
}

void save_unsaved_steps(UnitOfWork& work, const OpenTransaction& transaction) {
    for (const UnsavedStep& step : transaction.unsaved)
        save_step(work, transaction.ordinal, step.number, {{step.queue}, step.staged});
}

void require_steps_intact(UnitOfWork& work, const OpenTransaction& transaction) {
    const Tally& tally = transaction.tally;
    if (tally.steps > 0 && !work.unit.get(step_key(work.owner, transaction.ordinal, tally.last_saved)))
        fail_rolled_back();
}

void fail_rolled_back() {
    fail(Errc::transaction_sequence,
         "The transaction was rolled back when the store failed or lost this process. Begin a new one.");
}

}  // namespace mqport::engine
