// MSMQQueue: [MC-MQAC] 3.11.
#pragma once

#include "message.hpp"
#include "open_queue.hpp"

namespace mqport::com {

/// Reads take no lock here, since the engine's handle and cursor are safe across threads.
class Queue final : public Implements<IMSMQQueue4, IMSMQQueue3, IMSMQQueue2, IMSMQQueue> {
public:
    /// With only a computer, it is the blank object that CoCreateInstance gives.
    explicit Queue(interop::Computer computer, ComPtr<QueueInfo> info = nullptr,
                   std::unique_ptr<OpenQueue> open = nullptr)
        : computer_{std::move(computer)}, info_{std::move(info)}, open_{std::move(open)} {}
    ~Queue() override;

    /// Throws OLE_E_BLANK for a blank object.
    [[nodiscard]] engine::Handle& handle() const { return opened().handle(); }

    STDMETHODIMP get_Access(LONG* out) noexcept override;
    STDMETHODIMP get_ShareMode(LONG* out) noexcept override;
    STDMETHODIMP get_Handle(LONG* out) noexcept override;
    STDMETHODIMP get_Handle2(VARIANT* out) noexcept override;
    STDMETHODIMP get_IsOpen(SHORT* out) noexcept override;
    STDMETHODIMP get_IsOpen2(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP Close() noexcept override;
    STDMETHODIMP Reset() noexcept override;
    STDMETHODIMP Purge() noexcept override;
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }
    STDMETHODIMP get_QueueInfo(IMSMQQueueInfo** out) noexcept override { return get_info(out); }
    STDMETHODIMP get_QueueInfo(IMSMQQueueInfo2** out) noexcept override { return get_info(out); }
    STDMETHODIMP get_QueueInfo(IMSMQQueueInfo3** out) noexcept override { return get_info(out); }
    STDMETHODIMP get_QueueInfo(IMSMQQueueInfo4** out) noexcept override { return get_info(out); }
    STDMETHODIMP EnableNotification(IMSMQEvent* event, VARIANT* cursor, VARIANT* timeout) noexcept override {
        return enable_notification(event, cursor, timeout);
    }
    STDMETHODIMP EnableNotification(IMSMQEvent2* event, VARIANT* cursor, VARIANT* timeout) noexcept override {
        return enable_notification(event, cursor, timeout);
    }
    STDMETHODIMP EnableNotification(IMSMQEvent3* event, VARIANT* cursor, VARIANT* timeout) noexcept override {
        return enable_notification(event, cursor, timeout);
    }

