/* The structures that aclapi.h takes. */
#pragma once

#include <mqport/win32.h>
#include <mqport/win32_security.h>
#include <windows.h>

typedef enum _ACCESS_MODE {
    NOT_USED_ACCESS,
    GRANT_ACCESS,
    SET_ACCESS,
    DENY_ACCESS,
    REVOKE_ACCESS,
    SET_AUDIT_SUCCESS,
    SET_AUDIT_FAILURE
} ACCESS_MODE;

typedef enum _MULTIPLE_TRUSTEE_OPERATION {
    NO_MULTIPLE_TRUSTEE,
    TRUSTEE_IS_IMPERSONATE
} MULTIPLE_TRUSTEE_OPERATION;
typedef enum _TRUSTEE_FORM { TRUSTEE_IS_SID, TRUSTEE_IS_NAME, TRUSTEE_BAD_FORM } TRUSTEE_FORM;

typedef enum _TRUSTEE_TYPE {
    TRUSTEE_IS_UNKNOWN,
    TRUSTEE_IS_USER,
    TRUSTEE_IS_GROUP,
    TRUSTEE_IS_DOMAIN,
    TRUSTEE_IS_ALIAS,
    TRUSTEE_IS_WELL_KNOWN_GROUP,
    TRUSTEE_IS_DELETED,
    TRUSTEE_IS_INVALID,
    TRUSTEE_IS_COMPUTER
} TRUSTEE_TYPE;

#define NO_INHERITANCE 0x0
#define SUB_OBJECTS_ONLY_INHERIT 0x1
#define SUB_CONTAINERS_ONLY_INHERIT 0x2
#define SUB_CONTAINERS_AND_OBJECTS_INHERIT 0x3
#define INHERIT_NO_PROPAGATE 0x4
#define INHERIT_ONLY 0x8

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
#define MQPORT_TRUSTEES(AW, Char)                            \
    typedef struct _TRUSTEE_##AW {                           \
        struct _TRUSTEE_##AW* pMultipleTrustee;              \
        MULTIPLE_TRUSTEE_OPERATION MultipleTrusteeOperation; \
        TRUSTEE_FORM TrusteeForm;                            \
        TRUSTEE_TYPE TrusteeType;                            \
        Char* ptstrName;                                     \
    } TRUSTEE_##AW, *PTRUSTEE_##AW, TRUSTEE##AW;             \
    typedef struct _EXPLICIT_ACCESS_##AW {                   \
        DWORD grfAccessPermissions;                          \
        ACCESS_MODE grfAccessMode;                           \
        DWORD grfInheritance;                                \
        TRUSTEE_##AW Trustee;                                \
    } EXPLICIT_ACCESS_##AW, *PEXPLICIT_ACCESS_##AW, EXPLICIT_ACCESS##AW
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_TRUSTEES(A, CHAR);
MQPORT_TRUSTEES(W, WCHAR);
#undef MQPORT_TRUSTEES

typedef MQPORT_AW(TRUSTEE_) TRUSTEE, *PTRUSTEE;
typedef MQPORT_AW(EXPLICIT_ACCESS_) EXPLICIT_ACCESS, *PEXPLICIT_ACCESS;
