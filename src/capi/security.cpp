// Queue security, and the functions that are refused.
#include <cstring>

#include "arguments.hpp"
#include "engine/catalog.hpp"
#include "security_descriptor.hpp"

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

HRESULT MQGetQueueSecurity(LPCWSTR format_name, SECURITY_INFORMATION wanted, PSECURITY_DESCRIPTOR security,
                           DWORD length, LPDWORD length_needed) noexcept {
    return boundary([&] {
        DWORD& needed = required(length_needed, "the length needed") = 0;
        const mqport::engine::Bytes descriptor = self_relative_descriptor(
            mqport::engine::queue_security(*this_computer(), required_text(format_name, "the format name")),
            wanted);
        needed = static_cast<DWORD>(descriptor.size());
        if (security == nullptr || length < needed) {
            fail(
                MQ_ERROR_SECURITY_DESCRIPTOR_TOO_SMALL,
                "The security descriptor needs {} bytes, and its buffer holds {}. Enlarge it and call again.",
                needed, security != nullptr ? length : 0);
        }
        std::memcpy(security, descriptor.data(), needed);
    });
}

HRESULT MQSetQueueSecurity(LPCWSTR format_name, SECURITY_INFORMATION given,
                           PSECURITY_DESCRIPTOR security) noexcept {
    return boundary([&] {
        mqport::engine::set_queue_security(*this_computer(), required_text(format_name, "the format name"),
                                           security_changes(security, given));
    });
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
