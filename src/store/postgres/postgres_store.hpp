#pragma once

#include <memory>

#include "store/open.hpp"

namespace mqport::store {

/// A connection to the store at a postgresql:// URL, whose schema is made if need be.
std::unique_ptr<engine::Store> open_postgres_store(std::string_view url);

/// Whether the server has no such store, and would let this user make one.
bool would_create_postgres_store(std::string_view url);

std::uint64_t size_of_postgres_store(std::string_view url);

PostgresNames names_for_postgres_tools(std::string_view url);

}  // namespace mqport::store
