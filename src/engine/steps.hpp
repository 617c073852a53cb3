// What an open transaction has done: staged sends and claimed messages.
#pragma once

#include "engine/transaction.hpp"
#include "work.hpp"

namespace mqport::engine {

/// Runs a unit as part of the enlisted transaction, or by itself if there is none.
void run_enlisted(Engine& engine, const Enlistment& enlistment, const Forecast& forecast,
                  FunctionRef<void(Work&, Transaction::Progress&)> body);

void stage_send(Work& work, const Transaction& transaction, Transaction::Progress& progress, QueueId queue,
                Stored stored);
/// Hides the message until the transaction ends.
void claim_message(Work& work, const Transaction& transaction, Transaction::Progress& progress, QueueId queue,
                   Claim claim);

void save_steps(Work& work, std::uint32_t transaction, const Transaction::UnsavedSteps& steps);

[[noreturn]] void fail_rolled_back();
/// Throws unless all of the transaction's `expected` steps are `unsaved` or still in the store.
void commit_steps(Work& work, std::uint32_t transaction, std::uint32_t expected,
                  const Transaction::UnsavedSteps& unsaved);
void abort_steps(Work& work, std::uint32_t transaction);
void abort_all_steps(Work& work, OwnerId owner);

/// Puts a message that has left one queue into that queue's subqueue, parent or sibling.
void complete_move(Work& work, QueueId target, Stored stored);

}  // namespace mqport::engine
