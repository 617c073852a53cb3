#pragma once

#include <filesystem>
#include <memory>

#include "engine/store.hpp"

namespace mqport::store {

/// A connection to the store in `directory`, which is made if need be. Its log is moved into the database
/// whenever it reaches `pages_per_checkpoint`.
std::unique_ptr<engine::Store> open_sqlite_store(const std::filesystem::path& directory,
                                                 int pages_per_checkpoint = 1000);

/// Whether `directory` holds no store, and this process may write there.
bool would_create_sqlite_store(const std::filesystem::path& directory);

}  // namespace mqport::store
