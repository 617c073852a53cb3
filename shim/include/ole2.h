/* OLE initialisation. */
#pragma once

#include <objbase.h>
#include <oleauto.h>

MQPORT_BEGIN_C

MQPORT_API HRESULT OleInitialize(LPVOID reserved) MQPORT_NOEXCEPT;
MQPORT_API void OleUninitialize(void) MQPORT_NOEXCEPT;

MQPORT_END_C