    STDMETHODIMP Receive(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                         IMSMQMessage** out) noexcept override {
        return receive(Seek::head, transaction, {destination, body}, timeout, out);
    }
    STDMETHODIMP Receive_v1(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                            IMSMQMessage** out) noexcept override {
        return receive(Seek::head, transaction, {destination, body}, timeout, out);
    }
    STDMETHODIMP Receive(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                         VARIANT* connector, IMSMQMessage2** out) noexcept override {
        return receive(Seek::head, transaction, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP Receive(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                         VARIANT* connector, IMSMQMessage3** out) noexcept override {
        return receive(Seek::head, transaction, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP Receive(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                         VARIANT* connector, IMSMQMessage4** out) noexcept override {
        return receive(Seek::head, transaction, {destination, body, connector}, timeout, out);
    }

    STDMETHODIMP ReceiveCurrent(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                                IMSMQMessage** out) noexcept override {
        return receive(Seek::cursor_current, transaction, {destination, body}, timeout, out);
    }
    STDMETHODIMP ReceiveCurrent_v1(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                   VARIANT* timeout, IMSMQMessage** out) noexcept override {
        return receive(Seek::cursor_current, transaction, {destination, body}, timeout, out);
    }
    STDMETHODIMP ReceiveCurrent(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                                VARIANT* connector, IMSMQMessage2** out) noexcept override {
        return receive(Seek::cursor_current, transaction, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP ReceiveCurrent(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                                VARIANT* connector, IMSMQMessage3** out) noexcept override {
        return receive(Seek::cursor_current, transaction, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP ReceiveCurrent(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                                VARIANT* connector, IMSMQMessage4** out) noexcept override {
        return receive(Seek::cursor_current, transaction, {destination, body, connector}, timeout, out);
    }

    STDMETHODIMP Peek(VARIANT* destination, VARIANT* body, VARIANT* timeout,
                      IMSMQMessage** out) noexcept override {
        return peek(Seek::head, {destination, body}, timeout, out);
    }
    STDMETHODIMP Peek_v1(VARIANT* destination, VARIANT* body, VARIANT* timeout,
                         IMSMQMessage** out) noexcept override {
        return peek(Seek::head, {destination, body}, timeout, out);
    }
    STDMETHODIMP Peek(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                      IMSMQMessage2** out) noexcept override {
        return peek(Seek::head, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP Peek(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                      IMSMQMessage3** out) noexcept override {
        return peek(Seek::head, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP Peek(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                      IMSMQMessage4** out) noexcept override {
        return peek(Seek::head, {destination, body, connector}, timeout, out);
    }

    STDMETHODIMP PeekCurrent(VARIANT* destination, VARIANT* body, VARIANT* timeout,
                             IMSMQMessage** out) noexcept override {
        return peek(Seek::cursor_current, {destination, body}, timeout, out);
    }
    STDMETHODIMP PeekCurrent_v1(VARIANT* destination, VARIANT* body, VARIANT* timeout,
                                IMSMQMessage** out) noexcept override {
        return peek(Seek::cursor_current, {destination, body}, timeout, out);
    }
    STDMETHODIMP PeekCurrent(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                             IMSMQMessage2** out) noexcept override {
        return peek(Seek::cursor_current, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP PeekCurrent(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                             IMSMQMessage3** out) noexcept override {
        return peek(Seek::cursor_current, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP PeekCurrent(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                             IMSMQMessage4** out) noexcept override {
        return peek(Seek::cursor_current, {destination, body, connector}, timeout, out);
    }

    STDMETHODIMP PeekNext(VARIANT* destination, VARIANT* body, VARIANT* timeout,
                          IMSMQMessage** out) noexcept override {
        return peek(Seek::cursor_next, {destination, body}, timeout, out);
    }
    STDMETHODIMP PeekNext_v1(VARIANT* destination, VARIANT* body, VARIANT* timeout,
                             IMSMQMessage** out) noexcept override {
        return peek(Seek::cursor_next, {destination, body}, timeout, out);
    }
    STDMETHODIMP PeekNext(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                          IMSMQMessage2** out) noexcept override {
        return peek(Seek::cursor_next, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP PeekNext(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                          IMSMQMessage3** out) noexcept override {
        return peek(Seek::cursor_next, {destination, body, connector}, timeout, out);
    }
    STDMETHODIMP PeekNext(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector,
                          IMSMQMessage4** out) noexcept override {
        return peek(Seek::cursor_next, {destination, body, connector}, timeout, out);
    }

    STDMETHODIMP ReceiveByLookupId(VARIANT id, VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                   VARIANT* connector, IMSMQMessage3** out) noexcept override {
        return receive_by_id(Seek::lookup_exact, &id, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceiveByLookupId(VARIANT id, VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                   VARIANT* connector, IMSMQMessage4** out) noexcept override {
        return receive_by_id(Seek::lookup_exact, &id, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceiveNextByLookupId(VARIANT id, VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                       VARIANT* connector, IMSMQMessage3** out) noexcept override {
        return receive_by_id(Seek::lookup_next, &id, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceiveNextByLookupId(VARIANT id, VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                       VARIANT* connector, IMSMQMessage4** out) noexcept override {
        return receive_by_id(Seek::lookup_next, &id, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceivePreviousByLookupId(VARIANT id, VARIANT* transaction, VARIANT* destination,
                                           VARIANT* body, VARIANT* connector,
                                           IMSMQMessage3** out) noexcept override {
        return receive_by_id(Seek::lookup_previous, &id, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceivePreviousByLookupId(VARIANT id, VARIANT* transaction, VARIANT* destination,
                                           VARIANT* body, VARIANT* connector,
                                           IMSMQMessage4** out) noexcept override {
        return receive_by_id(Seek::lookup_previous, &id, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceiveFirstByLookupId(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                        VARIANT* connector, IMSMQMessage3** out) noexcept override {
        return receive_by_id(Seek::lookup_first, nullptr, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceiveFirstByLookupId(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                        VARIANT* connector, IMSMQMessage4** out) noexcept override {
        return receive_by_id(Seek::lookup_first, nullptr, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceiveLastByLookupId(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                       VARIANT* connector, IMSMQMessage3** out) noexcept override {
        return receive_by_id(Seek::lookup_last, nullptr, transaction, {destination, body, connector}, out);
    }
    STDMETHODIMP ReceiveLastByLookupId(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                       VARIANT* connector, IMSMQMessage4** out) noexcept override {
        return receive_by_id(Seek::lookup_last, nullptr, transaction, {destination, body, connector}, out);
    }

    STDMETHODIMP PeekByLookupId(VARIANT id, VARIANT* destination, VARIANT* body, VARIANT* connector,
                                IMSMQMessage3** out) noexcept override {
        return peek_by_id(Seek::lookup_exact, &id, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekByLookupId(VARIANT id, VARIANT* destination, VARIANT* body, VARIANT* connector,
                                IMSMQMessage4** out) noexcept override {
        return peek_by_id(Seek::lookup_exact, &id, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekNextByLookupId(VARIANT id, VARIANT* destination, VARIANT* body, VARIANT* connector,
                                    IMSMQMessage3** out) noexcept override {
        return peek_by_id(Seek::lookup_next, &id, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekNextByLookupId(VARIANT id, VARIANT* destination, VARIANT* body, VARIANT* connector,
                                    IMSMQMessage4** out) noexcept override {
        return peek_by_id(Seek::lookup_next, &id, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekPreviousByLookupId(VARIANT id, VARIANT* destination, VARIANT* body, VARIANT* connector,
                                        IMSMQMessage3** out) noexcept override {
        return peek_by_id(Seek::lookup_previous, &id, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekPreviousByLookupId(VARIANT id, VARIANT* destination, VARIANT* body, VARIANT* connector,
                                        IMSMQMessage4** out) noexcept override {
        return peek_by_id(Seek::lookup_previous, &id, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekFirstByLookupId(VARIANT* destination, VARIANT* body, VARIANT* connector,
                                     IMSMQMessage3** out) noexcept override {
        return peek_by_id(Seek::lookup_first, nullptr, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekFirstByLookupId(VARIANT* destination, VARIANT* body, VARIANT* connector,
                                     IMSMQMessage4** out) noexcept override {
        return peek_by_id(Seek::lookup_first, nullptr, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekLastByLookupId(VARIANT* destination, VARIANT* body, VARIANT* connector,
                                    IMSMQMessage3** out) noexcept override {
        return peek_by_id(Seek::lookup_last, nullptr, {destination, body, connector}, out);
    }
    STDMETHODIMP PeekLastByLookupId(VARIANT* destination, VARIANT* body, VARIANT* connector,
                                    IMSMQMessage4** out) noexcept override {
        return peek_by_id(Seek::lookup_last, nullptr, {destination, body, connector}, out);
    }

    STDMETHODIMP ReceiveByLookupIdAllowPeek(VARIANT id, VARIANT* transaction, VARIANT* destination,
                                            VARIANT* body, VARIANT* connector,
                                            IMSMQMessage4** out) noexcept override {
        return read({.seek = Seek::lookup_exact, .remove = true, .allow_peek = true},
                    {.wants = {destination, body, connector}, .transaction = transaction, .id = &id}, out);
    }

private:
    using Seek = engine::Seek;
    /// WantDestinationQueue, WantBody and WantConnectorType.
    struct Wants {
        VARIANT* destination = nullptr;
        VARIANT* body = nullptr;
        VARIANT* connector = nullptr;
    };
    /// Null where the method has no such parameter.
    struct ReadArguments {
        Wants wants;
        VARIANT* transaction = nullptr;
        VARIANT* timeout = nullptr;
        VARIANT* id = nullptr;
    };

    template <class Interface>
    HRESULT receive(Seek seek, VARIANT* transaction, Wants wants, VARIANT* timeout,
                    Interface** out) noexcept {
        return read({.seek = seek, .remove = true},
                    {.wants = wants, .transaction = transaction, .timeout = timeout}, out);
    }
    template <class Interface>
    HRESULT peek(Seek seek, Wants wants, VARIANT* timeout, Interface** out) noexcept {
        return read({.seek = seek}, {.wants = wants, .timeout = timeout}, out);
    }
    template <class Interface>
    HRESULT receive_by_id(Seek seek, VARIANT* id, VARIANT* transaction, Wants wants,
                          Interface** out) noexcept {
        return read({.seek = seek, .remove = true}, {.wants = wants, .transaction = transaction, .id = id},
                    out);
    }
    template <class Interface>
    HRESULT peek_by_id(Seek seek, VARIANT* id, Wants wants, Interface** out) noexcept {
        return read({.seek = seek}, {.wants = wants, .id = id}, out);
    }
    template <class Interface>
    HRESULT read(engine::ReadRequest request, const ReadArguments& arguments, Interface** out) noexcept {
        return retval(out, [&] { return read_message(request, arguments); });
    }
    template <class Interface>
    HRESULT get_info(Interface** out) noexcept {
        return retval(out, [&] {
            require_not_blank();
            return info_;
        });
    }

    /// Completes `request` from the arguments. Null when the time ran out or a scan reached the end.
    ComPtr<Message> read_message(engine::ReadRequest& request, const ReadArguments& arguments);
    HRESULT enable_notification(IUnknown* event, VARIANT* cursor_option, VARIANT* timeout) noexcept;
    /// What a pending notification holds, so that the user's last release still closes the queue.
    struct WeakReference;
    std::shared_ptr<WeakReference> weak_reference();
    void require_not_blank() const;
    void require_open() const;
    [[nodiscard]] OpenQueue& opened() const;

    const interop::Computer computer_;
    const ComPtr<QueueInfo> info_;
    const std::unique_ptr<OpenQueue> open_;
    const std::shared_ptr<engine::Cursor> cursor_ = std::make_shared<engine::Cursor>();
    std::mutex weak_self_mutex_;
    /// Made by the first EnableNotification.
    std::shared_ptr<WeakReference> weak_self_;
};

}  // namespace mqport::com
