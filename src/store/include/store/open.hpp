#pragma once

#include <filesystem>
#include <memory>

#include "engine/store.hpp"

namespace mqport::store {

/// `location` is as in MQPORT_STORE. Throws engine::Error, naming it and the cause.
std::unique_ptr<engine::Store> open(const std::string& location);

/// Whether open() would make a lasting store where there is none. It makes nothing itself.
bool would_create(const std::string& location);

/// Whether `location` is a directory where SQLite's log is unsafe.
bool is_on_network_file_system(const std::string& location);

/// Empty for a store of another kind.
std::optional<std::filesystem::path> directory_of(const std::string& location);

/// The size of its files, or of its tables and their indexes on a server. Empty for a store in memory.
std::optional<std::uint64_t> size_in_bytes(const std::string& location);

/// A store as PostgreSQL's own tools name it.
struct PostgresNames {
    /// It has no password, and is safe in a shell between single quotes.
    std::string url;
    std::string schema;
};
/// Empty for a store of another kind. It does not connect.
std::optional<PostgresNames> postgres_names_of(const std::string& location);

/// MQPORT_STORE, or its default.
std::string default_location();

}  // namespace mqport::store
