/* Building and reading security descriptors, as a queue's installer does. See "Security" in docs/c-api.md.
   A descriptor is a PVOID here, because windows.h includes this before it declares PSECURITY_DESCRIPTOR. */
#pragma once

#include <mqport/crt_base.h>
#include <mqport/win32_security_types.h>
#include <string.h>

/* The parts of a descriptor, in the order of its fields. */
enum { MQPORT_OWNER, MQPORT_GROUP, MQPORT_SACL, MQPORT_DACL };

/* The ERROR_ codes of these names, which windows.h also declares later. */
enum { MQPORT_NOT_ENOUGH_MEMORY = 8, MQPORT_INVALID_PARAMETER = 87, MQPORT_INSUFFICIENT_BUFFER = 122 };

MQPORT_BEGIN_C
/* Sets the last error, and returns FALSE. */
MQPORT_API BOOL mqport_security_fail(DWORD error) MQPORT_NOEXCEPT;
/* `present` is null for the owner and the group. */
MQPORT_API BOOL mqport_security_get_part(PVOID descriptor, int part, LPBOOL present, PVOID pointer_to_set,
                                         LPBOOL defaulted) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_security_set_part(PVOID descriptor, int part, BOOL present, PVOID value,
                                         BOOL defaulted) MQPORT_NOEXCEPT;
/* Returns the self-relative length, or 0 if it is not valid. Writes that form if it fits. */
MQPORT_API DWORD mqport_security_flatten(PVOID descriptor, PVOID buffer, DWORD size) MQPORT_NOEXCEPT;
/* The offset of an entry, or of the free space for an index past the last; 0 if the list is not valid. */
MQPORT_API DWORD mqport_acl_offset(const ACL* acl, DWORD index) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_acl_add(PACL acl, DWORD revision, BYTE type, DWORD flags, DWORD mask,
                               PSID sid) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_acl_insert(PACL acl, DWORD revision, DWORD index, LPCVOID entries,
                                  DWORD length) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_well_known_sid(int type, PSID sid, LPDWORD size) MQPORT_NOEXCEPT;
/* In these and their like, text is WCHARs if `wide`, and otherwise UTF-8. */
MQPORT_API BOOL mqport_sid_of_account(BOOL wide, LPCVOID account, PSID sid, LPDWORD sid_size, PVOID domain,
                                      LPDWORD domain_size, PSID_NAME_USE use) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_account_of_sid(BOOL wide, PSID sid, PVOID name, LPDWORD name_size, PVOID domain,
                                      LPDWORD domain_size, PSID_NAME_USE use) MQPORT_NOEXCEPT;
MQPORT_END_C

/* Security identifiers */

