#include "steps.hpp"

#include "contents.hpp"
#include "delivery.hpp"
#include "fail.hpp"

namespace mqport::engine {
namespace {

void add_step(Work& work, const Transaction& transaction, Transaction::Progress& progress, const Step& step) {
    progress.owner = work.engine.owner();
    progress.last_queue = step.head.queue;
    progress.last_position = step.head.position;
    work.save(step_key(work.engine.owner(), ordinal_of(transaction.id()), progress.steps++), step);
}

Claim end_claim(Work& work, OwnerId owner, const StepHead& head) {
    reduce(work.holder(head.queue, owner).claims);
    const Key key = claim_key(head.queue, head.position);
    auto claim = work.require<Claim>(key);
    work.unit.erase(key);
    claim.stored.message.lookup_id = head.position;
    if (claim.move_to != 0) reduce(work.holder(claim.move_to, owner).staged);
    return claim;
}

void commit_claim(Work& work, const StepHead& head) {
    Claim claim = end_claim(work, work.engine.owner(), head);
    uncount(work, head.queue, 1, claim.stored.size);
    if (claim.move_to != 0) {
        complete_move(work, claim.move_to, std::move(claim.stored));
    } else if (claim.rejected) {
        discard(work, head.queue, claim.stored, MessageClass::receive_rejected);
    } else {
        complete_receive(work, head.queue, claim.stored);
    }
}

void abort_step(Work& work, const Entry& entry) {
    const OwnerId owner = entry.key.group;
    const auto head = decode<StepHead>(entry.value);
    work.unit.erase(entry.key);
    if (head.position == 0) return reduce(work.holder(head.queue, owner).staged);

    Claim claim = end_claim(work, owner, head);
    const QueueRecord& queue = work.queue(head.queue);
    if (queue.deleted || queue.purges != claim.purges) {
        // [MS-MQDMPR] 3.1.4.5: it was spared only for as long as it was held.
        uncount(work, head.queue, 1, claim.stored.size);
        discard(work, head.queue, claim.stored,
                queue.deleted ? MessageClass::queue_deleted : MessageClass::queue_purged);
    } else {
        ++claim.stored.message.abort_count;
        show(work, head.queue, claim.stored);
    }
}

}  // namespace

void run_enlisted(Engine& engine, const Enlistment& enlistment, const Forecast& forecast,
                  FunctionRef<void(Work&, Transaction::Progress&)> body) {
    if (enlistment.transaction) return enlistment.transaction->extend(engine, forecast, body);
    const auto alone = [&](Work& work) {
        Transaction::Progress progress;
        body(work, progress);
    };
    engine.run(alone, forecast);
}

void stage_send(Work& work, const Transaction& transaction, Transaction::Progress& progress, QueueId queue,
                Stored stored) {
    ++progress.sends;
    progress.staged_bytes += size_of(stored.message);
    const Step step{{queue}, std::move(stored)};
    if (std::exchange(progress.pinned, queue) == queue) {
        progress.newly_unsaved.push_back({progress.steps++, encode(step)});
        progress.unsaved_bytes += progress.newly_unsaved.back().record.size();
        return;
    }
    ++work.holder(queue, work.engine.owner()).staged;
    add_step(work, transaction, progress, step);
}

void save_steps(Work& work, std::uint32_t transaction, const Transaction::UnsavedSteps& steps) {
    for (const auto& [number, record] : steps) {
        ++work.holder(decode<StepHead>(record).queue, work.engine.owner()).staged;
        work.unit.put(step_key(work.engine.owner(), transaction, number), record);
    }
}

void claim_message(Work& work, const Transaction& transaction, Transaction::Progress& progress, QueueId queue,
                   Claim claim) {
    const std::uint64_t position = claim.stored.message.lookup_id;
    hide(work, queue, claim.stored);
    ++work.holder(queue, work.engine.owner()).claims;
    if (claim.move_to != 0) ++work.holder(claim.move_to, work.engine.owner()).staged;
    claim.purges = work.queue(queue).purges;
    work.save(claim_key(queue, position), claim);
    add_step(work, transaction, progress, Step{{queue, position}});
}

void fail_rolled_back() {
    fail(Errc::transaction_sequence,
         "The transaction was rolled back when the store failed or lost this process. Begin a new one.");
}

void commit_steps(Work& work, std::uint32_t transaction, std::uint32_t expected,
                  const Transaction::UnsavedSteps& unsaved) {
    const auto for_each_step = [&](FunctionRef<void(std::uint32_t, std::string_view, bool)> visit) {
        auto next_unsaved = unsaved.begin();
        for (std::uint32_t number = 0; number < expected; ++number) {
            if (next_unsaved != unsaved.end() && next_unsaved->number == number) {
                visit(number, next_unsaved++->record, false);
                continue;
            }
            const auto saved = work.unit.first_from(step_key(work.engine.owner(), transaction, number));
            if (!saved || saved->key != step_key(work.engine.owner(), transaction, number))
                fail_rolled_back();
            visit(number, saved->value, true);
        }
    };

    // A receiver sees only its own queue, so each queue gets its own first and last message.
    std::map<QueueId, std::pair<std::uint32_t, std::uint32_t>> boundaries;
    for_each_step([&](std::uint32_t number, std::string_view record, bool /*is_saved*/) {
        const auto head = decode<StepHead>(record);
        if (head.position == 0) boundaries.try_emplace(head.queue, number, 0).first->second.second = number;
    });

    for_each_step([&](std::uint32_t number, std::string_view record, bool is_saved) {
        auto step = decode<Step>(record);
        if (is_saved) work.unit.erase(step_key(work.engine.owner(), transaction, number));
        if (!step.staged) return commit_claim(work, step.head);
        const QueueId queue = step.head.queue;
        if (is_saved) reduce(work.holder(queue, work.engine.owner()).staged);
        Message& message = step.staged->message;
        message.first_in_transaction = message.transactional && number == boundaries[queue].first;
        message.last_in_transaction = message.transactional && number == boundaries[queue].second;
        require_acceptable(work, work.queue(queue), message);
        deliver(work, queue, *step.staged);
    });
    if (expected > 0) work.unit.make_durable();
}

void abort_steps(Work& work, std::uint32_t transaction) {
    work.scan(step_key(work.engine.owner(), transaction, 0), [&](const Entry& entry) {
        if (entry.key.number >> 32 != transaction) return false;
        abort_step(work, entry);
        return true;
    });
}

void abort_all_steps(Work& work, OwnerId owner) {
    work.scan({Table::steps, owner}, [&](const Entry& entry) {
        abort_step(work, entry);
        return true;
    });
}

void complete_move(Work& work, QueueId target, Stored stored) {
    if (work.queue(target).deleted) return discard(work, target, stored, MessageClass::queue_deleted);
    stored.message.abort_count = 0;
    ++stored.message.move_count;
    stored.message.last_move_time = work.now;
    // It keeps its lookup id, which the queue and all its subqueues draw from one counter.
    requeue(work, target, stored);
}

}  // namespace mqport::engine
