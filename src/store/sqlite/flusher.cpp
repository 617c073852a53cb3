#include "sqlite/flusher.hpp"

#include "sqlite/at_scope_exit.hpp"
#include "sqlite/errors.hpp"

namespace mqport::store::sqlite {

void Flusher::wait(Ticket ticket, engine::FunctionRef<void()> recover) {
    try {
        for (;;) {
            // In this order, since a recovery that loses records gives their positions to others.
            const bool is_covered = state_.flushed >= ticket.position || state_.folded >= ticket.position;
            if (state_.failed_flushes != ticket.failed_flushes) throw Doubt{"a flush of its log failed"};
            if (is_covered) return;
            if (state_.needs_recovery) {
                recover();
            } else if (lock_.try_lock()) {
                flush_for_all();
            } else {
                lock_.await_release();
            }
        }
    } catch (const std::exception& error) {
        throw Doubt{error.what()};
    }
}

void Flusher::flush_for_all() {
    const AtScopeExit end_turn{[this] { lock_.unlock_and_wake_all(); }};
    const Position end = state_.end;
    if (state_.needs_recovery || state_.flushed >= end) return;
    flush();
    state_.flushed = end;
}

void Flusher::flush() {
    try {
        log_.flush();
    } catch (...) {
        // In this order, so that no unit takes a ticket under the new count before recovery.
        state_.needs_recovery = true;
        ++state_.failed_flushes;
        throw;
    }
}

}  // namespace mqport::store::sqlite
