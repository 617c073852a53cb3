/* Part of win32_api.h: files and folders. */
#pragma once

#include <mqport/win32_base.h>

#define FILE_READ_DATA 0x1
#define FILE_WRITE_DATA 0x2
#define FILE_APPEND_DATA 0x4
#define FILE_GENERIC_READ 0x120089
#define FILE_GENERIC_WRITE 0x120116
#define FILE_ALL_ACCESS 0x1F01FF
#define FILE_SHARE_READ 0x1
#define FILE_SHARE_WRITE 0x2
#define FILE_SHARE_DELETE 0x4
#define CREATE_NEW 1
#define CREATE_ALWAYS 2
#define OPEN_EXISTING 3
#define OPEN_ALWAYS 4
#define TRUNCATE_EXISTING 5
#define FILE_ATTRIBUTE_READONLY 0x1
#define FILE_ATTRIBUTE_HIDDEN 0x2
#define FILE_ATTRIBUTE_SYSTEM 0x4
#define FILE_ATTRIBUTE_DIRECTORY 0x10
#define FILE_ATTRIBUTE_ARCHIVE 0x20
#define FILE_ATTRIBUTE_NORMAL 0x80
#define FILE_ATTRIBUTE_TEMPORARY 0x100
#define FILE_FLAG_WRITE_THROUGH 0x80000000
#define FILE_FLAG_OVERLAPPED 0x40000000
#define FILE_FLAG_RANDOM_ACCESS 0x10000000
#define FILE_FLAG_SEQUENTIAL_SCAN 0x08000000
#define FILE_FLAG_DELETE_ON_CLOSE 0x04000000
#define FILE_BEGIN 0
#define FILE_CURRENT 1
#define FILE_END 2
#define MOVEFILE_REPLACE_EXISTING 0x1
#define MOVEFILE_COPY_ALLOWED 0x2
#define MOVEFILE_WRITE_THROUGH 0x8
#define INVALID_FILE_SIZE ((DWORD)0xFFFFFFFF)
#define INVALID_SET_FILE_POINTER ((DWORD)0xFFFFFFFF)
#define INVALID_FILE_ATTRIBUTES ((DWORD)0xFFFFFFFF)

typedef enum mqport_path_action {
    MQPORT_DELETE_FILE,
    MQPORT_CREATE_FOLDER,
    MQPORT_REMOVE_FOLDER,
    MQPORT_ENTER_FOLDER
} mqport_path_action;

MQPORT_BEGIN_C
MQPORT_API HANDLE mqport_file_open(size_t width, LPCVOID path, DWORD rights, DWORD sharing, DWORD disposition,
                                   DWORD flags) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_file_read(HANDLE file, LPVOID buffer, DWORD size, LPDWORD done,
                                 LPOVERLAPPED overlapped) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_file_write(HANDLE file, LPCVOID buffer, DWORD size, LPDWORD done,
                                  LPOVERLAPPED overlapped) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_file_seek(HANDLE file, LONGLONG distance, DWORD origin,
                                 PLARGE_INTEGER position) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_file_status(HANDLE file, PLARGE_INTEGER size, LPFILETIME created, LPFILETIME accessed,
                                   LPFILETIME written) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_file_flush(HANDLE file) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_file_truncate(HANDLE file) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_path_act(size_t width, mqport_path_action action, LPCVOID path) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_path_move(size_t width, LPCVOID from, LPCVOID to, DWORD flags) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_path_copy(size_t width, LPCVOID from, LPCVOID to, BOOL must_be_new) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_path_attributes(size_t width, LPCVOID path) MQPORT_NOEXCEPT;
/* With no `path` it gives the current folder. */
MQPORT_API DWORD mqport_path_in_full(size_t width, LPCVOID path, DWORD size, LPVOID buffer) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_temporary_folder(size_t width, DWORD size, LPVOID buffer) MQPORT_NOEXCEPT;
MQPORT_API UINT mqport_temporary_file(size_t width, LPCVOID folder, LPCVOID prefix, UINT number,
                                      LPVOID buffer) MQPORT_NOEXCEPT;
