/* The system's sys/stat.h, and _stat. */
#pragma once
#pragma GCC system_header
#include_next <sys/stat.h>

#if defined(MQPORT_WIN32) && !defined(_stat)
#include <mqport/crt_file.h>

#define _S_IFMT __S_IFMT
#define _S_IFDIR __S_IFDIR
#define _S_IFCHR __S_IFCHR
#define _S_IFIFO __S_IFIFO
#define _S_IFREG __S_IFREG
#define _S_IREAD S_IRUSR
#define _S_IWRITE S_IWUSR
#define _S_IEXEC S_IXUSR

struct _stat {
    unsigned long long st_dev, st_ino, st_rdev;
    unsigned st_mode, st_nlink, st_uid, st_gid;
    long long st_size;
/* The system's names for the times may be macros, such as st_mtim.tv_sec. */
#ifdef st_mtime
    struct timespec st_atim, st_mtim, st_ctim;
#else
    __time_t st_atime, st_mtime, st_ctime;
#endif
};

/* Converts what stat or fstat gave. */
static inline int mqport_give_status(int result, const struct stat* from, struct _stat* to) {
    if (result != 0) return result;
    to->st_dev = from->st_dev;
    to->st_ino = from->st_ino;
    to->st_rdev = from->st_rdev;
    to->st_mode = from->st_mode;
    to->st_nlink = (unsigned)from->st_nlink;
    to->st_uid = from->st_uid;
    to->st_gid = from->st_gid;
    to->st_size = from->st_size;
    to->st_atime = from->st_atime;
    to->st_mtime = from->st_mtime;
    to->st_ctime = from->st_ctime;
    return 0;
}
static inline int mqport_path_status(int wide, const void* path, struct _stat* to) {
    mqport_path_buffer native;
    struct stat status;
    return mqport_give_status(stat(mqport_native_path(native, wide, path), &status), &status, to);
}
static inline int _stat(const char* path, struct _stat* to) { return mqport_path_status(0, path, to); }
static inline int _wstat(const wchar_t* path, struct _stat* to) { return mqport_path_status(1, path, to); }
static inline int _fstat(int file, struct _stat* to) {
    struct stat status;
    return mqport_give_status(fstat(file, &status), &status, to);
}

#define __stat64 _stat
#define _stat64 _stat
#define _stati64 _stat
#define _wstat64 _wstat
#define _wstati64 _wstat
#define _fstat64 _fstat
#define _fstati64 _fstat
#endif
