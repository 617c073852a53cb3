#include "platform/files.hpp"

#include <pwd.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "descriptor.hpp"

namespace mqport::platform {
namespace {

/// The path itself, or else the closest of its parents that is not missing.
std::filesystem::path existing_part(const std::filesystem::path& path) {
    std::error_code unknown;
    std::filesystem::path part = std::filesystem::absolute(path, unknown);
    while (part.has_relative_path() &&
           std::filesystem::symlink_status(part, unknown).type() == std::filesystem::file_type::not_found)
        part = part.parent_path();
    return part;
}

}  // namespace

void flush_directory(const std::filesystem::path& directory) {
    // A directory that may be written but not read cannot be flushed; nor can any on some file systems.
    const Descriptor opened{open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (opened.get() >= 0 && fsync(opened.get()) != 0 && errno != EINVAL)
        throw_errno("cannot flush", directory);
}

void make_private_directories(const std::filesystem::path& directory) {
    std::filesystem::path made;
    for (const std::filesystem::path& part : directory) {
        made /= part;
        std::error_code unknown;
        if (std::filesystem::is_directory(made, unknown)) continue;
        if (mkdir(made.c_str(), S_IRWXU) == 0) {
            flush_directory(made.parent_path());
        } else if (const int code = errno; !std::filesystem::is_directory(made, unknown)) {
            throw_errno("cannot make the directory", made, code == EEXIST ? ENOTDIR : code);
        }
    }
}

void make_file_like_directory(const std::filesystem::path& file) {
    struct stat directory {};
    if (stat(file.parent_path().c_str(), &directory) != 0) throw_errno("cannot examine", file.parent_path());
    const Descriptor made{open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (made.get() < 0) {
        if (errno == EEXIST) return;
        throw_errno("cannot create", file);
    }
    // What root makes in a user's directory must not lock that user out.
    const uid_t owner = geteuid() == 0 ? directory.st_uid : static_cast<uid_t>(-1);
    const bool has_group = fchown(made.get(), owner, directory.st_gid) == 0;
    const bool is_shared = has_group && (directory.st_mode & (S_IWGRP | S_IWOTH)) == S_IWGRP;
    if (fchmod(made.get(), is_shared ? 0660 : 0600) != 0) throw_errno("cannot set the permissions of", file);
    flush_directory(file.parent_path());
}

void require_writable(const std::filesystem::path& path) {
    if (faccessat(AT_FDCWD, path.c_str(), R_OK | W_OK, AT_EACCESS) != 0) throw_errno("cannot write to", path);
}

bool may_write_in(const std::filesystem::path& directory) {
    // The dot makes it fail for anything but a directory.
    return faccessat(AT_FDCWD, (existing_part(directory) / ".").c_str(), W_OK | X_OK, AT_EACCESS) == 0;
}

bool is_on_network_file_system(const std::filesystem::path& directory) {
    // Older kernels' headers lack some of these. FUSE and 9P are left out, as they often serve a local disk.
    constexpr std::array<std::uint32_t, 12> network_types{
        0x6969,                              // NFS
        0x517B,     0xFF534D42, 0xFE534D42,  // SMB, CIFS, SMB2
        0x5346414F, 0x6B414653,              // AFS, in two implementations
        0x00C36400,                          // Ceph
        0x73757245,                          // Coda
        0x564C,                              // NCP
        0x7461636F,                          // OCFS2
        0x01161970,                          // GFS2
        0x0BD00BD0,                          // Lustre
    };
    struct statfs system {};
    return statfs(existing_part(directory).c_str(), &system) == 0 &&
           std::ranges::count(network_types, static_cast<std::uint32_t>(system.f_type)) != 0;
}

std::filesystem::path home_directory() {
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') return home;
    std::array<char, 16384> strings{};
    passwd account{};
    passwd* found = nullptr;
    getpwuid_r(geteuid(), &account, strings.data(), strings.size(), &found);
    return found != nullptr ? found->pw_dir : "";
}

}  // namespace mqport::platform
