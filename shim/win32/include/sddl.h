/* SIDs and security descriptors as text: [MS-DTYP] 2.4.2.1 and 2.5.1. LocalFree frees the results. */
#pragma once

#include <mqport/win32.h>
#include <mqport/win32_security.h>
#include <windows.h>

#define SDDL_REVISION_1 1
#define SDDL_REVISION SDDL_REVISION_1

MQPORT_BEGIN_C
MQPORT_API BOOL mqport_sid_from_text(BOOL wide, LPCVOID text, PSID* sid) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_sid_to_text(BOOL wide, PSID sid, PVOID pointer_to_set) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_security_from_text(BOOL wide, LPCVOID text, DWORD revision, PVOID* descriptor,
                                          PULONG size) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_security_to_text(BOOL wide, PVOID descriptor, DWORD revision, DWORD wanted,
                                        PVOID pointer_to_set, PULONG length) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
#define MQPORT_CONVERSIONS(AW, Char, wide)                                                \
    MQPORT_INLINE BOOL ConvertStringSidToSid##AW(const Char* text, PSID* sid) {           \
        return mqport_sid_from_text(wide, text, sid);                                     \
    }                                                                                     \
    MQPORT_INLINE BOOL ConvertSidToStringSid##AW(PSID sid, Char** text) {                 \
        return mqport_sid_to_text(wide, sid, text);                                       \
    }                                                                                     \
    MQPORT_INLINE BOOL ConvertStringSecurityDescriptorToSecurityDescriptor##AW(           \
        const Char* text, DWORD revision, PVOID* descriptor, PULONG size) {               \
        return mqport_security_from_text(wide, text, revision, descriptor, size);         \
    }                                                                                     \
    MQPORT_INLINE BOOL ConvertSecurityDescriptorToStringSecurityDescriptor##AW(           \
        PVOID descriptor, DWORD revision, DWORD wanted, Char** text, PULONG length) {     \
        return mqport_security_to_text(wide, descriptor, revision, wanted, text, length); \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_CONVERSIONS(A, CHAR, FALSE)
MQPORT_CONVERSIONS(W, WCHAR, TRUE)
#undef MQPORT_CONVERSIONS

#define ConvertStringSidToSid MQPORT_AW(ConvertStringSidToSid)
#define ConvertSidToStringSid MQPORT_AW(ConvertSidToStringSid)
#define ConvertStringSecurityDescriptorToSecurityDescriptor \
    MQPORT_AW(ConvertStringSecurityDescriptorToSecurityDescriptor)
#define ConvertSecurityDescriptorToStringSecurityDescriptor \
    MQPORT_AW(ConvertSecurityDescriptorToStringSecurityDescriptor)
