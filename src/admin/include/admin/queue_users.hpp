// Who is using a queue.
#pragma once

#include "admin/admin.hpp"
#include "engine/queue_users.hpp"

namespace mqport::admin {

/// Every living process but this one.
MQPORT_API std::vector<engine::QueueUser> queue_users(IMSMQQueue4& open_queue);

}  // namespace mqport::admin
