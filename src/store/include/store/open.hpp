#pragma once

#include <memory>

#include "engine/store.hpp"

namespace mqport::store {

inline constexpr std::string_view memory_location = ":memory:";

/// `location` is as in MQPORT_STORE. Throws engine::Error, naming it and the cause.
std::unique_ptr<engine::Store> open(const std::string& location);

/// MQPORT_STORE, or its default.
std::string default_location();

}  // namespace mqport::store
