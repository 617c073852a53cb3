/* Distribution lists, which Windows makes in Active Directory. For C and C++; see docs/c-api.md. */
#pragma once

#include <mqport/mq_errors.h>

/* The WCHARs in a new list's format name, "DL=" and a GUID, with its terminator. */
#define MQPORT_DL_FORMAT_NAME_LEN 40

MQPORT_BEGIN_C

/* `members` is the format names of queues or other lists, joined by commas. `*format_name_length` is the
   capacity of `format_name` going in, and the length needed coming out. If it is short, no list is made. */
MQPORT_API HRESULT MQPortCreateDistributionList(LPCWSTR members, LPWSTR format_name,
                                                LPDWORD format_name_length) MQPORT_NOEXCEPT;
/* Deletes the list, and none of its members. */
MQPORT_API HRESULT MQPortDeleteDistributionList(LPCWSTR format_name) MQPORT_NOEXCEPT;

MQPORT_END_C
