// How CoCreateInstance finds the library's own classes without the shim knowing them. Not exported.
#pragma once

#include <unknwn.h>

#include <span>

namespace mqport {

struct BuiltinClass {
    CLSID clsid;
    const wchar_t* progid;  // Version-independent, or null. "<progid>.1" resolves too.
    HRESULT (*create)(REFIID, void**) noexcept;
    /// False if merely creating one does something, which the sender of a message must not be able to cause.
    bool may_come_from_stream = true;
};

// Defined by the layer that holds the classes. The shim's own definition is weak, and empty.
MQPORT_HIDDEN std::span<const BuiltinClass> builtin_classes() noexcept;

}  // namespace mqport
