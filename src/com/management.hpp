// MSMQManagement, MSMQQueueManagement and MSMQOutgoingQueueManagement: [MC-MQAC] 3.3 to 3.5.
#pragma once

#include "engine/management.hpp"
#include "guarded.hpp"
#include "interop/computer.hpp"

namespace mqport::com {

/// One class serves all three, because Init decides which of the two derived interfaces it offers.
class Management final : public Implements<IMSMQQueueManagement, IMSMQOutgoingQueueManagement>, Guarded {
public:
    explicit Management(interop::Computer computer, bool is_outgoing = false) noexcept
        : computer_{std::move(computer)}, is_outgoing_{is_outgoing} {}

    STDMETHODIMP Init(VARIANT* machine, VARIANT* path_name, VARIANT* format_name) noexcept override;
    STDMETHODIMP get_FormatName(BSTR* out) noexcept override;
    STDMETHODIMP get_Machine(BSTR* out) noexcept override;
    STDMETHODIMP get_MessageCount(LONG* out) noexcept override;
    STDMETHODIMP get_ForeignStatus(LONG* out) noexcept override;
    STDMETHODIMP get_QueueType(LONG* out) noexcept override;
    STDMETHODIMP get_IsLocal(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_TransactionalStatus(LONG* out) noexcept override;
    STDMETHODIMP get_BytesInQueue(VARIANT* out) noexcept override;

    // IMSMQQueueManagement
    STDMETHODIMP get_JournalMessageCount(LONG* out) noexcept override;
    STDMETHODIMP get_BytesInJournal(VARIANT* out) noexcept override;
    STDMETHODIMP EodGetReceiveInfo(VARIANT* out) noexcept override;

    // IMSMQOutgoingQueueManagement
    STDMETHODIMP get_State(LONG* out) noexcept override;
    STDMETHODIMP get_NextHops(VARIANT* out) noexcept override;
    STDMETHODIMP EodGetSendInfo(IMSMQCollection** out) noexcept override;
    STDMETHODIMP Resume() noexcept override;
    STDMETHODIMP Pause() noexcept override;
    STDMETHODIMP EodResend() noexcept override;

private:
    bool offers(REFIID listed) const noexcept override {
        return (listed == IID_IMSMQOutgoingQueueManagement) == is_outgoing_;
    }

    // The caller of these holds the lock. They throw MQ_ERROR_UNINITIALIZED_OBJECT before Init.
    void require_initialised() const;
    [[nodiscard]] std::shared_ptr<engine::Engine> queue_manager() const;
    [[nodiscard]] engine::QueueStatus status() const;

    const interop::Computer computer_;
    /// Empty for the object's own computer.
    engine::Text machine_;
    /// Empty before Init.
    engine::Text format_name_;
    std::atomic<bool> is_outgoing_;
};

}  // namespace mqport::com
