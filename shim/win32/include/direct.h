/* Folders. */
#pragma once

#include <mqport/crt_file.h>
#include <sys/stat.h>
#include <unistd.h>

MQPORT_BEGIN_CPP
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
#define MQPORT_FOLDER_FUNCTIONS(Char, w)                                                             \
    MQPORT_PATH_FUNCTION(int, Char, _##w##mkdir, (), mkdir(native, 0777))                            \
    MQPORT_PATH_FUNCTION(int, Char, _##w##rmdir, (), rmdir(native))                                  \
    MQPORT_PATH_FUNCTION(int, Char, _##w##chdir, (), chdir(native))                                  \
    MQPORT_FALLBACK Char* _##w##getcwd(Char* to, int size) {                                         \
        return (Char*)mqport_full_path(MQPORT_IS_WIDE(Char), to, size > 0 ? (size_t)size : 0, NULL); \
    }

MQPORT_FOLDER_FUNCTIONS(char, )
MQPORT_FOLDER_FUNCTIONS(wchar_t, w)

/* Windows's mkdir takes no permissions. */
#ifdef __cplusplus
MQPORT_FALLBACK int mkdir(const char* path) { return _mkdir(path); }
#else
#define mkdir(...) MQPORT_FOURTH(__VA_ARGS__, , mkdir, _mkdir, )(__VA_ARGS__)
#endif
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_END_CPP
