/* ITransaction. */
#pragma once

#include <unknwn.h>

MQPORT_DECLARE_IID(ITransaction, 0x0FB15084, 0xAF41, 0x11CE, 0xBD, 0x2B, 0x20, 0x4C, 0x4F, 0x4F, 0x50, 0x20);

typedef struct BOID {
    BYTE rgb[16];
} BOID, XACTUOW;

typedef LONG ISOLEVEL;

typedef enum ISOLATIONLEVEL {
    ISOLATIONLEVEL_UNSPECIFIED = -1,
    ISOLATIONLEVEL_CHAOS = 0x10,
    ISOLATIONLEVEL_READUNCOMMITTED = 0x100,
    ISOLATIONLEVEL_BROWSE = 0x100,
    ISOLATIONLEVEL_CURSORSTABILITY = 0x1000,
    ISOLATIONLEVEL_READCOMMITTED = 0x1000,
    ISOLATIONLEVEL_REPEATABLEREAD = 0x10000,
    ISOLATIONLEVEL_SERIALIZABLE = 0x100000,
    ISOLATIONLEVEL_ISOLATED = 0x100000
} ISOLATIONLEVEL;

typedef enum XACTTC {
    XACTTC_NONE = 0,
    XACTTC_SYNC_PHASEONE = 1,
    XACTTC_SYNC_PHASETWO = 2,
    XACTTC_SYNC = 2,
    XACTTC_ASYNC_PHASEONE = 4,
    XACTTC_ASYNC = 4
} XACTTC;

typedef struct XACTTRANSINFO {
    XACTUOW uow;
    ISOLEVEL isoLevel;
    ULONG isoFlags;
    DWORD grfTCSupported;
    DWORD grfRMSupported;
    DWORD grfTCSupportedRetaining;
    DWORD grfRMSupportedRetaining;
} XACTTRANSINFO;

/* clang-format off */
MQPORT_INTERFACE(ITransaction, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(ITransaction);
    MQPORT_METHOD(ITransaction, Commit, BOOL retaining, DWORD commit_flags, DWORD resource_flags);
    MQPORT_METHOD(ITransaction, Abort, BOID* reason, BOOL retaining, BOOL asynchronous);
    MQPORT_METHOD(ITransaction, GetTransactionInfo, XACTTRANSINFO* info);
};
/* clang-format on */