MQPORT_API HANDLE mqport_search_begin(size_t width, LPCVOID pattern, LPVOID found) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_search_next(size_t width, HANDLE search, LPVOID found) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_INLINE BOOL ReadFile(HANDLE file, LPVOID buffer, DWORD size, LPDWORD done, LPOVERLAPPED overlapped) {
    return mqport_file_read(file, buffer, size, done, overlapped);
}
MQPORT_INLINE BOOL WriteFile(HANDLE file, LPCVOID buffer, DWORD size, LPDWORD done, LPOVERLAPPED overlapped) {
    return mqport_file_write(file, buffer, size, done, overlapped);
}
MQPORT_INLINE BOOL FlushFileBuffers(HANDLE file) { return mqport_file_flush(file); }
MQPORT_INLINE BOOL SetEndOfFile(HANDLE file) { return mqport_file_truncate(file); }
MQPORT_INLINE BOOL FindClose(HANDLE search) { return CloseHandle(search); }
MQPORT_INLINE BOOL GetFileTime(HANDLE file, LPFILETIME created, LPFILETIME accessed, LPFILETIME written) {
    return mqport_file_status(file, NULL, created, accessed, written);
}
MQPORT_INLINE BOOL GetFileSizeEx(HANDLE file, PLARGE_INTEGER size) {
    return mqport_file_status(file, size, NULL, NULL, NULL);
}
MQPORT_INLINE DWORD GetFileSize(HANDLE file, LPDWORD high) {
    LARGE_INTEGER size;
    if (!GetFileSizeEx(file, &size)) return INVALID_FILE_SIZE;
    if (high) *high = (DWORD)size.HighPart;
    SetLastError(NO_ERROR);
    return size.LowPart;
}
MQPORT_INLINE BOOL SetFilePointerEx(HANDLE file, LARGE_INTEGER distance, PLARGE_INTEGER position,
                                    DWORD origin) {
    return mqport_file_seek(file, distance.QuadPart, origin, position);
}
MQPORT_INLINE DWORD SetFilePointer(HANDLE file, LONG low, PLONG high, DWORD origin) {
    LARGE_INTEGER position;
    position.QuadPart = low;
    if (high) position.HighPart = *high;
    if (!SetFilePointerEx(file, position, &position, origin)) return INVALID_SET_FILE_POINTER;
    if (high) *high = position.HighPart;
    SetLastError(NO_ERROR);
    return position.LowPart;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_FILE_FORMS(X, T)                                                                        \
    typedef struct _WIN32_FIND_DATA##X {                                                               \
        DWORD dwFileAttributes;                                                                        \
        FILETIME ftCreationTime, ftLastAccessTime, ftLastWriteTime;                                    \
        DWORD nFileSizeHigh, nFileSizeLow, dwReserved0, dwReserved1;                                   \
        T cFileName[MAX_PATH], cAlternateFileName[14];                                                 \
    } WIN32_FIND_DATA##X, *LPWIN32_FIND_DATA##X;                                                       \
    MQPORT_INLINE HANDLE CreateFile##X(const T* path, DWORD rights, DWORD sharing,                     \
                                       LPSECURITY_ATTRIBUTES security, DWORD disposition, DWORD flags, \
                                       HANDLE model) {                                                 \
        return (void)security, (void)model,                                                            \
               mqport_file_open(sizeof(T), path, rights, sharing, disposition, flags);                 \
    }                                                                                                  \
    MQPORT_INLINE BOOL DeleteFile##X(const T* path) {                                                  \
        return mqport_path_act(sizeof(T), MQPORT_DELETE_FILE, path);                                   \
    }                                                                                                  \
    MQPORT_INLINE BOOL CreateDirectory##X(const T* path, LPSECURITY_ATTRIBUTES security) {             \
        return (void)security, mqport_path_act(sizeof(T), MQPORT_CREATE_FOLDER, path);                 \
    }                                                                                                  \
    MQPORT_INLINE BOOL RemoveDirectory##X(const T* path) {                                             \
        return mqport_path_act(sizeof(T), MQPORT_REMOVE_FOLDER, path);                                 \
    }                                                                                                  \
    MQPORT_INLINE BOOL SetCurrentDirectory##X(const T* path) {                                         \
        return mqport_path_act(sizeof(T), MQPORT_ENTER_FOLDER, path);                                  \
    }                                                                                                  \
    MQPORT_INLINE DWORD GetCurrentDirectory##X(DWORD size, T* buffer) {                                \
        return mqport_path_in_full(sizeof(T), NULL, size, buffer);                                     \
    }                                                                                                  \
    MQPORT_INLINE DWORD GetFullPathName##X(const T* path, DWORD size, T* buffer, T** name) {           \
        const DWORD length = mqport_path_in_full(sizeof(T), path, size, buffer);                       \
        DWORD start = length;                                                                          \
        if (!name || length >= size) return length;                                                    \
        while (start > 0 && buffer[start - 1] != '/') --start;                                         \
        *name = start < length ? buffer + start : NULL;                                                \
        return length;                                                                                 \
    }                                                                                                  \
    MQPORT_INLINE DWORD GetTempPath##X(DWORD size, T* buffer) {                                        \
        return mqport_temporary_folder(sizeof(T), size, buffer);                                       \
    }                                                                                                  \
    MQPORT_INLINE UINT GetTempFileName##X(const T* folder, const T* prefix, UINT number, T* buffer) {  \
        return mqport_temporary_file(sizeof(T), folder, prefix, number, buffer);                       \
    }                                                                                                  \
    MQPORT_INLINE DWORD GetFileAttributes##X(const T* path) {                                          \
        return mqport_path_attributes(sizeof(T), path);                                                \
    }                                                                                                  \
    MQPORT_INLINE BOOL MoveFileEx##X(const T* from, const T* to, DWORD flags) {                        \
        return mqport_path_move(sizeof(T), from, to, flags);                                           \
    }                                                                                                  \
    MQPORT_INLINE BOOL MoveFile##X(const T* from, const T* to) {                                       \
        return MoveFileEx##X(from, to, MOVEFILE_COPY_ALLOWED);                                         \
    }                                                                                                  \
    MQPORT_INLINE BOOL CopyFile##X(const T* from, const T* to, BOOL must_be_new) {                     \
        return mqport_path_copy(sizeof(T), from, to, must_be_new);                                     \
    }                                                                                                  \
    MQPORT_INLINE HANDLE FindFirstFile##X(const T* pattern, LPWIN32_FIND_DATA##X found) {              \
        return mqport_search_begin(sizeof(T), pattern, found);                                         \
    }                                                                                                  \
    MQPORT_INLINE BOOL FindNextFile##X(HANDLE search, LPWIN32_FIND_DATA##X found) {                    \
        return mqport_search_next(sizeof(T), search, found);                                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_FILE_FORMS)

#define WIN32_FIND_DATA MQPORT_AW(WIN32_FIND_DATA)
#define LPWIN32_FIND_DATA MQPORT_AW(LPWIN32_FIND_DATA)
#define CreateFile MQPORT_AW(CreateFile)
#define DeleteFile MQPORT_AW(DeleteFile)
#define CreateDirectory MQPORT_AW(CreateDirectory)
#define RemoveDirectory MQPORT_AW(RemoveDirectory)
#define SetCurrentDirectory MQPORT_AW(SetCurrentDirectory)
#define GetCurrentDirectory MQPORT_AW(GetCurrentDirectory)
#define GetFullPathName MQPORT_AW(GetFullPathName)
#define GetTempPath MQPORT_AW(GetTempPath)
#define GetTempFileName MQPORT_AW(GetTempFileName)
#define GetFileAttributes MQPORT_AW(GetFileAttributes)
#define MoveFileEx MQPORT_AW(MoveFileEx)
#define MoveFile MQPORT_AW(MoveFile)
#define CopyFile MQPORT_AW(CopyFile)
#define FindFirstFile MQPORT_AW(FindFirstFile)
#define FindNextFile MQPORT_AW(FindNextFile)
