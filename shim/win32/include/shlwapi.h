/* The shell's path functions. They read either slash and add backslashes. A buffer holds MAX_PATH characters.
 */
#pragma once

#include <string.h>
#include <wchar.h>
#include <windows.h>

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MQPORT_PATH_FUNCTIONS(X, T, length_of)                                                        \
    MQPORT_INLINE BOOL PathFileExists##X(const T* path) {                                             \
        return GetFileAttributes##X(path) != INVALID_FILE_ATTRIBUTES;                                 \
    }                                                                                                 \
    MQPORT_INLINE BOOL PathIsDirectory##X(const T* path) {                                            \
        const DWORD attributes = GetFileAttributes##X(path);                                          \
        return attributes == INVALID_FILE_ATTRIBUTES ? FALSE                                          \
                                                     : (BOOL)(attributes & FILE_ATTRIBUTE_DIRECTORY); \
    }                                                                                                 \
    MQPORT_INLINE BOOL PathIsRelative##X(const T* path) {                                             \
        return !mqport_is_slash(*path) && (!*path || path[1] != ':');                                 \
    }                                                                                                 \
    MQPORT_INLINE T* PathFindFileName##X(const T* path) {                                             \
        const T* name = path;                                                                         \
        for (; *path; ++path) {                                                                       \
            if (mqport_is_slash(*path) && path[1] && !mqport_is_slash(path[1])) name = path + 1;      \
        }                                                                                             \
        return (T*)name;                                                                              \
    }                                                                                                 \
    MQPORT_INLINE T* PathFindExtension##X(const T* path) {                                            \
        const T* end = path + length_of(path);                                                        \
        for (const T* at = end; at != path && !mqport_is_slash(at[-1]) && at[-1] != ' '; --at) {      \
            if (at[-1] == '.') return (T*)at - 1;                                                     \
        }                                                                                             \
        return (T*)end;                                                                               \
    }                                                                                                 \
    MQPORT_INLINE void PathRemoveExtension##X(T* path) { *PathFindExtension##X(path) = 0; }           \
    MQPORT_INLINE BOOL PathRenameExtension##X(T* path, const T* extension) {                          \
        T* at = PathFindExtension##X(path);                                                           \
        if ((size_t)(at - path) + length_of(extension) >= MAX_PATH) return FALSE;                     \
        memmove(at, extension, (length_of(extension) + 1) * sizeof(T));                               \
        return TRUE;                                                                                  \
    }                                                                                                 \
    MQPORT_INLINE void PathStripPath##X(T* path) {                                                    \
        const T* name = PathFindFileName##X(path);                                                    \
        memmove(path, name, (length_of(name) + 1) * sizeof(T));                                       \
    }                                                                                                 \
    MQPORT_INLINE BOOL PathRemoveFileSpec##X(T* path) {                                               \
        const size_t length = length_of(path);                                                        \
        size_t kept = length;                                                                         \
        while (kept && !mqport_is_slash(path[kept - 1])) --kept;                                      \
        if (kept > 1 && path[kept - 2] != ':') --kept;                                                \
        path[kept] = 0;                                                                               \
        return kept != length;                                                                        \
    }                                                                                                 \
    MQPORT_INLINE T* PathAddBackslash##X(T* path) {                                                   \
        size_t length = length_of(path);                                                              \
        if (length && !mqport_is_slash(path[length - 1])) {                                           \
            if (length + 1 >= MAX_PATH) return NULL;                                                  \
            path[length++] = '\\';                                                                    \
            path[length] = 0;                                                                         \
        }                                                                                             \
        return path + length;                                                                         \
    }                                                                                                 \
    MQPORT_INLINE BOOL PathAppend##X(T* path, const T* more) {                                        \
        while (mqport_is_slash(*more)) ++more;                                                        \
        T* end = *more ? PathAddBackslash##X(path) : path + length_of(path);                          \
        if (!end || (size_t)(end - path) + length_of(more) >= MAX_PATH) return FALSE;                 \
        memmove(end, more, (length_of(more) + 1) * sizeof(T));                                        \
        return TRUE;                                                                                  \
    }                                                                                                 \
    MQPORT_INLINE T* PathCombine##X(T* to, const T* folder, const T* file) {                          \
        T whole[MAX_PATH] = {0};                                                                      \
        const BOOL is_alone = !folder || (file && !PathIsRelative##X(file));                          \
        const T* first = is_alone ? file : folder;                                                    \
        BOOL fits = first && length_of(first) < MAX_PATH;                                             \
        if (fits) memcpy(whole, first, length_of(first) * sizeof(T));                                 \
        if (fits && !is_alone && file) fits = PathAppend##X(whole, file);                             \
        if (!fits) whole[0] = 0;                                                                      \
        memcpy(to, whole, (length_of(whole) + 1) * sizeof(T));                                        \
        return fits ? to : NULL;                                                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

MQPORT_INLINE BOOL mqport_is_slash(int letter) { return letter == '\\' || letter == '/'; }
MQPORT_PATH_FUNCTIONS(A, char, strlen)
MQPORT_PATH_FUNCTIONS(W, WCHAR, wcslen)

#define PathAddBackslash MQPORT_AW(PathAddBackslash)
#define PathAppend MQPORT_AW(PathAppend)
#define PathCombine MQPORT_AW(PathCombine)
#define PathFileExists MQPORT_AW(PathFileExists)
#define PathFindExtension MQPORT_AW(PathFindExtension)
#define PathFindFileName MQPORT_AW(PathFindFileName)
#define PathIsDirectory MQPORT_AW(PathIsDirectory)
#define PathIsRelative MQPORT_AW(PathIsRelative)
#define PathRemoveExtension MQPORT_AW(PathRemoveExtension)
#define PathRemoveFileSpec MQPORT_AW(PathRemoveFileSpec)
#define PathRenameExtension MQPORT_AW(PathRenameExtension)
#define PathStripPath MQPORT_AW(PathStripPath)
