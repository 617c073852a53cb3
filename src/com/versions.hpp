// Most members are the same in versions 1 to 4 of an interface, so one override fills every vtable. The rest
// differ in the version of an object that they take or give, in a suffix such as _v1, or in their last
// parameters. For a class X with such members, the IDL generator writes a base, XVersions, that lists the
// interfaces and has every overload. The class writes the member once, with the prefix do_:
//
//     ComPtr<Queue> do_Open(LONG access, LONG share_mode);
//
// It returns its result and throws its failures, since the overload calls it inside retval() or boundary().
// It takes an object as IUnknown*, and gets null for a parameter that the caller's version lacks.
#pragma once

#include "results.hpp"

namespace mqport::com {

#include <idl/version_classes.inc>

}  // namespace mqport::com
