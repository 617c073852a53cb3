// The functions that are refused.
#include "arguments.hpp"

using namespace mqport::capi;

namespace {

HRESULT refuse(HRESULT code, const char* sentence) noexcept {
    return boundary([&] { fail(code, "{}", sentence); });
}

constexpr const char* no_access_control =
    "Access-control lists are not supported: whoever can open the store can use every queue. Remove the "
    "call.";

}  // namespace

HRESULT MQADsPathToFormatName(LPCWSTR /*path*/, LPWSTR /*format_name*/,
                              LPDWORD /*format_name_length*/) noexcept {
    return refuse(MQ_ERROR_UNSUPPORTED_OPERATION,
                  "There is no Active Directory. Pass the queue's path name to MQPathNameToFormatName.");
}

HRESULT MQGetQueueSecurity(LPCWSTR /*format_name*/, SECURITY_INFORMATION /*wanted*/,
                           PSECURITY_DESCRIPTOR /*security*/, DWORD /*length*/,
                           LPDWORD length_needed) noexcept {
    if (length_needed != nullptr) *length_needed = 0;
    return refuse(MQ_ERROR_UNSUPPORTED_OPERATION, no_access_control);
}

HRESULT MQSetQueueSecurity(LPCWSTR /*format_name*/, SECURITY_INFORMATION /*given*/,
                           PSECURITY_DESCRIPTOR /*security*/) noexcept {
    return refuse(MQ_ERROR_UNSUPPORTED_OPERATION, no_access_control);
}

HRESULT MQRegisterCertificate(DWORD /*flags*/, PVOID /*certificate*/, DWORD /*length*/) noexcept {
    return refuse(MQ_ERROR_UNSUPPORTED_OPERATION,
                  "No certificate can be registered, because signing is not supported. Remove the call.");
}

HRESULT MQGetSecurityContext(PVOID /*certificate*/, DWORD /*length*/, HANDLE* context) noexcept {
    if (context != nullptr) *context = nullptr;
    return refuse(MQ_ERROR_NO_INTERNAL_USER_CERT,
                  "There is no security context, because signing is not supported. Remove the call: an "
                  "unsigned message needs none.");
}

HRESULT MQGetSecurityContextEx(PVOID certificate, DWORD length, HANDLE* context) noexcept {
    return MQGetSecurityContext(certificate, length, context);
}

// No context is ever given out.
void MQFreeSecurityContext(HANDLE /*context*/) noexcept {}
