// Preloaded into the command, it reports any folder called "nfs", and all within it, as being on NFS.
#include <linux/magic.h>
#include <sys/vfs.h>

#include <climits>
#include <cstdlib>
#include <cstring>

extern "C" int statfs(const char* path, struct statfs* system) noexcept {
    char resolved[PATH_MAX];
    if (realpath(path, resolved) == nullptr) return -1;
    *system = {};
    const char* folder = std::strstr(resolved, "/nfs");
    const bool is_remote = folder != nullptr && (folder[4] == '\0' || folder[4] == '/');
    system->f_type = is_remote ? NFS_SUPER_MAGIC : EXT4_SUPER_MAGIC;
    return 0;
}
