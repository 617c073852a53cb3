#include "vtable_calls.hpp"

#include <mqport/owned.hpp>

namespace robustness {
namespace {

template <class Type>
Type unpack(VARIANT* from) {
    using Pointee = std::remove_pointer_t<Type>;
    if (!from) return Type{};
    if constexpr (std::is_same_v<Type, VARIANT>) {
        return *from;
    } else if constexpr (std::is_same_v<Type, VARIANT*>) {
        return from;
    } else if constexpr (std::is_same_v<Type, BSTR>) {
        return from->vt == VT_BSTR ? from->bstrVal : nullptr;
    } else if constexpr (std::is_integral_v<Type>) {
        return static_cast<Type>(from->lVal);
    } else if constexpr (std::is_base_of_v<IUnknown, Pointee>) {
        // The VARIANT keeps the object alive.
        return from->vt == VT_DISPATCH ? mqport::ComPtr<IDispatch>{from->pdispVal}.as<Pointee>().get()
                                       : nullptr;
    } else {
        return reinterpret_cast<Type>(&from->llVal);
    }
}

/// Pointers to members differ only in type, so one instantiation serves every interface.
template <class... Types>
VtableCall vtable_call(HRESULT (IDispatch::*method)(Types...)) {
    return [method](IDispatch* self, [[maybe_unused]] VARIANT* const* arguments) {
        return [&]<std::size_t... i>(std::index_sequence<i...>) {
            return (self->*method)(unpack<Types>(arguments[i])...);
        }(std::index_sequence_for<Types...>{});
    };
}

}  // namespace

const Declarations& declarations() {
    static const Declarations all = [] {
        Declarations listed;
        const auto add = [&](const char* name, auto method) { listed.methods[name] = vtable_call(method); };
        const auto add_interface = [&](const char* name, REFIID iid) { listed.interfaces[name] = iid; };
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define LIST_INTERFACE(Interface, Base, iid) add_interface(#Interface, iid);
#define LIST_COCLASS(Class) listed.classes.push_back(CLSID_##Class);
#define LIST_METHOD(Interface, method, types)                              \
    add(#Interface "::" #method, static_cast<HRESULT(IDispatch::*) types>( \
                                     static_cast<HRESULT(Interface::*) types>(&Interface::method)));
// NOLINTEND(bugprone-macro-parentheses)
#include <declarations.inc>
        return listed;
    }();
    return all;
}

}  // namespace robustness
