/* Streams, and objects that save themselves to one. */
#pragma once

#include <unknwn.h>

MQPORT_DECLARE_IID(ISequentialStream, 0x0C733A30, 0x2A1C, 0x11CE, 0xAD, 0xE5, 0x00, 0xAA, 0x00, 0x44, 0x77,
                   0x3D);
MQPORT_DECLARE_IID(IStream, 0x0000000C, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
MQPORT_DECLARE_IID(IPersist, 0x0000010C, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
MQPORT_DECLARE_IID(IPersistStream, 0x00000109, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
/* Only its IID: there is no structured storage here. */
MQPORT_DECLARE_IID(IPersistStorage, 0x0000010A, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
typedef IStream* LPSTREAM;
typedef IPersist* LPPERSIST;
typedef IPersistStream* LPPERSISTSTREAM;
typedef HANDLE HGLOBAL;

typedef enum tagSTREAM_SEEK { STREAM_SEEK_SET = 0, STREAM_SEEK_CUR = 1, STREAM_SEEK_END = 2 } STREAM_SEEK;
typedef enum tagSTATFLAG { STATFLAG_DEFAULT = 0, STATFLAG_NONAME = 1 } STATFLAG;
typedef enum tagSTGTY { STGTY_STORAGE = 1, STGTY_STREAM = 2 } STGTY;
typedef enum tagSTGC { STGC_DEFAULT = 0 } STGC;
#define STGM_READ 0
#define STGM_WRITE 1
#define STGM_READWRITE 2

typedef struct tagSTATSTG {
    LPOLESTR pwcsName;
    DWORD type;
    ULARGE_INTEGER cbSize;
    FILETIME mtime;
    FILETIME ctime;
    FILETIME atime;
    DWORD grfMode;
    DWORD grfLocksSupported;
    CLSID clsid;
    DWORD grfStateBits;
    DWORD reserved;
} STATSTG;

/* clang-format off */
MQPORT_INTERFACE(ISequentialStream, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(ISequentialStream);
    MQPORT_METHOD(ISequentialStream, Read, void* bytes, ULONG size, ULONG* size_read);
    MQPORT_METHOD(ISequentialStream, Write, const void* bytes, ULONG size, ULONG* size_written);
};

MQPORT_INTERFACE(IStream, ISequentialStream) {
    MQPORT_IUNKNOWN_METHODS(IStream);
#ifndef __cplusplus
    MQPORT_METHOD(IStream, Read, void* bytes, ULONG size, ULONG* size_read);
    MQPORT_METHOD(IStream, Write, const void* bytes, ULONG size, ULONG* size_written);
#endif
    MQPORT_METHOD(IStream, Seek, LARGE_INTEGER move, DWORD origin, ULARGE_INTEGER* position);
    MQPORT_METHOD(IStream, SetSize, ULARGE_INTEGER size);
    MQPORT_METHOD(IStream, CopyTo, IStream* target, ULARGE_INTEGER size, ULARGE_INTEGER* size_read,
                  ULARGE_INTEGER* size_written);
    MQPORT_METHOD(IStream, Commit, DWORD flags);
    MQPORT_METHOD_0(IStream, Revert);
    MQPORT_METHOD(IStream, LockRegion, ULARGE_INTEGER offset, ULARGE_INTEGER size, DWORD type);
    MQPORT_METHOD(IStream, UnlockRegion, ULARGE_INTEGER offset, ULARGE_INTEGER size, DWORD type);
    MQPORT_METHOD(IStream, Stat, STATSTG* facts, DWORD flags);
    MQPORT_METHOD(IStream, Clone, IStream** copy);
};

MQPORT_INTERFACE(IPersist, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IPersist);
    MQPORT_METHOD(IPersist, GetClassID, CLSID* clsid);
};

MQPORT_INTERFACE(IPersistStream, IPersist) {
    MQPORT_IUNKNOWN_METHODS(IPersistStream);
#ifndef __cplusplus
    MQPORT_METHOD(IPersistStream, GetClassID, CLSID* clsid);
#endif
    MQPORT_METHOD_0(IPersistStream, IsDirty);
    MQPORT_METHOD(IPersistStream, Load, IStream* stream);
    MQPORT_METHOD(IPersistStream, Save, IStream* stream, BOOL clear_dirty);
    MQPORT_METHOD(IPersistStream, GetSizeMax, ULARGE_INTEGER* size);
};
/* clang-format on */

MQPORT_BEGIN_C

/* `memory` must be null: the stream always owns its bytes. */
MQPORT_API HRESULT CreateStreamOnHGlobal(HGLOBAL memory, BOOL delete_on_release,
                                         LPSTREAM* stream) MQPORT_NOEXCEPT;
MQPORT_API HRESULT WriteClassStm(LPSTREAM stream, REFCLSID clsid) MQPORT_NOEXCEPT;
MQPORT_API HRESULT ReadClassStm(LPSTREAM stream, CLSID* clsid) MQPORT_NOEXCEPT;
MQPORT_API HRESULT OleSaveToStream(LPPERSISTSTREAM object, LPSTREAM stream) MQPORT_NOEXCEPT;
MQPORT_API HRESULT OleLoadFromStream(LPSTREAM stream, REFIID iid, LPVOID* object) MQPORT_NOEXCEPT;

MQPORT_END_C
