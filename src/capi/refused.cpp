// The functions that need Active Directory or signing, and so are refused.
#include "arguments.hpp"

using namespace mqport::capi;

namespace {

HRESULT refuse(HRESULT code, const char* sentence) noexcept {
    return boundary([&] { fail(code, "{}", sentence); });
}

}  // namespace

HRESULT MQADsPathToFormatName(LPCWSTR /*path*/, LPWSTR /*format_name*/,
                              LPDWORD /*format_name_length*/) noexcept {
    return refuse(MQ_ERROR_UNSUPPORTED_OPERATION,
                  "There is no Active Directory. Pass the queue's path name to MQPathNameToFormatName.");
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
