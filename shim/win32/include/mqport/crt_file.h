/* Part of crt.h: opening files, and paths. A backslash in a path stands for a slash. */
#pragma once

#include <mqport/crt_base.h>
#include <stdio.h>

/* Not macros, so that a program may define its own. */
#ifndef _MAX_PATH
enum { _MAX_PATH = 260, _MAX_DRIVE = 3, _MAX_DIR = 256, _MAX_FNAME = 256, _MAX_EXT = 256 };
#endif

/* One more than the system takes, so that it refuses a path that was cut short. */
typedef char mqport_path_buffer[4097];

/* Where one part of a path goes. */
typedef struct mqport_path_part {
    void* to;
    size_t size;
} mqport_path_part;

MQPORT_BEGIN_C
/* Returns `to`, which receives the path as the system spells it. */
MQPORT_API const char* mqport_native_path(mqport_path_buffer to, int wide, const void* path) MQPORT_NOEXCEPT;
/* fopen, or freopen if `reused` is not null. */
MQPORT_API errno_t mqport_open_stream(FILE** to, int wide, const void* path, const void* mode,
                                      FILE* reused) MQPORT_NOEXCEPT;
/* The parts are the drive, the folder, the name and the extension. */
MQPORT_API errno_t mqport_split_path(int wide, const void* path,
                                     const mqport_path_part parts[4]) MQPORT_NOEXCEPT;
MQPORT_API errno_t mqport_make_path(int wide, void* to, size_t size, const void* drive, const void* folder,
                                    const void* name, const void* extension) MQPORT_NOEXCEPT;
/* A null `path` is the current folder. With no `to`, the result comes from malloc. */
MQPORT_API void* mqport_full_path(int wide, void* to, size_t size, const void* path) MQPORT_NOEXCEPT;
/* crt.h puts these in place of remove and rename. */
MQPORT_API int mqport_remove(const char* path) MQPORT_NOEXCEPT;
MQPORT_API int mqport_rename(const char* from, const char* to) MQPORT_NOEXCEPT;
MQPORT_POSIX(int, fileno, (FILE * stream));
MQPORT_POSIX(FILE*, fdopen, (int file, const char* mode));
MQPORT_POSIX(int, unlink, (const char* path));
MQPORT_POSIX(int, fseeko64, (FILE * stream, int64_t offset, int origin));
MQPORT_POSIX(int64_t, ftello64, (FILE * stream));
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
/* Defines a function whose `call` sees `path` as the system spells it, named `native`. */
#define MQPORT_PATH_FUNCTION(Result, Char, name, after, call)           \
    MQPORT_FALLBACK Result name(const Char* path MQPORT_SPREAD after) { \
        mqport_path_buffer native;                                      \
        mqport_native_path(native, MQPORT_IS_WIDE(Char), path);         \
        return call;                                                    \
    }

