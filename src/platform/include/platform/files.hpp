// Making files with the right permissions, durably. Failures throw std::system_error.
#pragma once

#include <filesystem>

namespace mqport::platform {

/// A new name survives a power cut only once its directory has been flushed.
void flush_directory(const std::filesystem::path& directory);

/// Makes the directory, and any missing parents, for their owner alone.
void make_private_directories(const std::filesystem::path& directory);

/// Makes an empty file unless there is one. Its owner may use it, and so may its directory's group if that
/// group, but not everyone, may write to the directory.
void make_file_like_directory(const std::filesystem::path& file);

/// Throws unless this process may write to the file or directory.
void require_writable(const std::filesystem::path& path);

/// Whether this process may write in the directory, or may make it.
bool may_write_in(const std::filesystem::path& directory);

/// Whether the directory is, or would be made, on a file system that machines share.
bool is_on_network_file_system(const std::filesystem::path& directory);

/// $HOME, or else the account's home directory; empty if there is neither.
std::filesystem::path home_directory();

}  // namespace mqport::platform
