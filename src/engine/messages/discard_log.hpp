// The log of the latest discards is a ring in Table::discards, beside the counts and under their lock.
#pragma once

#include "engine/discard_log.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

inline Key logged_discard_key(std::uint64_t ordinal) {
    return {Table::discards, 1, ordinal % discards_logged};
}
/// How many have ever been logged.
inline Key discard_total_key() { return {Table::discards, 2}; }

void fields(auto& io, LoggedDiscard& d) { io(d.time, d.format_name, d.cause, d.id, d.label); }

/// `stored` may be null.
void log_discard(UnitOfWork& work, TextView name, MessageClass cause, const StoredMessage* stored);

}  // namespace mqport::engine
