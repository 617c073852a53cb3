#pragma once

#include <memory>

#include "engine/store.hpp"

namespace mqport::store {

/// A store with one connection, which ends with it.
std::unique_ptr<engine::Store> make_memory_store();

}  // namespace mqport::store
