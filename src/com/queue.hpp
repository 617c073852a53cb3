// MSMQQueue: [MC-MQAC] 3.11.
#pragma once

#include "message.hpp"
#include "open_queue.hpp"

namespace mqport::com {

/// Reads take no lock here, since the engine's handle and cursor are safe across threads.
class Queue final : public QueueVersions {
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
    [[nodiscard]] ComPtr<QueueInfo> do_get_QueueInfo() const;
    void do_EnableNotification(IUnknown* event, VARIANT* cursor_option, VARIANT* timeout);

    ComPtr<Message> do_Receive(VARIANT* transaction, VARIANT* destination, VARIANT* body, VARIANT* timeout,
                               VARIANT* connector) {
        return receive(Seek::head, transaction, {destination, body, connector}, timeout);
    }
    ComPtr<Message> do_ReceiveCurrent(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                      VARIANT* timeout, VARIANT* connector) {
        return receive(Seek::cursor_current, transaction, {destination, body, connector}, timeout);
    }
    ComPtr<Message> do_Peek(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector) {
        return peek(Seek::head, {destination, body, connector}, timeout);
    }
    ComPtr<Message> do_PeekCurrent(VARIANT* destination, VARIANT* body, VARIANT* timeout,
                                   VARIANT* connector) {
        return peek(Seek::cursor_current, {destination, body, connector}, timeout);
    }
    ComPtr<Message> do_PeekNext(VARIANT* destination, VARIANT* body, VARIANT* timeout, VARIANT* connector) {
        return peek(Seek::cursor_next, {destination, body, connector}, timeout);
    }

    ComPtr<Message> do_ReceiveByLookupId(const VARIANT& id, VARIANT* transaction, VARIANT* destination,
                                         VARIANT* body, VARIANT* connector) {
        return receive_by_id(Seek::lookup_exact, &id, transaction, {destination, body, connector});
    }
    ComPtr<Message> do_ReceiveNextByLookupId(const VARIANT& id, VARIANT* transaction, VARIANT* destination,
                                             VARIANT* body, VARIANT* connector) {
        return receive_by_id(Seek::lookup_next, &id, transaction, {destination, body, connector});
    }
    ComPtr<Message> do_ReceivePreviousByLookupId(const VARIANT& id, VARIANT* transaction,
                                                 VARIANT* destination, VARIANT* body, VARIANT* connector) {
        return receive_by_id(Seek::lookup_previous, &id, transaction, {destination, body, connector});
    }
    ComPtr<Message> do_ReceiveFirstByLookupId(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                              VARIANT* connector) {
        return receive_by_id(Seek::lookup_first, nullptr, transaction, {destination, body, connector});
    }
    ComPtr<Message> do_ReceiveLastByLookupId(VARIANT* transaction, VARIANT* destination, VARIANT* body,
                                             VARIANT* connector) {
        return receive_by_id(Seek::lookup_last, nullptr, transaction, {destination, body, connector});
    }

    ComPtr<Message> do_PeekByLookupId(const VARIANT& id, VARIANT* destination, VARIANT* body,
                                      VARIANT* connector) {
        return peek_by_id(Seek::lookup_exact, &id, {destination, body, connector});
    }
    ComPtr<Message> do_PeekNextByLookupId(const VARIANT& id, VARIANT* destination, VARIANT* body,
                                          VARIANT* connector) {
        return peek_by_id(Seek::lookup_next, &id, {destination, body, connector});
    }
    ComPtr<Message> do_PeekPreviousByLookupId(const VARIANT& id, VARIANT* destination, VARIANT* body,
                                              VARIANT* connector) {
        return peek_by_id(Seek::lookup_previous, &id, {destination, body, connector});
    }
    ComPtr<Message> do_PeekFirstByLookupId(VARIANT* destination, VARIANT* body, VARIANT* connector) {
        return peek_by_id(Seek::lookup_first, nullptr, {destination, body, connector});
    }
    ComPtr<Message> do_PeekLastByLookupId(VARIANT* destination, VARIANT* body, VARIANT* connector) {
        return peek_by_id(Seek::lookup_last, nullptr, {destination, body, connector});
    }

    STDMETHODIMP ReceiveByLookupIdAllowPeek(VARIANT id, VARIANT* transaction, VARIANT* destination,
                                            VARIANT* body, VARIANT* connector,
                                            IMSMQMessage4** out) noexcept override {
        return retval(out, [&] {
            return read_message(
                {.seek = Seek::lookup_exact, .remove = true, .allow_peek = true},
                {.wants = {destination, body, connector}, .transaction = transaction, .id = &id});
        });
    }

private:
    using Seek = engine::Seek;
    /// WantDestinationQueue, WantBody and WantConnectorType.
    struct WantArguments {
        VARIANT* destination = nullptr;
        VARIANT* body = nullptr;
        VARIANT* connector = nullptr;
    };
    /// Null where the method has no such parameter.
    struct ReadArguments {
        WantArguments wants;
        VARIANT* transaction = nullptr;
        VARIANT* timeout = nullptr;
        const VARIANT* id = nullptr;
    };

    ComPtr<Message> receive(Seek seek, VARIANT* transaction, WantArguments wants, VARIANT* timeout) {
        return read_message({.seek = seek, .remove = true},
                            {.wants = wants, .transaction = transaction, .timeout = timeout});
    }
    ComPtr<Message> peek(Seek seek, WantArguments wants, VARIANT* timeout) {
        return read_message({.seek = seek}, {.wants = wants, .timeout = timeout});
    }
    ComPtr<Message> receive_by_id(Seek seek, const VARIANT* id, VARIANT* transaction, WantArguments wants) {
        return read_message({.seek = seek, .remove = true},
                            {.wants = wants, .transaction = transaction, .id = id});
    }
    ComPtr<Message> peek_by_id(Seek seek, const VARIANT* id, WantArguments wants) {
        return read_message({.seek = seek}, {.wants = wants, .id = id});
    }

    /// Completes `request` from the arguments. Null when the time ran out or a scan reached the end.
    ComPtr<Message> read_message(engine::ReadRequest&& request, const ReadArguments& arguments);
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
