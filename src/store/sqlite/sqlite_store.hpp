#pragma once

#include <filesystem>
#include <memory>

#include "engine/store.hpp"

namespace mqport::store {

/// A connection to the store in `directory`, which is made if need be.
std::unique_ptr<engine::Store> open_sqlite_store(const std::filesystem::path& directory);

}  // namespace mqport::store
