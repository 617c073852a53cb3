// Every queue at one moment.
#pragma once

#include "engine/catalog.hpp"
#include "engine/management.hpp"

namespace mqport::engine {

struct SurveyedQueue {
    QueueStatus status;
    /// For a private or public queue.
    std::optional<QueueProperties> properties;
};

/// The queues of all_queue_statuses, with their properties.
std::vector<SurveyedQueue> survey_queues(Engine& engine);

}  // namespace mqport::engine