MQPORT_INLINE DWORD GetSidLengthRequired(UCHAR count) { return 8U + 4U * count; }
MQPORT_INLINE PUCHAR GetSidSubAuthorityCount(PSID sid) { return (PUCHAR)sid + 1; }
MQPORT_INLINE PDWORD GetSidSubAuthority(PSID sid, DWORD index) { return (PDWORD)sid + 2 + index; }
MQPORT_INLINE PSID_IDENTIFIER_AUTHORITY GetSidIdentifierAuthority(PSID sid) {
    return (PSID_IDENTIFIER_AUTHORITY)((PUCHAR)sid + 2);
}
MQPORT_INLINE BOOL IsValidSid(PSID sid) {
    return sid && *(PUCHAR)sid == SID_REVISION && *GetSidSubAuthorityCount(sid) <= SID_MAX_SUB_AUTHORITIES;
}
MQPORT_INLINE DWORD GetLengthSid(PSID sid) {
    return IsValidSid(sid) ? GetSidLengthRequired(*GetSidSubAuthorityCount(sid)) : 0;
}
MQPORT_INLINE BOOL EqualSid(PSID one, PSID other) {
    if (!IsValidSid(one) || !IsValidSid(other)) return mqport_security_fail(ERROR_INVALID_SID);
    if (GetLengthSid(one) == GetLengthSid(other) && memcmp(one, other, GetLengthSid(one)) == 0) return TRUE;
    return mqport_security_fail(0);
}
MQPORT_INLINE BOOL CopySid(DWORD size, PSID to, PSID from) {
    if (!IsValidSid(from)) return mqport_security_fail(ERROR_INVALID_SID);
    if (!to || size < GetLengthSid(from)) return mqport_security_fail(MQPORT_INSUFFICIENT_BUFFER);
    memmove(to, from, GetLengthSid(from));
    return TRUE;
}
MQPORT_INLINE BOOL InitializeSid(PSID sid, PSID_IDENTIFIER_AUTHORITY authority, BYTE count) {
    if (!sid || !authority || count > SID_MAX_SUB_AUTHORITIES) return mqport_security_fail(ERROR_INVALID_SID);
    *(PUCHAR)sid = SID_REVISION;
    *GetSidSubAuthorityCount(sid) = count;
    *GetSidIdentifierAuthority(sid) = *authority;
    return TRUE;
}
MQPORT_INLINE BOOL AllocateAndInitializeSid(PSID_IDENTIFIER_AUTHORITY authority, BYTE count, DWORD a, DWORD b,
                                            DWORD c, DWORD d, DWORD e, DWORD f, DWORD g, DWORD h, PSID* sid) {
    const DWORD parts[8] = {a, b, c, d, e, f, g, h};
    if (!sid || !authority || count > 8) return mqport_security_fail(ERROR_INVALID_SID);
    *sid = malloc(GetSidLengthRequired(count));
    if (!*sid) return mqport_security_fail(MQPORT_NOT_ENOUGH_MEMORY);
    memcpy(GetSidSubAuthority(*sid, 0), parts, count * sizeof(DWORD));
    return InitializeSid(*sid, authority, count);
}
MQPORT_INLINE PVOID FreeSid(PSID sid) {
    free(sid);
    return NULL;
}
MQPORT_INLINE BOOL CreateWellKnownSid(WELL_KNOWN_SID_TYPE type, PSID domain, PSID sid, LPDWORD size) {
    (void)domain;
    return mqport_well_known_sid((int)type, sid, size);
}
MQPORT_INLINE BOOL IsWellKnownSid(PSID sid, WELL_KNOWN_SID_TYPE type) {
    BYTE known[SECURITY_MAX_SID_SIZE];
    DWORD size = sizeof known;
    return mqport_well_known_sid((int)type, known, &size) && EqualSid(sid, known);
}

/* Only the well-known accounts exist, and they are the same on every computer. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
#define MQPORT_LOOKUPS(AW, Char, wide)                                                                     \
    MQPORT_INLINE BOOL LookupAccountName##AW(const Char* computer, const Char* account, PSID sid,          \
                                             LPDWORD sid_size, Char* domain, LPDWORD domain_size,          \
                                             PSID_NAME_USE use) {                                          \
        (void)computer;                                                                                    \
        return mqport_sid_of_account(wide, account, sid, sid_size, domain, domain_size, use);              \
    }                                                                                                      \
    MQPORT_INLINE BOOL LookupAccountSid##AW(const Char* computer, PSID sid, Char* name, LPDWORD name_size, \
                                            Char* domain, LPDWORD domain_size, PSID_NAME_USE use) {        \
        (void)computer;                                                                                    \
        return mqport_account_of_sid(wide, sid, name, name_size, domain, domain_size, use);                \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_LOOKUPS(A, CHAR, FALSE)
MQPORT_LOOKUPS(W, WCHAR, TRUE)
#undef MQPORT_LOOKUPS
#define LookupAccountName MQPORT_AW(LookupAccountName)
#define LookupAccountSid MQPORT_AW(LookupAccountSid)

/* Access-control lists */

