// Committing and aborting.
//
// A small transaction ends in one unit. A large one is a job, as chores.hpp describes: the unit that stores
// its Ending is its commit or abort, and its steps are then carried out in order. Steps with no Ending whose
// owner has died are undone.
#pragma once

#include "transactions/open_transaction.hpp"

namespace mqport::engine {

bool is_small(const OpenTransaction& transaction);
/// Throws, having changed nothing, if the transaction was rolled back, or strict mode refuses a message.
void commit_transaction(UnitOfWork& work, const OpenTransaction& transaction);
/// Does nothing if the transaction has ended already.
void abort_transaction(UnitOfWork& work, const OpenTransaction& transaction);
/// Carries out a batch of the steps of a transaction that has been decided, or whose owner has died. Returns
/// whether that was the last.
bool go_on_ending(UnitOfWork& work, TransactionKey transaction);

}  // namespace mqport::engine
