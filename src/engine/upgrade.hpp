// Bringing the records of format version 1 up to date, in batches, when a store is first opened. Messages are
// not rewritten: storage/version_1_message.cpp reads them as they are.
#pragma once

#include "storage/timers.hpp"

namespace mqport::engine {

void upgrade(Engine& engine);
/// For a Timer::Kind::one_expiry, which the caller then cancels.
void move_expiry_to_its_queue(UnitOfWork& work, const Timer& timer);

}  // namespace mqport::engine
