/* Part of win32_api.h: the UUID functions of rpc.h. */
#pragma once

#include <mqport/win32_base.h>
#include <mqport/win32_memory.h>

#define RPC_S_OK 0
#define RPC_S_OUT_OF_MEMORY 14
#define RPC_S_INVALID_ARG 87
#define RPC_S_INVALID_STRING_UUID 1705
#define RPC_S_UUID_NO_ADDRESS 1739
#define RPC_S_UUID_LOCAL_ONLY 1824

typedef LONG RPC_STATUS;
typedef unsigned char* RPC_CSTR;
/* Windows has unsigned short, which is its WCHAR. */
typedef WCHAR* RPC_WSTR;

MQPORT_BEGIN_C
MQPORT_API RPC_STATUS mqport_uuid_create(GUID* uuid) MQPORT_NOEXCEPT;
MQPORT_API RPC_STATUS mqport_uuid_to_text(size_t width, const GUID* uuid,
                                          LPVOID text_pointer) MQPORT_NOEXCEPT;
MQPORT_API RPC_STATUS mqport_uuid_from_text(size_t width, LPCVOID text, GUID* uuid) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_INLINE RPC_STATUS UuidCreate(GUID* uuid) { return mqport_uuid_create(uuid); }
MQPORT_INLINE RPC_STATUS UuidCreateNil(GUID* uuid) { return mqport_uuid_from_text(1, NULL, uuid); }
MQPORT_INLINE int UuidEqual(const GUID* a, const GUID* b, RPC_STATUS* status) {
    GUID nil;
    *status = UuidCreateNil(&nil);
    return memcmp(a ? a : &nil, b ? b : &nil, sizeof nil) == 0;
}
MQPORT_INLINE int UuidIsNil(const GUID* uuid, RPC_STATUS* status) { return UuidEqual(uuid, NULL, status); }

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_UUID_FORMS(X, T)                                             \
    MQPORT_INLINE RPC_STATUS UuidToString##X(const GUID* uuid, T** text) {  \
        return mqport_uuid_to_text(sizeof(T), uuid, text);                  \
    }                                                                       \
    MQPORT_INLINE RPC_STATUS UuidFromString##X(const T* text, GUID* uuid) { \
        return mqport_uuid_from_text(sizeof(T), text, uuid);                \
    }                                                                       \
    MQPORT_INLINE RPC_STATUS RpcStringFree##X(T** text) {                   \
        *text = (T*)LocalFree(*text);                                       \
        return RPC_S_OK;                                                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_UUID_FORMS(A, unsigned char)
MQPORT_UUID_FORMS(W, WCHAR)

#define UuidToString MQPORT_AW(UuidToString)
#define UuidFromString MQPORT_AW(UuidFromString)
#define RpcStringFree MQPORT_AW(RpcStringFree)
