// Objects as message bodies. Both functions run the user's code, so call them under no lock.
#pragma once

#include "interop/body.hpp"

namespace mqport::com {

/// A VT_STREAMED_OBJECT: the object's CLSID and the state that it saves now.
interop::Body saved_object(IUnknown* object);
/// A new object with that state, as a VT_DISPATCH if it offers IDispatch and otherwise as a VT_UNKNOWN.
Variant loaded_object(const engine::SharedBytes& body);

}  // namespace mqport::com
