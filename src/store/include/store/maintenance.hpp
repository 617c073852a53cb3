// Backing up, restoring and checking a store that is a directory. Each throws engine::Error, naming the
// directory and the cause. No other thread may fork while one of them runs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

namespace mqport::store {

/// Told of bytes copied, and how many there are in all. It may throw, to give up.
using CopyProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// Copies a store as it is at one moment during the call, while others go on using it. `backup` is made if
/// need be, and must hold no store. It holds one, on disk, only if this succeeds.
void back_up(const std::filesystem::path& directory, const std::filesystem::path& backup,
             const CopyProgress& progress = {});

/// Makes `directory` hold the store in `backup`, which is only read. That may be a backup, or the files of a
/// store that has stopped or crashed. It refuses while programs use either, and if the backup is damaged.
///
/// `adjust` is given a checked copy of the backup before anything is replaced. It may open that and the old
/// store, and must close both. If anything fails or throws, the old store stays. After a crash there is the
/// old store or the new, or else one that refuses to open until this is run again.
void restore(const std::filesystem::path& directory, const std::filesystem::path& backup,
             const std::function<void(const std::filesystem::path& copy)>& adjust = {},
             const CopyProgress& progress = {});

/// Describes what is damaged in the database's structure and in the log, if anything. Others may be using
/// the store. It throws if there is no store, or it cannot be read.
std::vector<std::string> check_structure(const std::filesystem::path& directory);

}  // namespace mqport::store
