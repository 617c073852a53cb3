/* ITransaction, and the interfaces of a coordinator, which nothing here implements. */
#pragma once

#include <unknwn.h>

MQPORT_DECLARE_IID(ITransaction, 0x0FB15084, 0xAF41, 0x11CE, 0xBD, 0x2B, 0x20, 0x4C, 0x4F, 0x4F, 0x50, 0x20);
MQPORT_DECLARE_IID(ITransactionOptions, 0x3A6AD9E0, 0x23B9, 0x11CF, 0xAD, 0x60, 0x00, 0xAA, 0x00, 0xA7, 0x4C,
                   0xCD);
MQPORT_DECLARE_IID(ITransactionDispenser, 0x3A6AD9E1, 0x23B9, 0x11CF, 0xAD, 0x60, 0x00, 0xAA, 0x00, 0xA7,
                   0x4C, 0xCD);
MQPORT_DECLARE_IID(ITransactionOutcomeEvents, 0x3A6AD9E2, 0x23B9, 0x11CF, 0xAD, 0x60, 0x00, 0xAA, 0x00, 0xA7,
                   0x4C, 0xCD);

#define XACT_S_ASYNC ((HRESULT)0x0004D000L)
#define XACT_S_ABORTING ((HRESULT)0x0004D008L)
#define XACT_E_XTIONEXISTS ((HRESULT)0x8004D013L)
#define XACT_E_INDOUBT ((HRESULT)0x8004D016L)
#define XACT_E_ALREADYINPROGRESS ((HRESULT)0x8004D018L)
#define XACT_E_TMNOTAVAILABLE ((HRESULT)0x8004D01BL)
#define XACT_E_CONNECTION_DOWN ((HRESULT)0x8004D01CL)
#define XACT_E_CONNECTION_DENIED ((HRESULT)0x8004D01DL)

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

typedef enum ISOFLAG {
    ISOFLAG_RETAIN_COMMIT_DC = 1,
    ISOFLAG_RETAIN_COMMIT = 2,
    ISOFLAG_RETAIN_COMMIT_NO = 3,
    ISOFLAG_RETAIN_ABORT_DC = 4,
    ISOFLAG_RETAIN_DONTCARE = 5,
    ISOFLAG_RETAIN_ABORT = 8,
    ISOFLAG_RETAIN_BOTH = 10,
    ISOFLAG_RETAIN_ABORT_NO = 12,
    ISOFLAG_RETAIN_NONE = 15,
    ISOFLAG_OPTIMISTIC = 16,
    ISOFLAG_READONLY = 32
} ISOFLAG;

typedef enum XACTCONST { XACTCONST_TIMEOUTINFINITE = 0 } XACTCONST;

#define MAX_TRAN_DESC 40
typedef struct XACTOPT {
    ULONG ulTimeout;
    char szDescription[MAX_TRAN_DESC];
} XACTOPT;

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

MQPORT_INTERFACE(ITransactionOptions, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(ITransactionOptions);
    MQPORT_METHOD(ITransactionOptions, SetOptions, XACTOPT* options);
    MQPORT_METHOD(ITransactionOptions, GetOptions, XACTOPT* options);
};

MQPORT_INTERFACE(ITransactionDispenser, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(ITransactionDispenser);
    MQPORT_METHOD(ITransactionDispenser, GetOptionsObject, ITransactionOptions** options);
    MQPORT_METHOD(ITransactionDispenser, BeginTransaction, IUnknown* outer, ISOLEVEL level, ULONG flags,
                  ITransactionOptions* options, ITransaction** transaction);
};

MQPORT_INTERFACE(ITransactionOutcomeEvents, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(ITransactionOutcomeEvents);
    MQPORT_METHOD(ITransactionOutcomeEvents, Committed, BOOL retaining, XACTUOW* next, HRESULT result);
    MQPORT_METHOD(ITransactionOutcomeEvents, Aborted, BOID* reason, BOOL retaining, XACTUOW* next,
                  HRESULT result);
    MQPORT_METHOD(ITransactionOutcomeEvents, HeuristicDecision, DWORD decision, BOID* reason, HRESULT result);
    MQPORT_METHOD_0(ITransactionOutcomeEvents, Indoubt);
};
/* clang-format on */
