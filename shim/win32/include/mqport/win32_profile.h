/* Part of win32_api.h: .ini files. */
#pragma once

#include <mqport/win32_base.h>

MQPORT_BEGIN_C
/* With no `key` it lists the section's keys, and with no `section` the sections. */
MQPORT_API DWORD mqport_profile_string(size_t width, LPCVOID section, LPCVOID key, LPCVOID fallback,
                                       LPVOID buffer, DWORD size, LPCVOID file) MQPORT_NOEXCEPT;
MQPORT_API UINT mqport_profile_number(size_t width, LPCVOID section, LPCVOID key, INT fallback,
                                      LPCVOID file) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_profile_section(size_t width, LPCVOID section, LPVOID buffer, DWORD size,
                                        LPCVOID file) MQPORT_NOEXCEPT;
/* With no `value` it deletes the key, and with no `key` the section. */
MQPORT_API BOOL mqport_write_profile_string(size_t width, LPCVOID section, LPCVOID key, LPCVOID value,
                                            LPCVOID file) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_write_profile_section(size_t width, LPCVOID section, LPCVOID entries,
                                             LPCVOID file) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_PROFILE_FORMS(X, T)                                                                        \
    MQPORT_INLINE DWORD GetPrivateProfileString##X(const T* section, const T* key, const T* fallback,     \
                                                   T* buffer, DWORD size, const T* file) {                \
        return mqport_profile_string(sizeof(T), section, key, fallback, buffer, size, file);              \
    }                                                                                                     \
    MQPORT_INLINE UINT GetPrivateProfileInt##X(const T* section, const T* key, INT fallback,              \
                                               const T* file) {                                           \
        return mqport_profile_number(sizeof(T), section, key, fallback, file);                            \
    }                                                                                                     \
    MQPORT_INLINE DWORD GetPrivateProfileSection##X(const T* section, T* buffer, DWORD size,              \
                                                    const T* file) {                                      \
        return mqport_profile_section(sizeof(T), section, buffer, size, file);                            \
    }                                                                                                     \
    MQPORT_INLINE DWORD GetPrivateProfileSectionNames##X(T* buffer, DWORD size, const T* file) {          \
        return mqport_profile_string(sizeof(T), NULL, NULL, NULL, buffer, size, file);                    \
    }                                                                                                     \
    MQPORT_INLINE BOOL WritePrivateProfileString##X(const T* section, const T* key, const T* value,       \
                                                    const T* file) {                                      \
        return mqport_write_profile_string(sizeof(T), section, key, value, file);                         \
    }                                                                                                     \
    MQPORT_INLINE BOOL WritePrivateProfileSection##X(const T* section, const T* entries, const T* file) { \
        return mqport_write_profile_section(sizeof(T), section, entries, file);                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_PROFILE_FORMS)

#define GetPrivateProfileString MQPORT_AW(GetPrivateProfileString)
#define GetPrivateProfileInt MQPORT_AW(GetPrivateProfileInt)
#define GetPrivateProfileSection MQPORT_AW(GetPrivateProfileSection)
#define GetPrivateProfileSectionNames MQPORT_AW(GetPrivateProfileSectionNames)
#define WritePrivateProfileString MQPORT_AW(WritePrivateProfileString)
#define WritePrivateProfileSection MQPORT_AW(WritePrivateProfileSection)
