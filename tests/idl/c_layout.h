/* mqoai.h as a C compiler sees it. */
#pragma once

#include <mqoai.h>

/* -1 if there is no such method. */
EXTERN_C int slot_in_c(const char* qualified_name);
/* Calls an inherited and an own method through COBJMACROS. */
EXTERN_C HRESULT count_from_c(IMSMQCollection* collection, UINT* type_infos, LONG* count);
