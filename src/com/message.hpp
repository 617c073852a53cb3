// MSMQMessage: [MC-MQAC] 3.17.
#pragma once

#include "engine/handle.hpp"
#include "queue_info.hpp"

namespace mqport::com {

class Message final : public MessageVersions {
public:
    /// The parts of a message that a reader can do without.
    struct Wanted {
        bool destination;
        bool body;
        bool connector_type;
    };

    explicit Message(interop::Computer computer) noexcept : computer_{std::move(computer)} {}
    /// Fills a new object with a message that was read. It cannot fail, so it cannot lose one.
    void adopt(engine::StoredMessage stored, const Wanted& wanted) noexcept;

    // message_properties.cpp
    STDMETHODIMP get_Body(VARIANT* out) noexcept override;
    STDMETHODIMP put_Body(VARIANT value) noexcept override;
    STDMETHODIMP get_BodyLength(LONG* out) noexcept override;
    STDMETHODIMP get_Label(BSTR* out) noexcept override;
    STDMETHODIMP put_Label(BSTR value) noexcept override;
    STDMETHODIMP get_Extension(VARIANT* out) noexcept override;
    STDMETHODIMP put_Extension(VARIANT value) noexcept override;
    STDMETHODIMP get_AppSpecific(LONG* out) noexcept override;
    STDMETHODIMP put_AppSpecific(LONG value) noexcept override;
    STDMETHODIMP get_Priority(LONG* out) noexcept override;
    STDMETHODIMP put_Priority(LONG value) noexcept override;
    STDMETHODIMP get_Delivery(LONG* out) noexcept override;
    STDMETHODIMP put_Delivery(LONG value) noexcept override;
    STDMETHODIMP get_Ack(LONG* out) noexcept override;
    STDMETHODIMP put_Ack(LONG value) noexcept override;
    STDMETHODIMP get_Journal(LONG* out) noexcept override;
    STDMETHODIMP put_Journal(LONG value) noexcept override;
    STDMETHODIMP get_Trace(LONG* out) noexcept override;
    STDMETHODIMP put_Trace(LONG value) noexcept override;
    STDMETHODIMP get_MaxTimeToReachQueue(LONG* out) noexcept override;
    STDMETHODIMP put_MaxTimeToReachQueue(LONG value) noexcept override;
    STDMETHODIMP get_MaxTimeToReceive(LONG* out) noexcept override;
    STDMETHODIMP put_MaxTimeToReceive(LONG value) noexcept override;
    STDMETHODIMP get_CorrelationId(VARIANT* out) noexcept override;
    STDMETHODIMP put_CorrelationId(VARIANT value) noexcept override;
    STDMETHODIMP get_Class(LONG* out) noexcept override;
    STDMETHODIMP get_MsgClass(LONG* out) noexcept override;
    STDMETHODIMP put_MsgClass(LONG value) noexcept override;
    STDMETHODIMP get_Id(VARIANT* out) noexcept override;
    STDMETHODIMP get_LookupId(VARIANT* out) noexcept override;
    STDMETHODIMP get_SourceMachineGuid(BSTR* out) noexcept override;
    STDMETHODIMP get_SentTime(VARIANT* out) noexcept override;
    STDMETHODIMP get_ArrivedTime(VARIANT* out) noexcept override;
    STDMETHODIMP get_SenderVersion(LONG* out) noexcept override;
    STDMETHODIMP get_TransactionId(VARIANT* out) noexcept override;
    STDMETHODIMP get_IsFirstInTransaction(SHORT* out) noexcept override;
    STDMETHODIMP get_IsFirstInTransaction2(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_IsLastInTransaction(SHORT* out) noexcept override;
    STDMETHODIMP get_IsLastInTransaction2(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

    // message_security.cpp
    STDMETHODIMP get_PrivLevel(LONG* out) noexcept override;
    STDMETHODIMP put_PrivLevel(LONG value) noexcept override;
    STDMETHODIMP get_AuthLevel(LONG* out) noexcept override;
    STDMETHODIMP put_AuthLevel(LONG value) noexcept override;
    STDMETHODIMP get_HashAlgorithm(LONG* out) noexcept override;
    STDMETHODIMP put_HashAlgorithm(LONG value) noexcept override;
    STDMETHODIMP get_EncryptAlgorithm(LONG* out) noexcept override;
    STDMETHODIMP put_EncryptAlgorithm(LONG value) noexcept override;
    STDMETHODIMP get_SenderIdType(LONG* out) noexcept override;
    STDMETHODIMP put_SenderIdType(LONG value) noexcept override;
    STDMETHODIMP get_SenderId(VARIANT* out) noexcept override;
    STDMETHODIMP put_SenderId(VARIANT value) noexcept override;
    STDMETHODIMP get_SenderCertificate(VARIANT* out) noexcept override;
    STDMETHODIMP put_SenderCertificate(VARIANT value) noexcept override;
    STDMETHODIMP get_Signature(VARIANT* out) noexcept override;
    STDMETHODIMP put_Signature(VARIANT value) noexcept override;
    STDMETHODIMP get_DestinationSymmetricKey(VARIANT* out) noexcept override;
    STDMETHODIMP put_DestinationSymmetricKey(VARIANT value) noexcept override;
    STDMETHODIMP get_ConnectorTypeGuid(BSTR* out) noexcept override;
    STDMETHODIMP put_ConnectorTypeGuid(BSTR value) noexcept override;
    STDMETHODIMP get_AuthenticationProviderType(LONG* out) noexcept override;
    STDMETHODIMP put_AuthenticationProviderType(LONG value) noexcept override;
    STDMETHODIMP get_AuthenticationProviderName(BSTR* out) noexcept override;
    STDMETHODIMP put_AuthenticationProviderName(BSTR value) noexcept override;
    STDMETHODIMP get_IsAuthenticated(SHORT* out) noexcept override;
    STDMETHODIMP get_IsAuthenticated2(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_ReceivedAuthenticationLevel(SHORT* out) noexcept override;
    STDMETHODIMP AttachCurrentSecurityContext() noexcept override;
    STDMETHODIMP AttachCurrentSecurityContext2() noexcept override;
    STDMETHODIMP get_SoapEnvelope(BSTR* out) noexcept override;
    STDMETHODIMP get_CompoundMessage(VARIANT* out) noexcept override;
    STDMETHODIMP put_SoapHeader(BSTR value) noexcept override;
    STDMETHODIMP put_SoapBody(BSTR value) noexcept override;

    // message_addressing.cpp
    STDMETHODIMP get_Destination(IDispatch** out) noexcept override;
    STDMETHODIMP get_ResponseDestination(IDispatch** out) noexcept override;
    STDMETHODIMP putref_ResponseDestination(IDispatch* destination) noexcept override;
    void do_Send(IUnknown* to, VARIANT* transaction);
    ComPtr<QueueInfo> do_get_AdminQueueInfo() { return queue_info(message_.admin_queue); }
    void do_putref_AdminQueueInfo(IUnknown* queue);
    ComPtr<QueueInfo> do_get_ResponseQueueInfo() { return queue_info(message_.response_queue); }
    void do_putref_ResponseQueueInfo(IUnknown* queue);
    ComPtr<QueueInfo> do_get_DestinationQueueInfo() { return queue_info(message_.destination_queue); }
    /// Only a message in a foreign queue has a transaction status queue.
    static ComPtr<QueueInfo> do_get_TransactionStatusQueueInfo() { return nullptr; }

private:
    /// Most readers want only the body, so the other properties are decoded when one is first used.
    std::unique_lock<std::mutex> lock_properties();
    template <class Out, std::invocable Body>
    HRESULT get(Out* out, Body&& body) noexcept {
        return retval(out, [&] {
            const auto lock = lock_properties();
            return body();
        });
    }
    template <std::invocable Body>
    HRESULT change(Body&& body) noexcept {
        return boundary([&] {
            const auto lock = lock_properties();
            return body();
        });
    }

    /// Stores an array of bytes in `field`, and sets `*given` to whether it has any.
    HRESULT put_bytes(const char* name, const VARIANT& value, engine::Bytes& field,
                      bool* given = nullptr) noexcept;
    void send_to(engine::Handle& handle, const engine::Enlistment& enlistment);

    // These two read `format_name` under the lock, and give a null object if it is empty.
    HRESULT get_destination(const engine::Text& format_name, IDispatch** out) noexcept;
    ComPtr<QueueInfo> queue_info(const engine::Text& format_name);

    const interop::Computer computer_;
    std::mutex mutex_;
    engine::Message message_;
    /// While this is set, `message_` has only the body.
    std::optional<engine::StoredMessage> undecoded_;
    Wanted wanted_{};
    engine::GivenProperties given_;
    bool has_class_ = false;
    /// A CorrelationId of the wrong size, which passes the put and fails the Send.
    std::optional<engine::Bytes> misfit_correlation_id_;
};

}  // namespace mqport::com
