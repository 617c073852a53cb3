// The table of PROPID_Q_ properties.
#pragma once

#include "engine/query.hpp"
#include "owned_value.hpp"

namespace mqport::capi {

struct QueueProperty : Readable<const engine::QueueDescription> {
    /// Set if a query can compare and sort by it.
    std::optional<engine::QueueProperty> key = {};
    /// Null for a property that cannot be changed.
    void (*put)(engine::QueueChanges&, const Input&) = nullptr;
};

std::span<const QueueProperty> queue_properties() noexcept;

}  // namespace mqport::capi
