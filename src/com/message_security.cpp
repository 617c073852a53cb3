// A message's security, connector and SOAP properties.
#include "arguments.hpp"
#include "interop/body.hpp"
#include "interop/guid.hpp"
#include "message.hpp"

namespace mqport::com {

HRESULT Message::get_PrivLevel(LONG* out) noexcept {
    return get(out, [&] { return message_.privacy_level; });
}

HRESULT Message::put_PrivLevel(LONG value) noexcept {
    return change([&] { message_.privacy_level = engine::checked_privacy_level(value); });
}

HRESULT Message::get_AuthLevel(LONG* out) noexcept {
    return get(out, [&] { return message_.authentication_level; });
}

HRESULT Message::put_AuthLevel(LONG value) noexcept {
    return change([&] { message_.authentication_level = engine::checked_authentication_level(value); });
}

HRESULT Message::get_HashAlgorithm(LONG* out) noexcept {
    return get(out, [&] { return message_.hash_algorithm; });
}

HRESULT Message::put_HashAlgorithm(LONG value) noexcept {
    return change([&] { message_.hash_algorithm = static_cast<std::uint32_t>(value); });
}

HRESULT Message::get_EncryptAlgorithm(LONG* out) noexcept {
    return get(out, [&] { return message_.encryption_algorithm; });
}

HRESULT Message::put_EncryptAlgorithm(LONG value) noexcept {
    return change([&] { message_.encryption_algorithm = static_cast<std::uint32_t>(value); });
}

HRESULT Message::get_SenderIdType(LONG* out) noexcept {
    return get(out, [&] { return message_.sender_id_type; });
}

HRESULT Message::put_SenderIdType(LONG value) noexcept {
    return change([&] { message_.sender_id_type = static_cast<std::uint32_t>(value); });
}

HRESULT Message::get_SenderId(VARIANT* out) noexcept {
    return get(out, [&] { return interop::byte_array(message_.sender_id); });
}

HRESULT Message::put_SenderId(VARIANT value) noexcept {
    return put_bytes("SenderId", value, message_.sender_id, &given_.sender_id);
}

HRESULT Message::get_SenderCertificate(VARIANT* out) noexcept {
    return get(out, [&] { return interop::byte_array(message_.sender_certificate); });
}

HRESULT Message::put_SenderCertificate(VARIANT value) noexcept {
    return put_bytes("SenderCertificate", value, message_.sender_certificate);
}

HRESULT Message::get_Signature(VARIANT* out) noexcept {
    return get(out, [&] { return interop::byte_array(message_.signature); });
}

HRESULT Message::put_Signature(VARIANT value) noexcept {
    return put_bytes("Signature", value, message_.signature, &given_.signature);
}

HRESULT Message::get_DestinationSymmetricKey(VARIANT* out) noexcept {
    return get(out, [&] { return interop::byte_array(message_.symmetric_key); });
}

HRESULT Message::put_DestinationSymmetricKey(VARIANT value) noexcept {
    return put_bytes("DestinationSymmetricKey", value, message_.symmetric_key, &given_.symmetric_key);
}

HRESULT Message::get_ConnectorTypeGuid(BSTR* out) noexcept {
    return get(out, [&] { return interop::braced_text(message_.connector_type); });
}

HRESULT Message::put_ConnectorTypeGuid(BSTR value) noexcept {
    return change([&] { message_.connector_type = guid_property("ConnectorTypeGuid", value); });
}

HRESULT Message::get_AuthenticationProviderType(LONG* out) noexcept {
    return get(out, [&] { return message_.provider_type; });
}

HRESULT Message::put_AuthenticationProviderType(LONG value) noexcept {
    return change([&] {
        message_.provider_type = static_cast<std::uint32_t>(value);
        given_.provider_type = true;
    });
}

HRESULT Message::get_AuthenticationProviderName(BSTR* out) noexcept {
    return get(out, [&]() -> engine::Text {
        if (given_.provider_name || !message_.provider_name.empty()) return message_.provider_name;
        return u"Microsoft Base Cryptographic Provider, v1.0";
    });
}

HRESULT Message::put_AuthenticationProviderName(BSTR value) noexcept {
    return change([&] {
        message_.provider_name = interop::text_of(value);
        given_.provider_name = true;
    });
}

HRESULT Message::get_IsAuthenticated(SHORT* out) noexcept {
    // No signature is ever verified.
    return retval(out, [] { return false; });
}

HRESULT Message::get_IsAuthenticated2(VARIANT_BOOL* out) noexcept {
    return retval(out, [] { return VARIANT_FALSE; });
}

HRESULT Message::get_ReceivedAuthenticationLevel(SHORT* out) noexcept {
    return retval(out, [] { return MQMSG_AUTHENTICATION_NOT_REQUESTED; });
}

HRESULT Message::AttachCurrentSecurityContext() noexcept {
    return refuse(MQ_ERROR_NO_INTERNAL_USER_CERT,
                  "There is no certificate to attach, because signing is not supported. Remove the call: an "
                  "unsigned message needs no security context.");
}

HRESULT Message::AttachCurrentSecurityContext2() noexcept { return AttachCurrentSecurityContext(); }

// These four concern only messages sent over HTTP, and no HTTP name can be opened.

HRESULT Message::get_SoapEnvelope(BSTR* out) noexcept {
    return retval(out, [] { return engine::Text{}; });
}

HRESULT Message::get_CompoundMessage(VARIANT* out) noexcept {
    return retval(out, [] { return interop::byte_array({}); });
}

HRESULT Message::put_SoapHeader(BSTR /*value*/) noexcept { return S_OK; }

HRESULT Message::put_SoapBody(BSTR /*value*/) noexcept { return S_OK; }

}  // namespace mqport::com
