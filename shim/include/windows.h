/* Every header of the shim that is valid in both C and C++. */
#pragma once

#include <guiddef.h>
#include <oaidl.h>
#include <objbase.h>
#include <objidl.h>
#include <ocidl.h>
#include <ole2.h>
#include <oleauto.h>
#include <propidl.h>
#include <transact.h>
#include <unknwn.h>
#include <winbase.h>
#include <winerror.h>
#include <wtypes.h>
