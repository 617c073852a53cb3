// The tables of the properties that describe a computer or an active queue.
#pragma once

#include "owned_value.hpp"

namespace mqport::capi {

/// One snapshot, so that the exactly-once figures of a call agree with each other.
struct ActiveQueue : engine::QueueStatus {
    ActiveQueue(engine::Engine& computer, engine::TextView name);

    engine::SendInfo sent;
    std::vector<engine::ReceiveInfo> received;
};

using ComputerProperty = Readable<engine::Engine>;
using ActiveQueueProperty = Readable<const ActiveQueue>;

/// PROPID_QM_
std::span<const ComputerProperty> machine_properties() noexcept;
/// PROPID_PC_
std::span<const ComputerProperty> private_computer_properties() noexcept;
/// PROPID_MGMT_MSMQ_
std::span<const ComputerProperty> managed_computer_properties() noexcept;
/// PROPID_MGMT_QUEUE_
std::span<const ActiveQueueProperty> managed_queue_properties() noexcept;

}  // namespace mqport::capi
