// How many messages were discarded, for each queue and cause.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Stands for the names that are unknown, or too many.
inline constexpr TextView other_names = u"(other names)";

void count_discard(UnitOfWork& work, const QueueRecord& queue, MessageClass cause);
/// For a name that another computer may have chosen. Only so many of those are told apart.
void count_discard_by_name(UnitOfWork& work, TextView name, MessageClass cause);

}  // namespace mqport::engine
