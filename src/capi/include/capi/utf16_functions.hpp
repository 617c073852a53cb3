// What libmqrt.dll.so forwards to. It cannot call these by name, since it defines the same names.
#pragma once

#include <mq.h>
#include <mqport/distribution_list.h>

/// Takes the sentence of this thread's last failure, or gives null. Only libmqrt.dll.so exports it.
extern "C" LPWSTR MQPortGetErrorText() noexcept;

// Each function, and how many parameters it has. A released libmqrt.dll.so relies on the order, so add at the
// end.
// clang-format off
#define MQPORT_UTF16_FUNCTIONS(X) \
    X(MQADsPathToFormatName, 3) \
    X(MQBeginTransaction, 1) \
    X(MQCloseCursor, 1) \
    X(MQCloseQueue, 1) \
    X(MQCreateCursor, 2) \
    X(MQCreateQueue, 4) \
    X(MQDeleteQueue, 1) \
    X(MQFreeMemory, 1) \
    X(MQFreeSecurityContext, 1) \
    X(MQGetMachineProperties, 3) \
    X(MQGetOverlappedResult, 1) \
    X(MQGetPrivateComputerInformation, 2) \
    X(MQGetQueueProperties, 2) \
    X(MQGetQueueSecurity, 5) \
    X(MQGetSecurityContext, 3) \
    X(MQGetSecurityContextEx, 3) \
    X(MQHandleToFormatName, 3) \
    X(MQInstanceToFormatName, 3) \
    X(MQLocateBegin, 5) \
    X(MQLocateEnd, 1) \
    X(MQLocateNext, 3) \
    X(MQMarkMessageRejected, 2) \
    X(MQMgmtAction, 3) \
    X(MQMgmtGetInfo, 3) \
    X(MQMoveMessage, 4) \
    X(MQOpenQueue, 4) \
    X(MQPathNameToFormatName, 3) \
    X(MQPortCreateDistributionList, 3) \
    X(MQPortDeleteDistributionList, 1) \
    X(MQPortGetErrorText, 0) \
    X(MQPurgeQueue, 1) \
    X(MQReceiveMessage, 8) \
    X(MQReceiveMessageByLookupId, 7) \
    X(MQRegisterCertificate, 3) \
    X(MQSendMessage, 3) \
    X(MQSetQueueProperties, 2) \
    X(MQSetQueueSecurity, 3)
// clang-format on

namespace mqport::capi {

/// In these every LPWSTR points to UTF-16, whatever its type says.
struct Utf16Functions {
#define MQPORT_MEMBER(name, count) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses): a name.
    MQPORT_UTF16_FUNCTIONS(MQPORT_MEMBER)
#undef MQPORT_MEMBER
};

}  // namespace mqport::capi

extern "C" MQPORT_API const mqport::capi::Utf16Functions* mqport_utf16_functions() noexcept;