MQPORT_INLINE BOOL InitializeAcl(PACL acl, DWORD size, DWORD revision) {
    if (!acl || size < sizeof(ACL)) return mqport_security_fail(MQPORT_INSUFFICIENT_BUFFER);
    if (size > 0xFFFF || revision < ACL_REVISION || revision > ACL_REVISION_DS)
        return mqport_security_fail(MQPORT_INVALID_PARAMETER);
    memset(acl, 0, sizeof(ACL));
    acl->AclRevision = (BYTE)revision;
    acl->AclSize = (WORD)size;
    return TRUE;
}
MQPORT_INLINE BOOL IsValidAcl(PACL acl) { return mqport_acl_offset(acl, MAXDWORD) != 0; }
MQPORT_INLINE BOOL AddAccessAllowedAceEx(PACL acl, DWORD revision, DWORD flags, DWORD mask, PSID sid) {
    return mqport_acl_add(acl, revision, ACCESS_ALLOWED_ACE_TYPE, flags, mask, sid);
}
MQPORT_INLINE BOOL AddAccessDeniedAceEx(PACL acl, DWORD revision, DWORD flags, DWORD mask, PSID sid) {
    return mqport_acl_add(acl, revision, ACCESS_DENIED_ACE_TYPE, flags, mask, sid);
}
MQPORT_INLINE BOOL AddAccessAllowedAce(PACL acl, DWORD revision, DWORD mask, PSID sid) {
    return AddAccessAllowedAceEx(acl, revision, 0, mask, sid);
}
MQPORT_INLINE BOOL AddAccessDeniedAce(PACL acl, DWORD revision, DWORD mask, PSID sid) {
    return AddAccessDeniedAceEx(acl, revision, 0, mask, sid);
}
MQPORT_INLINE BOOL AddAce(PACL acl, DWORD revision, DWORD index, LPVOID entries, DWORD length) {
    return mqport_acl_insert(acl, revision, index, entries, length);
}
MQPORT_INLINE BOOL GetAce(PACL acl, DWORD index, LPVOID* entry) {
    const DWORD offset = mqport_acl_offset(acl, index);
    if (offset == 0) return mqport_security_fail(ERROR_INVALID_ACL);
    if (!entry || index >= acl->AceCount) return mqport_security_fail(MQPORT_INVALID_PARAMETER);
    *entry = (PBYTE)acl + offset;
    return TRUE;
}
MQPORT_INLINE BOOL DeleteAce(PACL acl, DWORD index) {
    LPVOID entry = NULL;
    if (!GetAce(acl, index, &entry)) return FALSE;
    memmove(entry, (PBYTE)acl + mqport_acl_offset(acl, index + 1),
            mqport_acl_offset(acl, MAXDWORD) - mqport_acl_offset(acl, index + 1));
    --acl->AceCount;
    return TRUE;
}
MQPORT_INLINE BOOL GetAclInformation(PACL acl, LPVOID information, DWORD size, ACL_INFORMATION_CLASS kind) {
    const DWORD used = mqport_acl_offset(acl, MAXDWORD);
    const size_t needed = kind == AclSizeInformation ? sizeof(ACL_SIZE_INFORMATION) : sizeof(DWORD);
    ACL_SIZE_INFORMATION answer;
    if (used == 0) return mqport_security_fail(ERROR_INVALID_ACL);
    if (!information || size < needed) return mqport_security_fail(MQPORT_INSUFFICIENT_BUFFER);
    /* ACL_REVISION_INFORMATION is as its first field. */
    answer.AceCount = kind == AclSizeInformation ? acl->AceCount : acl->AclRevision;
    answer.AclBytesInUse = used;
    answer.AclBytesFree = acl->AclSize - used;
    memcpy(information, &answer, needed);
    return TRUE;
}

/* Security descriptors */

