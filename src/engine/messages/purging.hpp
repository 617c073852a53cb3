// Emptying a queue, for a purge or a deletion: [MS-MQDMPR] 3.1.7.1.4 and 3.1.7.1.7.
//
// It is a job, as chores.hpp describes, unless one batch finishes it. A message that a transaction holds is
// spared until that ends, and what arrives after the decision stays.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

void begin_purge(UnitOfWork& work, QueueId queue);
/// The caller has erased its names. Its record goes once it is empty and nobody holds it.
void begin_deletion(UnitOfWork& work, QueueId queue);
/// Discards a batch, and returns whether the job is over.
bool go_on_clearing(UnitOfWork& work, QueueId queue);
void finish_clearing(Engine& engine, QueueId queue) noexcept;

}  // namespace mqport::engine
