// How a script host learns what a connection point's events are called, with no type library. Not exported.
#pragma once

#include <oaidl.h>

namespace mqport {

/// Offered by each of the library's connection points. An object's first point is its default one.
struct IEventNames : IUnknown {
    /// DISP_E_MEMBERNOTFOUND if no event has this DISPID.
    virtual HRESULT GetEventName(DISPID id, BSTR* name) = 0;
};

}  // namespace mqport

MQPORT_DECLARE_UUID(mqport::IEventNames, 0x3b0d8a52, 0x91c7, 0x4e6f, 0xa4, 0x1d, 0x5c, 0x72, 0xe9, 0x08, 0xb3,
                    0x66);
