#include "platform/files.hpp"

#include <pwd.h>
#include <sys/stat.h>

#include <array>

#include "descriptor.hpp"

namespace mqport::platform {
namespace {

/// A new name survives a power cut only once its directory has been flushed.
void flush_directory(const std::filesystem::path& directory) {
    // A directory that may be written but not read cannot be flushed; nor can any on some file systems.
    const Descriptor opened{open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (opened.get() >= 0 && fsync(opened.get()) != 0 && errno != EINVAL)
        throw_errno("cannot flush", directory);
}

}  // namespace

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

std::filesystem::path home_directory() {
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') return home;
    std::array<char, 16384> strings{};
    passwd account{};
    passwd* found = nullptr;
    getpwuid_r(geteuid(), &account, strings.data(), strings.size(), &found);
    return found != nullptr ? found->pw_dir : "";
}

}  // namespace mqport::platform
