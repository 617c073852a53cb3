// What an event sink needs: CComObject with its COM map, and IDispEventSimpleImpl with its sink map.
#pragma once

#include <atlbase.h>

#include <array>
#include <atomic>
#include <mutex>
#include <new>
#include <type_traits>
#include <utility>

enum CALLCONV { CC_CDECL = 1, CC_STDCALL = 4 };

namespace ATL {

// Every object is safe on any thread, whichever it names.
struct CComMultiThreadModel {};
struct CComMultiThreadModelNoCS {};
struct CComSingleThreadModel {};
using CComObjectThreadModel = CComMultiThreadModel;

template <class ThreadModel>
class CComObjectRootEx {
public:
    class ObjectLock : CComCritSecLock<CComObjectRootEx> {
    public:
        ObjectLock(CComObjectRootEx* object) : CComCritSecLock<CComObjectRootEx>{*object} {}
    };

    HRESULT FinalConstruct() noexcept { return S_OK; }
    void FinalRelease() noexcept {}
    ULONG InternalAddRef() noexcept { return static_cast<ULONG>(InterlockedIncrement(&m_dwRef)); }
    ULONG InternalRelease() noexcept { return static_cast<ULONG>(InterlockedDecrement(&m_dwRef)); }
    HRESULT Lock() noexcept { return section_.Lock(); }
    HRESULT Unlock() noexcept { return section_.Unlock(); }

    LONG m_dwRef = 0;

private:
    CComAutoCriticalSection section_;
};
using CComObjectRoot = CComObjectRootEx<CComObjectThreadModel>;

template <class Base>
class CComObject final : public Base {
public:
    CComObject(void* = nullptr) {}
    ~CComObject() {
        // So that a reference taken and released meanwhile does not delete the object again.
        this->m_dwRef = 1;
        this->FinalRelease();
    }

    // The new object has no references.
    static HRESULT CreateInstance(CComObject** out) {
        if (!out) return E_POINTER;
        *out = nullptr;
        std::unique_ptr<CComObject> object{new (std::nothrow) CComObject};
        if (!object) return E_OUTOFMEMORY;
        object->InternalAddRef();
        const HRESULT result = object->FinalConstruct();
        object->InternalRelease();
        if (SUCCEEDED(result)) *out = object.release();
        return result;
    }

    HRESULT QueryInterface(REFIID iid, void** out) override {
        if (!out) return E_POINTER;
        *out = this->mqport_interface(iid);
        if (!*out) return E_NOINTERFACE;
        AddRef();
        return S_OK;
    }
    template <class Interface>
    HRESULT QueryInterface(Interface** out) {
        return QueryInterface(__uuidof(Interface), reinterpret_cast<void**>(out));
    }
    ULONG AddRef() override { return this->InternalAddRef(); }
    ULONG Release() override {
        const ULONG left = this->InternalRelease();
        if (left == 0) delete this;
        return left;
    }
};

// Accepted and not read: a handler's own parameters say what it takes.
struct _ATL_FUNC_INFO {
    CALLCONV cc;
    VARTYPE vtReturn;
    SHORT nParams;
    VARTYPE pVarTypes[8];
};

namespace detail {

/// The handler borrows what `value` holds.
template <class Parameter>
Parameter event_argument(_variant_t& value) {
    if constexpr (std::is_same_v<Parameter, IDispatch*>) {
        return value.ChangeType(VT_DISPATCH), value.pdispVal;
    } else if constexpr (std::is_same_v<Parameter, IUnknown*>) {
        return value.ChangeType(VT_UNKNOWN), value.punkVal;
    } else if constexpr (std::is_same_v<Parameter, BSTR>) {
        return value.ChangeType(VT_BSTR), value.bstrVal;
    } else {
        static_assert(!std::is_pointer_v<Parameter>,
                      "An event handler takes numbers, BSTR, VARIANT and IDispatch*");
        return value;
    }
}

template <class Sink, class Result, class Owner, class... Parameters>
HRESULT handle_event(Sink* sink, Result (Owner::*handler)(Parameters...), const DISPPARAMS& given) {
    if (given.cArgs != sizeof...(Parameters)) return DISP_E_BADPARAMCOUNT;
    std::array<_variant_t, sizeof...(Parameters)> values;
    std::reverse_copy(given.rgvarg, given.rgvarg + given.cArgs, values.begin());
    [&]<size_t... index>(std::index_sequence<index...>) {
        (sink->*handler)(event_argument<Parameters>(values[index])...);
    }(std::index_sequence_for<Parameters...>{});
    return S_OK;
}

}  // namespace detail

// The source holds no reference to the sink, which must disconnect before it is destroyed. Handlers run on
// another thread, so disconnecting waits for one that is running.
template <UINT Id, class Sink, const IID* Events>
class IDispEventSimpleImpl {
public:
    IDispEventSimpleImpl() = default;
    IDispEventSimpleImpl(const IDispEventSimpleImpl&) = delete;
    IDispEventSimpleImpl& operator=(const IDispEventSimpleImpl&) = delete;
    ~IDispEventSimpleImpl() { drop_receiver(); }

