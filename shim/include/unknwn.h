/* IUnknown and IClassFactory. */
#pragma once

#include <winerror.h>
#include <wtypes.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
#ifdef __cplusplus
#define STDMETHOD(name) virtual HRESULT name
#define STDMETHOD_(type, name) virtual type name
#define PURE = 0
#else
#define STDMETHOD(name) HRESULT(*name)
#define STDMETHOD_(type, name) type(*name)
#define PURE
#endif
#define STDMETHODIMP HRESULT
#define STDMETHODIMP_(type) type
#define STDAPI EXTERN_C HRESULT
#define STDAPI_(type) EXTERN_C type
/* NOLINTEND(bugprone-macro-parentheses) */

MQPORT_DECLARE_IID(IUnknown, 0x00000000, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
MQPORT_DECLARE_IID(IClassFactory, 0x00000001, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
typedef IUnknown* LPUNKNOWN;
typedef IClassFactory* LPCLASSFACTORY;

#ifdef __cplusplus
extern "C++" {
struct IUnknown {
    virtual HRESULT QueryInterface(REFIID iid, void** object) = 0;
    virtual ULONG AddRef() = 0;
    virtual ULONG Release() = 0;

    template <class Interface>
    HRESULT QueryInterface(Interface** object) {
        return QueryInterface(__uuidof(Interface), reinterpret_cast<void**>(object));
    }
};

template <class Interface>
    requires std::is_base_of_v<IUnknown, Interface>
void** IID_PPV_ARGS_Helper(Interface** object) noexcept {
    return reinterpret_cast<void**>(object);
}
}
#define IID_PPV_ARGS(object) __uuidof(**(object)), IID_PPV_ARGS_Helper(object)
#else
MQPORT_INTERFACE(IUnknown, void) { MQPORT_IUNKNOWN_METHODS(IUnknown); };
#ifdef COBJMACROS
#include <mqport/c_macros.h>
#endif
#endif

/* clang-format off */
MQPORT_INTERFACE(IClassFactory, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IClassFactory);
    MQPORT_METHOD(IClassFactory, CreateInstance, IUnknown* outer, REFIID iid, void** object);
    MQPORT_METHOD(IClassFactory, LockServer, BOOL lock);
};
/* clang-format on */
