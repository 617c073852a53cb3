/* Editing an access-control list by trustee. */
#pragma once

#include <accctrl.h>

MQPORT_BEGIN_C
/* Returns an error code. LocalFree frees the new list. */
MQPORT_API DWORD mqport_acl_merge(BOOL wide, ULONG count, LPCVOID entries, PACL old_acl,
                                  PACL* new_acl) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
#define MQPORT_ACL_EDITING(AW, Char, wide)                                                                  \
    MQPORT_INLINE DWORD SetEntriesInAcl##AW(ULONG count, PEXPLICIT_ACCESS_##AW entries, PACL old_acl,       \
                                            PACL* new_acl) {                                                \
        return mqport_acl_merge(wide, count, entries, old_acl, new_acl);                                    \
    }                                                                                                       \
    MQPORT_INLINE void BuildTrusteeWithName##AW(PTRUSTEE_##AW trustee, const Char* name) {                  \
        memset(trustee, 0, sizeof *trustee);                                                                \
        trustee->TrusteeForm = TRUSTEE_IS_NAME;                                                             \
        trustee->ptstrName = (Char*)name;                                                                   \
    }                                                                                                       \
    MQPORT_INLINE void BuildTrusteeWithSid##AW(PTRUSTEE_##AW trustee, PSID sid) {                           \
        BuildTrusteeWithName##AW(trustee, (Char*)sid);                                                      \
        trustee->TrusteeForm = TRUSTEE_IS_SID;                                                              \
    }                                                                                                       \
    MQPORT_INLINE void BuildExplicitAccessWithName##AW(PEXPLICIT_ACCESS_##AW entry, const Char* name,       \
                                                       DWORD rights, ACCESS_MODE mode, DWORD inheritance) { \
        entry->grfAccessPermissions = rights;                                                               \
        entry->grfAccessMode = mode;                                                                        \
        entry->grfInheritance = inheritance;                                                                \
        BuildTrusteeWithName##AW(&entry->Trustee, name);                                                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_ACL_EDITING(A, CHAR, FALSE)
MQPORT_ACL_EDITING(W, WCHAR, TRUE)
#undef MQPORT_ACL_EDITING

#define SetEntriesInAcl MQPORT_AW(SetEntriesInAcl)
#define BuildTrusteeWithName MQPORT_AW(BuildTrusteeWithName)
#define BuildTrusteeWithSid MQPORT_AW(BuildTrusteeWithSid)
#define BuildExplicitAccessWithName MQPORT_AW(BuildExplicitAccessWithName)
