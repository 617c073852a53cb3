// How many messages were discarded, for each queue and cause.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Stands for the names that are unknown, or too many.
inline constexpr TextView other_names = u"(other names)";

// Both also log the discard, with the id and label of `stored` if it is given.
void count_discard(UnitOfWork& work, const QueueRecord& queue, MessageClass cause,
                   const StoredMessage* stored = nullptr);
/// For a name that another computer may have chosen. Only so many of those are told apart.
void count_discard_by_name(UnitOfWork& work, TextView name, MessageClass cause,
                           const StoredMessage* stored = nullptr);

}  // namespace mqport::engine
