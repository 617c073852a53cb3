// What goes wrong inside this store. Each is thrown with its cause alone, and becomes an engine::Error that
// names the directory and the remedy on the way out.
#pragma once

#include <filesystem>
#include <stdexcept>

namespace mqport::store::sqlite {

class SqliteError : public std::runtime_error {
public:
    SqliteError(int extended_code, const std::string& cause)
        : std::runtime_error{cause}, code{extended_code} {}
    int code;
};

/// The store is in order, but not one that this library may use. The text includes the remedy.
class Refusal : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What is on the disk is not what was put there.
class Damage : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A unit was committed, and may or may not survive.
class Doubt : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

bool is_lack_of_room(const std::exception& error) noexcept;
bool is_damage(const std::exception& error) noexcept;
/// Whether SQLite may now believe something of the disk that is not so.
bool is_failed_flush(const SqliteError& error) noexcept;

/// Call it in a catch block. Exceptions of other kinds pass through.
[[noreturn]] void rethrow_about(const std::filesystem::path& directory);

}  // namespace mqport::store::sqlite
