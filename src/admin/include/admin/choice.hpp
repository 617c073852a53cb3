// Finding and claiming chosen messages.
#pragma once

#include "admin/admin.hpp"
#include "engine/choice.hpp"

namespace mqport::admin {

/// One message, as a choice sees it.
struct Sighting {
    std::uint64_t lookup_id = 0;
    /// By the store's clock.
    engine::Duration age{};
    /// If it is chosen.
    std::optional<Message> message = {};
    /// It will be chosen once it is old enough.
    bool is_too_young = false;
};

/// Looks at the one message after a lookup id, or goes straight to the choice's own lookup id. So a search
/// stalls nobody, and its caller can stop at any point. Empty at the end of the queue.
MQPORT_API std::optional<Sighting> look_after(IMSMQQueue4& queue, std::uint64_t lookup_id,
                                              const engine::Choice& choice);

/// Hides one message from everyone else. Unless it is removed, it comes back, also if the process dies.
class MQPORT_API ClaimedMessage {
public:
    ClaimedMessage(IMSMQQueue4& queue, std::uint64_t lookup_id);

    /// Empty if another reader came first.
    [[nodiscard]] const std::optional<Message>& message() const noexcept { return message_; }
    void remove();

private:
    std::shared_ptr<engine::Transaction> transaction_;
    std::optional<Message> message_;
};

/// As SourceMachineGuid gives it.
MQPORT_API Text source_computer(const Message& message);

}  // namespace mqport::admin
