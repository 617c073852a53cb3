/* File descriptors, and finding files. */
#pragma once

#include <fcntl.h>
#include <mqport/crt_file.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define _A_NORMAL 0x00
#define _A_RDONLY 0x01
#define _A_HIDDEN 0x02
#define _A_SYSTEM 0x04
#define _A_SUBDIR 0x10
#define _A_ARCH 0x20

typedef unsigned long _fsize_t;

MQPORT_BEGIN_C
/* `found` is a _finddata_t or a _wfinddata_t. */
MQPORT_API intptr_t mqport_find_first(int wide, const void* pattern, void* found) MQPORT_NOEXCEPT;
MQPORT_API int mqport_find_next(int wide, intptr_t search, void* found) MQPORT_NOEXCEPT;
MQPORT_API int mqport_find_close(intptr_t search) MQPORT_NOEXCEPT;
MQPORT_POSIX(int, ftruncate64, (int file, int64_t size));
MQPORT_END_C

/* Windows has one permission: whether a file may be written. */
MQPORT_INLINE int mqport_open_file(int wide, const void* path, int flags, int permissions) {
    mqport_path_buffer native;
    return open(mqport_native_path(native, wide, path), flags, permissions & S_IWUSR ? 0666 : 0444);
}
MQPORT_INLINE int mqport_set_writable(int wide, const void* path, int permissions) {
    mqport_path_buffer native;
    struct stat status;
    if (stat(mqport_native_path(native, wide, path), &status) != 0) return -1;
    return chmod(native, permissions & S_IWUSR ? status.st_mode | S_IWUSR : status.st_mode & ~0222U);
}

MQPORT_BEGIN_CPP
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
/* The permissions follow `last` only if the file may be created. */
#define MQPORT_OPEN_WITH_REST(Char, last)                            \
    va_list rest;                                                    \
    va_start(rest, last);                                            \
    const int permissions = flags & O_CREAT ? va_arg(rest, int) : 0; \
    va_end(rest);                                                    \
    return mqport_open_file(MQPORT_IS_WIDE(Char), path, flags, permissions)

#define MQPORT_IO_FUNCTIONS(Char, w)                                                                          \
    struct _##w##finddata_t {                                                                                 \
        unsigned attrib;                                                                                      \
        time_t time_create, time_access, time_write;                                                          \
        _fsize_t size;                                                                                        \
        Char name[260];                                                                                       \
    };                                                                                                        \
    MQPORT_INLINE intptr_t _##w##findfirst(const Char* pattern, struct _##w##finddata_t* found) {             \
        return mqport_find_first(MQPORT_IS_WIDE(Char), pattern, found);                                       \
    }                                                                                                         \
    MQPORT_INLINE int _##w##findnext(intptr_t search, struct _##w##finddata_t* found) {                       \
        return mqport_find_next(MQPORT_IS_WIDE(Char), search, found);                                         \
    }                                                                                                         \
    MQPORT_PATH_FUNCTION(int, Char, _##w##access, (, int mode), access(native, mode))                         \
    MQPORT_PATH_FUNCTION(errno_t, Char, _##w##access_s, (, int mode), access(native, mode) == 0 ? 0 : errno)  \
    MQPORT_INLINE int _##w##chmod(const Char* path, int permissions) {                                        \
        return mqport_set_writable(MQPORT_IS_WIDE(Char), path, permissions);                                  \
    }                                                                                                         \
    MQPORT_INLINE int _##w##open(const Char* path, int flags, ...) { MQPORT_OPEN_WITH_REST(Char, flags); }    \
    MQPORT_INLINE int _##w##sopen(const Char* path, int flags, int sharing, ...) {                            \
        MQPORT_OPEN_WITH_REST(Char, sharing);                                                                 \
    }                                                                                                         \
    MQPORT_INLINE errno_t _##w##sopen_s(int* to, const Char* path, int flags, int sharing, int permissions) { \
        return (*to = _##w##sopen(path, flags, sharing, permissions)) < 0 ? errno : 0;                        \
    }                                                                                                         \
    MQPORT_INLINE int _##w##creat(const Char* path, int permissions) {                                        \
        return _##w##open(path, O_CREAT | O_TRUNC | O_RDWR, permissions);                                     \
    }

MQPORT_IO_FUNCTIONS(char, )
MQPORT_IO_FUNCTIONS(wchar_t, w)

MQPORT_INLINE int _findclose(intptr_t search) { return mqport_find_close(search); }
MQPORT_INLINE int _close(int file) { return close(file); }
MQPORT_INLINE int _read(int file, void* to, unsigned size) { return (int)read(file, to, size); }
MQPORT_INLINE int _write(int file, const void* from, unsigned size) { return (int)write(file, from, size); }
MQPORT_INLINE long _lseek(int file, long offset, int origin) { return lseek(file, offset, origin); }
MQPORT_INLINE long _tell(int file) { return lseek(file, 0, SEEK_CUR); }
MQPORT_INLINE int _commit(int file) { return fsync(file); }
MQPORT_INLINE int _chsize(int file, long size) { return mqport_posix_ftruncate64(file, size); }
MQPORT_INLINE int _dup(int file) { return dup(file); }
MQPORT_INLINE int _dup2(int file, int to) { return dup2(file, to) < 0 ? -1 : 0; }
MQPORT_INLINE int _isatty(int file) { return isatty(file); }
MQPORT_INLINE int _setmode(int file, int mode) { return (void)mode, fcntl(file, F_GETFD) < 0 ? -1 : 0; }
MQPORT_INLINE long _filelength(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? status.st_size : -1;
}
MQPORT_INLINE int _eof(int file) { return _filelength(file) < 0 ? -1 : _tell(file) >= _filelength(file); }
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_END_CPP

#define _lseeki64 _lseek
#define _telli64 _tell
#define _filelengthi64 _filelength
#define filelength(file) _filelength(file)
#define setmode(file, mode) _setmode(file, mode)
#define __finddata64_t _finddata_t
#define _wfinddata64_t _wfinddata_t
#define _findfirst64 _findfirst
#define _wfindfirst64 _wfindfirst
#define _findnext64 _findnext
#define _wfindnext64 _wfindnext