    HRESULT DispEventAdvise(IUnknown* source, const IID* events = Events) noexcept {
        if (m_dwEventCookie != unconnected) return E_UNEXPECTED;
        drop_receiver();
        receiver_ = new (std::nothrow) Receiver{this};
        if (!receiver_) return E_OUTOFMEMORY;
        DWORD cookie = 0;
        const HRESULT result = AtlAdvise(source, receiver_, *events, &cookie);
        if (SUCCEEDED(result)) m_dwEventCookie = cookie;
        return result;
    }
    HRESULT DispEventUnadvise(IUnknown* source, const IID* events = Events) noexcept {
        const HRESULT result = AtlUnadvise(source, *events, m_dwEventCookie);
        if (FAILED(result)) return result;
        m_dwEventCookie = unconnected;
        drop_receiver();
        return result;
    }
    HRESULT Advise(IUnknown* source) noexcept { return DispEventAdvise(source); }
    HRESULT Unadvise(IUnknown* source) noexcept { return DispEventUnadvise(source); }

    DWORD m_dwEventCookie = unconnected;

private:
    static constexpr DWORD unconnected = 0xFEFEFEFE;

    // An object of its own, since the sink need not be a COM object, and the source may release it later.
    struct Receiver final : IDispatch {
        explicit Receiver(IDispEventSimpleImpl* sink) noexcept : owner{sink} {}
        Receiver(const Receiver&) = delete;
        Receiver& operator=(const Receiver&) = delete;

        HRESULT QueryInterface(REFIID iid, void** out) override {
            if (!out) return E_POINTER;
            *out = iid == IID_IUnknown || iid == IID_IDispatch || iid == *Events ? this : nullptr;
            if (!*out) return E_NOINTERFACE;
            AddRef();
            return S_OK;
        }
        ULONG AddRef() override { return ++references; }
        ULONG Release() override {
            const ULONG left = --references;
            if (left == 0) delete this;
            return left;
        }
        HRESULT GetTypeInfoCount(UINT*) override { return E_NOTIMPL; }
        HRESULT GetTypeInfo(UINT, LCID, ITypeInfo**) override { return E_NOTIMPL; }
        HRESULT GetIDsOfNames(REFIID, LPOLESTR*, UINT, LCID, DISPID*) override { return E_NOTIMPL; }
        HRESULT Invoke(DISPID member, REFIID, LCID, WORD, DISPPARAMS* given, VARIANT*, EXCEPINFO*,
                       UINT*) override {
            try {
                const std::lock_guard lock{handling};
                if (!owner) return S_OK;
                return given ? static_cast<Sink*>(owner)->mqport_event(Id, *Events, member, *given)
                             : E_POINTER;
            } catch (const _com_error& error) {
                return error.Error();
            } catch (const CAtlException& error) {
                return error;
            } catch (const std::exception&) {
                return E_FAIL;
            }
        }

        IDispEventSimpleImpl* owner;
        std::recursive_mutex handling;
        std::atomic<ULONG> references{1};
    };

    void drop_receiver() noexcept {
        Receiver* const receiver = std::exchange(receiver_, nullptr);
        if (!receiver) return;
        {
            const std::lock_guard lock{receiver->handling};
            receiver->owner = nullptr;
        }
        receiver->Release();
    }

    Receiver* receiver_ = nullptr;
};

template <UINT Id, class Sink, const IID* Events, const GUID* Library = nullptr, WORD Major = 0,
          WORD Minor = 0>
class IDispEventImpl : public IDispEventSimpleImpl<Id, Sink, Events> {};

}  // namespace ATL

// CreateInstance always protects FinalConstruct, and nothing is aggregated or registered.
#define DECLARE_PROTECT_FINAL_CONSTRUCT()
#define DECLARE_NOT_AGGREGATABLE(Class)
#define DECLARE_NO_REGISTRY()

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
// clang-format off
// The first entry answers for IUnknown.
#define BEGIN_COM_MAP(Class)                                                                      \
public:                                                                                           \
    IUnknown* GetUnknown() { return static_cast<IUnknown*>(mqport_interface(IID_IUnknown)); }     \
    void* mqport_interface(REFIID mqport_iid) {
#define COM_INTERFACE_ENTRY2_IID(iid, Interface, Branch)                                          \
        if (mqport_iid == (iid) || mqport_iid == IID_IUnknown)                                    \
            return static_cast<Interface*>(static_cast<Branch*>(this));
#define COM_INTERFACE_ENTRY2(Interface, Branch) COM_INTERFACE_ENTRY2_IID(__uuidof(Interface), Interface, Branch)
#define COM_INTERFACE_ENTRY_IID(iid, Interface) COM_INTERFACE_ENTRY2_IID(iid, Interface, Interface)
#define COM_INTERFACE_ENTRY(Interface) COM_INTERFACE_ENTRY2(Interface, Interface)
#define END_COM_MAP()                                                                             \
        return nullptr;                                                                           \
    }                                                                                             \
    HRESULT QueryInterface(REFIID, void**) override = 0;                                          \
    ULONG AddRef() override = 0;                                                                  \
    ULONG Release() override = 0;

#define BEGIN_SINK_MAP(Class)                                                                     \
public:                                                                                           \
    HRESULT mqport_event(UINT mqport_id, [[maybe_unused]] REFIID mqport_iid, DISPID mqport_member, \
                         const DISPPARAMS& mqport_given) {                                        \
        using mqport_sink = Class;
#define SINK_ENTRY(id, member, handler)                                                           \
        if (mqport_id == (id) && mqport_member == (member))                                       \
            return ::ATL::detail::handle_event(this, &mqport_sink::handler, mqport_given);
#define SINK_ENTRY_EX(id, iid, member, handler) if (mqport_iid == (iid)) { SINK_ENTRY(id, member, handler) }
#define SINK_ENTRY_INFO(id, iid, member, handler, info) (void)(info); SINK_ENTRY_EX(id, iid, member, handler)
#define END_SINK_MAP()                                                                            \
        return S_OK;                                                                              \
    }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
