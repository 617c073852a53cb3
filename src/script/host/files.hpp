// What FileSystemObject, File and Folder do to the disk. Every path is a full one.
#pragma once

#include "host/host.hpp"
#include "host/paths.hpp"

namespace mqport::script {

/// Its arguments, from `first` on, are Overwrite and Unicode.
Value create_text_file(const Host& host, const fs::path& path, Args arguments, std::size_t first);
/// `mode` and `format` say where the IOMode and the Format are among the arguments.
Value open_text_file(const Host& host, const fs::path& path, bool may_create, Args arguments,
                     std::size_t mode, std::size_t format);

fs::path create_folder(const fs::path& path);
/// A file appears whole or not at all. A folder is merged into one that exists.
void copy_entry(const fs::path& from, const fs::path& to, bool may_overwrite);
/// Never overwrites. `spelling` is the last part of `to` as the script wrote it. Returns the new path.
fs::path move_entry(const fs::path& from, fs::path to, const fs::path& spelling);
/// Removes a link, not what it leads to. Unless forced, deletes nothing if something in it is read-only.
void delete_entry(const Host& host, const fs::path& path, bool is_forced);

/// Such as rad1A2B3C4D.tmp.
std::string temporary_name();
fs::path temporary_folder(const Host& host);

/// A File or a Folder, which must exist.
Value make_entry(const Host& host, PathKind kind, const fs::path& path);

/// Where the Destination, argument `i`, puts `source`: inside it, if it ends with a slash or `is_folder`.
fs::path destination_of(const Host& host, const fs::path& source, Args arguments, std::size_t i,
                        bool is_folder = false);

}  // namespace mqport::script
