// The base of every COM class in the library. It owns QueryInterface, the count, and IDispatch.
//
//     #include <idl/dispatch_tables.hpp>  // From the target mqport_idl: mqoai.h, this file, the tables.
//
//     class Message final : public Implements<IMSMQMessage4, IMSMQMessage3, IMSMQMessage2, IMSMQMessage> {
//     public:
//         STDMETHODIMP get_Priority(LONG* out) noexcept override;  // Fills all four vtables.
//     };
//
//     ComPtr<Message> message = make<Message>();
//     ComPtr<IMSMQMessage3> version_3 = message;     // Or message.as<IMSMQMessage3>(), by QueryInterface.
//     IDispatch* for_scripts = message->identity();  // The first interface listed; adds no reference.
//     ComPtr<Message> ours = implementation_of<Message>(any_unknown);  // Null if it is something else.
//
// List the default interface first, and of a chain only the newest. ISupportErrorInfo comes unlisted.
// Interfaces without IDispatch (ITransaction, IEnumVARIANT) are listed like any other. A class that lists
// IDispatch itself, or a dispinterface, writes the four IDispatch methods.
//
// To hide a listed interface at run time, override offers(). The first one still offered then answers for
// IDispatch, even through a pointer that was handed out earlier:
//
//     class Management final : public Implements<IMSMQQueueManagement, IMSMQOutgoingQueueManagement> {
//         bool offers(REFIID iid) const noexcept override {
//             return (iid == IID_IMSMQOutgoingQueueManagement) == is_outgoing();
//         }
//     };
#pragma once

#include <atomic>
#include <comkit/dispatch.hpp>
#include <comkit/uncancellable.hpp>
#include <mqport/owned.hpp>
#include <type_traits>
#include <utility>

namespace mqport {

/// Specialise this for an interface whose base is not IUnknown. A dual interface also has a `table`.
template <class Interface>
struct InterfaceTraits {
    static_assert(!std::is_base_of_v<IDispatch, Interface> || std::is_same_v<IDispatch, Interface>,
                  "include the generated dispatch tables of this interface first");
    using Base = IUnknown;
};

namespace detail {

template <class Interface>
concept Dual = requires { InterfaceTraits<Interface>::table; };

template <class Interface>
constexpr bool is_or_extends(REFIID iid) noexcept {
    if constexpr (std::is_same_v<Interface, IUnknown>) {
        return false;
    } else {
        return iid == __uuidof(Interface) || is_or_extends<typename InterfaceTraits<Interface>::Base>(iid);
    }
}

/// Gives one dual interface its own IDispatch, since a name's DISPID differs between versions.
template <class Owner, class Interface>
class DualFacet : public Interface {
public:
    STDMETHODIMP GetTypeInfoCount(UINT* count) noexcept final { return dispatch::get_type_info_count(count); }
    STDMETHODIMP GetTypeInfo(UINT, LCID, ITypeInfo** info) noexcept final {
        return dispatch::get_type_info(info);
    }
    STDMETHODIMP GetIDsOfNames(REFIID reserved, LPOLESTR* names, UINT count, LCID,
                               DISPID* ids) noexcept final {
        return dispatch::get_ids_of_names(*dispatch_target().table, reserved, names, count, ids);
    }
    STDMETHODIMP Invoke(DISPID id, REFIID reserved, LCID, WORD flags, DISPPARAMS* arguments, VARIANT* result,
                        EXCEPINFO* exception, UINT* bad_argument) noexcept final {
        return dispatch::invoke(dispatch_target(), id, reserved, flags, arguments, result, exception,
                                bad_argument);
    }

private:
    dispatch::Target dispatch_target() noexcept {
        return static_cast<Owner*>(this)->own_or_first_offered(__uuidof(Interface),
                                                               {this, &InterfaceTraits<Interface>::table});
    }
};

template <class Owner, class Interface>
using Facet = std::conditional_t<Dual<Interface>, DualFacet<Owner, Interface>, Interface>;

/// What implementation_of() casts from.
class Implementation : public ISupportErrorInfo {
public:
    static constexpr IID iid{0x6f1c2b7e, 0x54a3, 0x4d09, {0x9b, 0x6e, 0x21, 0xc8, 0x7d, 0x40, 0xe5, 0x3a}};
    /// Not S_OK, which a careless foreign QueryInterface may give for every IID.
    static constexpr HRESULT recognised = 0x00044D51;

