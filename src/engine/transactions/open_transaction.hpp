// What a transaction has done so far: a numbered list of steps.
//
// A step either stages a send, or claims a message, which hides it from readers. Steps are saved in the store
// under their owner, so that another process can undo them, and each keeps its queue's id from being reused.
// Further sends to a queue that has a saved step wait in memory, up to 1 MB, since nobody else needs them.
#pragma once

#include "engine/transaction.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

struct Tally {
    OwnerId owner = 0;
    std::uint32_t steps = 0;
    std::uint32_t sends = 0;
    std::uint64_t staged_bytes = 0;
    std::uint64_t claimed_bytes = 0;
    std::uint64_t unsaved_bytes = 0;
    /// The number of the step that was saved last, and what it concerned.
    std::uint32_t last_saved = 0;
    StepHead last_head;
    /// The first message's deadlines, which all the others share.
    TimePoint reach_by;
    TimePoint receive_by;
};

struct UnsavedStep {
    std::uint32_t number = 0;
    QueueId queue = 0;
    StoredMessage staged;
};

struct OpenTransaction {
    std::uint32_t ordinal = 0;
    Tally tally = {};
    std::map<QueueId, QueueShare> queues = {};
    std::list<UnsavedStep> unsaved = {};

    [[nodiscard]] TransactionKey key() const { return {tally.owner, ordinal}; }
};

/// What one unit adds to a transaction. It joins the rest only once the unit has committed.
struct Extension {
    /// Throws if the transaction has been rolled back.
    Extension(UnitOfWork& work, const OpenTransaction& so_far);
    /// It allocates nothing, so it cannot fail.
    void add_to(OpenTransaction& transaction) && noexcept;

    const OpenTransaction& before;
    /// Its tally is the whole transaction's.
    OpenTransaction added;
    bool has_saved_all = false;
};

/// Runs a unit as part of the enlisted transaction. With none, `body` is given null.
void run_enlisted(Engine& engine, const Enlistment& enlistment, const Intent& intent, Preparation prepare,
                  FunctionRef<void(UnitOfWork&, Extension*)> body);

void stage_send(UnitOfWork& work, Extension& transaction, QueueId queue, StoredMessage stored);
void claim_message(UnitOfWork& work, Extension& transaction, QueueId queue, Claim claim);
void save_unsaved_steps(UnitOfWork& work, const OpenTransaction& transaction);
/// A store that fails forgets its latest units, so if the last step saved is there, all are.
void require_steps_intact(UnitOfWork& work, const OpenTransaction& transaction);
[[noreturn]] void fail_rolled_back();

}  // namespace mqport::engine
