/* Connection points, and IPersistStreamInit. */
#pragma once

#include <objidl.h>

MQPORT_DECLARE_IID(IConnectionPointContainer, 0xB196B284, 0xBAB4, 0x101A, 0xB6, 0x9C, 0x00, 0xAA, 0x00, 0x34,
                   0x1D, 0x07);
MQPORT_DECLARE_IID(IEnumConnectionPoints, 0xB196B285, 0xBAB4, 0x101A, 0xB6, 0x9C, 0x00, 0xAA, 0x00, 0x34,
                   0x1D, 0x07);
MQPORT_DECLARE_IID(IConnectionPoint, 0xB196B286, 0xBAB4, 0x101A, 0xB6, 0x9C, 0x00, 0xAA, 0x00, 0x34, 0x1D,
                   0x07);
MQPORT_DECLARE_IID(IEnumConnections, 0xB196B287, 0xBAB4, 0x101A, 0xB6, 0x9C, 0x00, 0xAA, 0x00, 0x34, 0x1D,
                   0x07);
MQPORT_DECLARE_IID(IPersistStreamInit, 0x7FD52380, 0x4E07, 0x101B, 0xAE, 0x2D, 0x08, 0x00, 0x2B, 0x2E, 0xC7,
                   0x13);
typedef IConnectionPointContainer* LPCONNECTIONPOINTCONTAINER;
typedef IEnumConnectionPoints* LPENUMCONNECTIONPOINTS;
typedef IConnectionPoint* LPCONNECTIONPOINT;
typedef IEnumConnections* LPENUMCONNECTIONS;
typedef IPersistStreamInit* LPPERSISTSTREAMINIT;

typedef struct tagCONNECTDATA {
    IUnknown* pUnk;
    DWORD dwCookie;
} CONNECTDATA, *LPCONNECTDATA;

/* clang-format off */
MQPORT_INTERFACE(IConnectionPointContainer, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IConnectionPointContainer);
    MQPORT_METHOD(IConnectionPointContainer, EnumConnectionPoints, IEnumConnectionPoints** points);
    MQPORT_METHOD(IConnectionPointContainer, FindConnectionPoint, REFIID iid, IConnectionPoint** point);
};

MQPORT_INTERFACE(IEnumConnectionPoints, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IEnumConnectionPoints);
    MQPORT_METHOD(IEnumConnectionPoints, Next, ULONG count, IConnectionPoint** points, ULONG* fetched);
    MQPORT_METHOD(IEnumConnectionPoints, Skip, ULONG count);
    MQPORT_METHOD_0(IEnumConnectionPoints, Reset);
    MQPORT_METHOD(IEnumConnectionPoints, Clone, IEnumConnectionPoints** copy);
};

MQPORT_INTERFACE(IConnectionPoint, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IConnectionPoint);
    MQPORT_METHOD(IConnectionPoint, GetConnectionInterface, IID* iid);
    MQPORT_METHOD(IConnectionPoint, GetConnectionPointContainer, IConnectionPointContainer** container);
    MQPORT_METHOD(IConnectionPoint, Advise, IUnknown* sink, DWORD* cookie);
    MQPORT_METHOD(IConnectionPoint, Unadvise, DWORD cookie);
    MQPORT_METHOD(IConnectionPoint, EnumConnections, IEnumConnections** connections);
};

MQPORT_INTERFACE(IEnumConnections, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IEnumConnections);
    MQPORT_METHOD(IEnumConnections, Next, ULONG count, CONNECTDATA* connections, ULONG* fetched);
    MQPORT_METHOD(IEnumConnections, Skip, ULONG count);
    MQPORT_METHOD_0(IEnumConnections, Reset);
    MQPORT_METHOD(IEnumConnections, Clone, IEnumConnections** copy);
};

MQPORT_INTERFACE(IPersistStreamInit, IPersist) {
    MQPORT_IUNKNOWN_METHODS(IPersistStreamInit);
#ifndef __cplusplus
    MQPORT_METHOD(IPersistStreamInit, GetClassID, CLSID* clsid);
#endif
    MQPORT_METHOD_0(IPersistStreamInit, IsDirty);
    MQPORT_METHOD(IPersistStreamInit, Load, IStream* stream);
    MQPORT_METHOD(IPersistStreamInit, Save, IStream* stream, BOOL clear_dirty);
    MQPORT_METHOD(IPersistStreamInit, GetSizeMax, ULARGE_INTEGER* size);
    MQPORT_METHOD_0(IPersistStreamInit, InitNew);
};
/* clang-format on */
