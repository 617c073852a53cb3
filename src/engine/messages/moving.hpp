// Moving a message between a queue and its subqueues: [MS-MQRR] 3.1.4.10. It keeps its lookup id, which the
// queue and all its subqueues draw from one counter, and so keeps its place.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// The message has already left the queue that it was in.
void complete_move(UnitOfWork& work, QueueId target, StoredMessage stored);

}  // namespace mqport::engine
