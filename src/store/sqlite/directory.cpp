#include "sqlite/directory.hpp"

#include "platform/files.hpp"
#include "sqlite/format.hpp"

namespace mqport::store::sqlite {

namespace fs = std::filesystem;

bool has_content(const fs::path& file) {
    std::error_code missing;
    return fs::file_size(file, missing) > 0 && !missing;
}

bool holds_store(const fs::path& directory) {
    return has_content(directory / log_name) || has_content(directory / wal_name) ||
           has_content(directory / database_name);
}

fs::path provide_file(const fs::path& directory, const char* name) {
    fs::path file = directory / name;
    platform::make_file_like_directory(file);
    // SQLite would open it read-only, and fail at the first write without naming it.
    platform::require_writable(file);
    return file;
}

void require_database_if_any_store(const fs::path& directory) {
    // In the reverse of the order in which a new store's files are written, in case one is being made.
    const bool has_log = has_content(directory / log_name) || has_content(directory / wal_name);
    if (has_content(directory / database_name)) return;
    if (fs::exists(directory / replaced_name))
        throw Refusal{"a restore of it has not finished. If none is running, run mqport restore again"};
    // SQLite would delete its WAL.
    if (has_log) throw Damage{"store.db is missing or empty, but has a log"};
}

void prepare_directory(const fs::path& directory) {
    // SQLite's "Write-Ahead Logging", section 1: its users share memory, which other machines cannot.
    if (!holds_store(directory) && platform::is_on_network_file_system(directory)) {
        throw Refusal{
            "it would be on a network file system, where SQLite's log is unsafe. Name a directory on a local "
            "disk, or use PostgreSQL to share a store between machines"};
    }
    platform::make_private_directories(directory);
    require_database_if_any_store(directory);
    for (const char* name : {database_name, wal_name, log_name}) {
        if (has_content(directory / name)) platform::require_writable(directory / name);
    }
    if (has_content(directory / database_name) && !fs::exists(directory / lock_name))
        inspect_header(directory / database_name);
    platform::make_file_like_directory(directory / lock_name);
}

}  // namespace mqport::store::sqlite