    Implementation() = default;
    Implementation(const Implementation&) = delete;
    Implementation& operator=(const Implementation&) = delete;
    virtual ~Implementation() = default;
};

template <class First, class...>
struct FirstOf {
    using Type = First;
};

}  // namespace detail

template <class... Interfaces>
class Implements : public detail::Facet<Implements<Interfaces...>, Interfaces>...,
                   public detail::Implementation {
public:
    STDMETHODIMP QueryInterface(REFIID wanted, void** object) noexcept final {
        if (!object) return E_POINTER;
        *object = find_interface(wanted);
        if (!*object) return E_NOINTERFACE;
        AddRef();
        return wanted == Implementation::iid ? Implementation::recognised : S_OK;
    }

    STDMETHODIMP_(ULONG) AddRef() noexcept final {
        return references_.fetch_add(1, std::memory_order_relaxed) + 1;
    }

    STDMETHODIMP_(ULONG) Release() noexcept final {
        const ULONG left = references_.fetch_sub(1, std::memory_order_acq_rel) - 1;
        if (left == 0) {
            const detail::Uncancellable uncancellable;
            delete this;
        }
        return left;
    }

    STDMETHODIMP InterfaceSupportsErrorInfo(REFIID wanted) noexcept override {
        return (detail::is_or_extends<Interfaces>(wanted) || ...) ? S_OK : S_FALSE;
    }

    /// The first interface listed, whose address is the object's IUnknown. Adds no reference.
    auto* identity() noexcept { return pointer_to<typename detail::FirstOf<Interfaces...>::Type>(); }

protected:
    /// For a weak reference: adds a reference unless the last one has gone.
    bool try_add_ref() noexcept {
        ULONG count = references_.load(std::memory_order_relaxed);
        while (count != 0 &&
               !references_.compare_exchange_weak(count, count + 1, std::memory_order_relaxed)) {
        }
        return count != 0;
    }

    /// Asked only about listed interfaces. A base is offered while any interface that extends it is.
    virtual bool offers(REFIID /*listed*/) const noexcept { return true; }

private:
    template <class, class>
    friend class detail::DualFacet;

    template <class Interface>
    Interface* pointer_to() noexcept {
        return static_cast<detail::Facet<Implements, Interface>*>(this);
    }

    void* find_interface(REFIID wanted) noexcept {
        if (wanted == IID_IUnknown) return identity();
        if (wanted == IID_ISupportErrorInfo) return static_cast<ISupportErrorInfo*>(this);
        if (wanted == Implementation::iid) return static_cast<Implementation*>(this);
        void* found = nullptr;
        ((found = found ? found : match<Interfaces>(wanted)), ...);
        return found;
    }

    template <class Interface>
    void* match(REFIID wanted) noexcept {
        // IDispatch keeps one address, whichever interface answers for it.
        const bool available = wanted == IID_IDispatch || offers(__uuidof(Interface));
        return available && detail::is_or_extends<Interface>(wanted) ? pointer_to<Interface>() : nullptr;
    }

    dispatch::Target own_or_first_offered(REFIID listed, dispatch::Target own) noexcept {
        if (offers(listed)) return own;
        dispatch::Target found;
        ((found = found.object ? found : target_if_offered<Interfaces>()), ...);
        return found.object ? found : own;
    }

    template <class Interface>
    dispatch::Target target_if_offered() noexcept {
        if constexpr (detail::Dual<Interface>) {
            if (offers(__uuidof(Interface)))
                return {pointer_to<Interface>(), &InterfaceTraits<Interface>::table};
        }
        return {};
    }

    std::atomic<ULONG> references_{1};
};

template <class Class, class... Arguments>
ComPtr<Class> make(Arguments&&... arguments) {
    return ComPtr<Class>::adopt(new Class(std::forward<Arguments>(arguments)...));
}

/// The object behind an interface pointer, or null if the pointer is null, foreign, or of another class.
template <class Class>
ComPtr<Class> implementation_of(IUnknown* object) noexcept {
    using detail::Implementation;
    void* answer = nullptr;
    const HRESULT result = object ? object->QueryInterface(Implementation::iid, &answer) : E_POINTER;
    if (FAILED(result)) return nullptr;
    const auto reference = ComPtr<IUnknown>::adopt(static_cast<IUnknown*>(answer));
    if (result != Implementation::recognised) return nullptr;
    return dynamic_cast<Class*>(static_cast<Implementation*>(answer));
}

}  // namespace mqport
