#pragma once

#include <memory>

#include "engine/store.hpp"

namespace mqport::store {

/// A store with one connection, which ends with it.
std::unique_ptr<engine::Store> make_memory_store();
/// What a backup of a store from make_memory_store would hold.
std::unique_ptr<engine::Store> copy_memory_store(engine::Store& original);

}  // namespace mqport::store
