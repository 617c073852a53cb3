/* The way to a transaction coordinator. There is none, so each call fails with XACT_E_TMNOTAVAILABLE. */
#pragma once

#include <windows.h>

#define OLE_TM_CONFIG_VERSION_1 1
#define OLE_TM_FLAG_NONE 0x0
#define OLE_TM_FLAG_NODEMANDSTART 0x1

typedef struct _OLE_TM_CONFIG_PARAMS_V1 {
    DWORD dwVersion;
    DWORD dwcConcurrencyHint;
} OLE_TM_CONFIG_PARAMS_V1;

MQPORT_INLINE HRESULT DtcGetTransactionManagerExA(LPCSTR host, LPCSTR name, REFIID iid, DWORD options,
                                                  void* configuration, void** object) {
    (void)host, (void)name, (void)iid, (void)options, (void)configuration;
    if (!object) return E_INVALIDARG;
    *object = NULL;
    return XACT_E_TMNOTAVAILABLE;
}
MQPORT_INLINE HRESULT DtcGetTransactionManagerExW(LPCWSTR host, LPCWSTR name, REFIID iid, DWORD options,
                                                  void* configuration, void** object) {
    (void)host, (void)name;
    return DtcGetTransactionManagerExA(NULL, NULL, iid, options, configuration, object);
}
MQPORT_INLINE HRESULT DtcGetTransactionManager(LPCSTR host, LPCSTR name, REFIID iid, DWORD reserved,
                                               WORD reserved_size, void* reserved_data, void** object) {
    (void)reserved_size;
    return DtcGetTransactionManagerExA(host, name, iid, reserved, reserved_data, object);
}

#define DtcGetTransactionManagerC DtcGetTransactionManager
#define DtcGetTransactionManagerEx MQPORT_AW(DtcGetTransactionManagerEx)