MQPORT_INLINE BOOL InitializeSecurityDescriptor(PVOID descriptor, DWORD revision) {
    if (revision != SECURITY_DESCRIPTOR_REVISION) return mqport_security_fail(ERROR_UNKNOWN_REVISION);
    if (!descriptor) return mqport_security_fail(ERROR_INVALID_SECURITY_DESCR);
    memset(descriptor, 0, sizeof(SECURITY_DESCRIPTOR));
    *(PBYTE)descriptor = SECURITY_DESCRIPTOR_REVISION;
    return TRUE;
}
MQPORT_INLINE DWORD GetSecurityDescriptorLength(PVOID descriptor) {
    return mqport_security_flatten(descriptor, NULL, 0);
}
MQPORT_INLINE BOOL IsValidSecurityDescriptor(PVOID descriptor) {
    return GetSecurityDescriptorLength(descriptor) != 0;
}
MQPORT_INLINE BOOL MakeSelfRelativeSD(PVOID absolute, PVOID relative, LPDWORD size) {
    const DWORD needed = size ? mqport_security_flatten(absolute, relative, *size) : 0;
    if (needed == 0) return mqport_security_fail(ERROR_INVALID_SECURITY_DESCR);
    if (relative && needed <= *size) return TRUE;
    *size = needed;
    return mqport_security_fail(MQPORT_INSUFFICIENT_BUFFER);
}
MQPORT_INLINE BOOL GetSecurityDescriptorControl(PVOID descriptor, PSECURITY_DESCRIPTOR_CONTROL control,
                                                LPDWORD revision) {
    if (!descriptor || !control || !revision) return mqport_security_fail(MQPORT_INVALID_PARAMETER);
    *revision = *(PBYTE)descriptor;
    if (*revision != SECURITY_DESCRIPTOR_REVISION) return mqport_security_fail(ERROR_UNKNOWN_REVISION);
    memcpy(control, (PBYTE)descriptor + 2, sizeof *control);
    return TRUE;
}
MQPORT_INLINE BOOL SetSecurityDescriptorControl(PVOID descriptor, SECURITY_DESCRIPTOR_CONTROL which,
                                                SECURITY_DESCRIPTOR_CONTROL values) {
    const WORD inheritance_bits = 0x3F00;
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    if (which & ~inheritance_bits) return mqport_security_fail(MQPORT_INVALID_PARAMETER);
    if (!GetSecurityDescriptorControl(descriptor, &control, &revision)) return FALSE;
    control = (WORD)((control & ~which) | (values & which));
    memcpy((PBYTE)descriptor + 2, &control, sizeof control);
    return TRUE;
}

MQPORT_INLINE BOOL GetSecurityDescriptorOwner(PVOID descriptor, PSID* owner, LPBOOL defaulted) {
    return mqport_security_get_part(descriptor, MQPORT_OWNER, NULL, owner, defaulted);
}
MQPORT_INLINE BOOL GetSecurityDescriptorGroup(PVOID descriptor, PSID* group, LPBOOL defaulted) {
    return mqport_security_get_part(descriptor, MQPORT_GROUP, NULL, group, defaulted);
}
MQPORT_INLINE BOOL GetSecurityDescriptorSacl(PVOID descriptor, LPBOOL present, PACL* sacl, LPBOOL defaulted) {
    return mqport_security_get_part(descriptor, MQPORT_SACL, present, sacl, defaulted);
}
MQPORT_INLINE BOOL GetSecurityDescriptorDacl(PVOID descriptor, LPBOOL present, PACL* dacl, LPBOOL defaulted) {
    return mqport_security_get_part(descriptor, MQPORT_DACL, present, dacl, defaulted);
}
MQPORT_INLINE BOOL SetSecurityDescriptorOwner(PVOID descriptor, PSID owner, BOOL defaulted) {
    return mqport_security_set_part(descriptor, MQPORT_OWNER, TRUE, owner, defaulted);
}
MQPORT_INLINE BOOL SetSecurityDescriptorGroup(PVOID descriptor, PSID group, BOOL defaulted) {
    return mqport_security_set_part(descriptor, MQPORT_GROUP, TRUE, group, defaulted);
}
MQPORT_INLINE BOOL SetSecurityDescriptorSacl(PVOID descriptor, BOOL present, PACL sacl, BOOL defaulted) {
    return mqport_security_set_part(descriptor, MQPORT_SACL, present, sacl, defaulted);
}
MQPORT_INLINE BOOL SetSecurityDescriptorDacl(PVOID descriptor, BOOL present, PACL dacl, BOOL defaulted) {
    return mqport_security_set_part(descriptor, MQPORT_DACL, present, dacl, defaulted);
}
