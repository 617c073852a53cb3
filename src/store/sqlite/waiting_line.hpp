// Waking one blocked receiver among all processes.
//
// Each queue has a word of shared memory that changes at every call. Receivers sleep on it, so the kernel
// keeps their order, and one that dies or is stopped leaves the line by itself. The word's low bit says that
// one may be asleep; while it is clear, a call costs no system call.
#pragma once

#include <filesystem>

#include "engine/store.hpp"
#include "platform/shared_file.hpp"
#include "sqlite/shared_state.hpp"

namespace mqport::store::sqlite {

class SharedWaitingLine final : public engine::WaitingLine {
public:
    /// It maps the file for itself, since a receiver may still be asleep when its store closes.
    explicit SharedWaitingLine(const std::filesystem::path& lock_file);

    std::uint32_t ticket(engine::QueueId queue) noexcept override;
    void sleep(engine::QueueId queue, std::uint32_t ticket, engine::Duration at_most) noexcept override;
    void call_next(engine::QueueId queue) noexcept override;
    void call_all(engine::QueueId queue) noexcept override;
    bool takes_turn_to_look(engine::TimePoint now) noexcept override;

private:
    SharedState::Counter& word_of(engine::QueueId queue) noexcept;

    platform::SharedFile file_;
    SharedState& shared_;
};

}  // namespace mqport::store::sqlite
