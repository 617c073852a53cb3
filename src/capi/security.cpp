// Reading and changing a queue's security descriptor.
#include <cstring>

#include "arguments.hpp"
#include "engine/catalog.hpp"
#include "security_descriptor.hpp"

using namespace mqport::capi;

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