#define MQPORT_FILE_FUNCTIONS(Char, w, open_name, reopen_name, open_s, reopen_s)                                     \
    MQPORT_FALLBACK errno_t reopen_s(FILE** to, const Char* path, const Char* mode, FILE* stream) {                  \
        return mqport_open_stream(to, MQPORT_IS_WIDE(Char), path, mode, stream);                                     \
    }                                                                                                                \
    MQPORT_FALLBACK errno_t open_s(FILE** to, const Char* path, const Char* mode) {                                  \
        return mqport_open_stream(to, MQPORT_IS_WIDE(Char), path, mode, NULL);                                       \
    }                                                                                                                \
    MQPORT_FALLBACK FILE* reopen_name(const Char* path, const Char* mode, FILE* stream) {                            \
        mqport_open_stream(&stream, MQPORT_IS_WIDE(Char), path, mode, stream);                                       \
        return stream;                                                                                               \
    }                                                                                                                \
    MQPORT_FALLBACK FILE* open_name(const Char* path, const Char* mode) { return reopen_name(path, mode, NULL); }    \
    MQPORT_FALLBACK FILE* _##w##fsopen(const Char* path, const Char* mode, int sharing) {                            \
        return (void)sharing, open_name(path, mode);                                                                 \
    }                                                                                                                \
    MQPORT_PATH_FUNCTION(int, Char, _##w##unlink, (), mqport_posix_unlink(native))                                   \
    MQPORT_FALLBACK errno_t _##w##splitpath_s(const Char* path, Char* drive, size_t drive_size, Char* folder,        \
                                              size_t folder_size, Char* name, size_t name_size,                      \
                                              Char* extension, size_t extension_size) {                              \
        const mqport_path_part parts[] = {                                                                           \
            {drive, drive_size}, {folder, folder_size}, {name, name_size}, {extension, extension_size}};             \
        return mqport_split_path(MQPORT_IS_WIDE(Char), path, parts);                                                 \
    }                                                                                                                \
    MQPORT_FALLBACK void _##w##splitpath(const Char* path, Char* drive, Char* folder, Char* name, Char* extension) { \
        _##w##splitpath_s(path, drive, drive ? 3 : 0, folder, folder ? 256 : 0, name, name ? 256 : 0, extension,     \
                          extension ? 256 : 0);                                                                      \
    }                                                                                                                \
    MQPORT_FILLER(errno_t, Char, _##w##makepath_s, (),                                                               \
                  (, const Char* drive, const Char* folder, const Char* name, const Char* extension),                \
                  mqport_make_path(MQPORT_IS_WIDE(Char), to, size, drive, folder, name, extension))                  \
    MQPORT_FALLBACK void _##w##makepath(Char* to, const Char* drive, const Char* folder, const Char* name,           \
                                        const Char* extension) {                                                     \
        mqport_make_path(MQPORT_IS_WIDE(Char), to, SIZE_MAX, drive, folder, name, extension);                        \
    }                                                                                                                \
    MQPORT_FALLBACK Char* _##w##fullpath(Char* to, const Char* path, size_t size) {                                  \
        return (Char*)mqport_full_path(MQPORT_IS_WIDE(Char), to, size, path);                                        \
    }

MQPORT_FILE_FUNCTIONS(char, , mqport_fopen, mqport_freopen, fopen_s, freopen_s)
MQPORT_FILE_FUNCTIONS(wchar_t, w, _wfopen, _wfreopen, _wfopen_s, _wfreopen_s)

#ifdef __cplusplus
#define MQPORT_SPLIT_TO_ARRAYS(Char, split)                                                                       \
    template <size_t a, size_t b, size_t c, size_t d>                                                             \
    errno_t split(const Char* path, Char (&drive)[a], Char (&folder)[b], Char (&name)[c], Char (&extension)[d]) { \
        return split(path, drive, a, folder, b, name, c, extension, d);                                           \
    }
MQPORT_SPLIT_TO_ARRAYS(char, _splitpath_s)
MQPORT_SPLIT_TO_ARRAYS(wchar_t, _wsplitpath_s)
#endif

MQPORT_PATH_FUNCTION(int, wchar_t, _wremove, (), mqport_remove(native))
MQPORT_FALLBACK int _wrename(const wchar_t* from, const wchar_t* to) {
    mqport_path_buffer native_from, native_to;
    return mqport_rename(mqport_native_path(native_from, 1, from), mqport_native_path(native_to, 1, to));
}
MQPORT_FALLBACK int _fileno(FILE* stream) { return mqport_posix_fileno(stream); }
MQPORT_FALLBACK FILE* _fdopen(int file, const char* mode) { return mqport_posix_fdopen(file, mode); }
MQPORT_FALLBACK FILE* _wfdopen(int file, const wchar_t* mode) {
    mqport_path_buffer narrow;
    return mqport_posix_fdopen(file, mqport_native_path(narrow, 1, mode));
}
MQPORT_FALLBACK int _fseeki64(FILE* stream, long long offset, int origin) {
    return mqport_posix_fseeko64(stream, offset, origin);
}
MQPORT_FALLBACK long long _ftelli64(FILE* stream) { return mqport_posix_ftello64(stream); }
MQPORT_FALLBACK errno_t tmpfile_s(FILE** to) { return (*to = tmpfile()) ? 0 : errno; }
MQPORT_FALLBACK size_t fread_s(void* to, size_t size, size_t item_size, size_t count, FILE* stream) {
    if (item_size == 0 || count <= size / item_size) return fread(to, item_size, count, stream);
    return errno = ERANGE, 0;
}
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
