// MSMQQueue.EnableNotification: [MC-MQAC] 3.11.4.1.9.
#include <fmt/core.h>

#include "arguments.hpp"
#include "engine/pending_read.hpp"
#include "queue.hpp"

namespace mqport::com {
namespace {

engine::Seek seek_of_cursor(LONG cursor) {
    switch (cursor) {
        case MQMSG_FIRST: return engine::Seek::head;
        case MQMSG_CURRENT: return engine::Seek::cursor_current;
        case MQMSG_NEXT: return engine::Seek::cursor_next;
        default:
            throw Failure{
                E_INVALIDARG,
                fmt::format("Cursor cannot be {}. Pass MQMSG_FIRST, MQMSG_CURRENT or MQMSG_NEXT.", cursor)};
    }
}

/// A failure also sets the thread's error info, for the handler to read.
HRESULT status_of(const engine::ReadOutcome& outcome) noexcept {
    if (outcome.failure) return boundary([&] { std::rethrow_exception(outcome.failure); });
    if (outcome.message) return S_OK;
    return refuse(MQ_ERROR_IO_TIMEOUT, "No message came in time. Call EnableNotification to wait again.");
}

}  // namespace

struct Queue::WeakReference {
    std::mutex mutex;
    Queue* queue = nullptr;

    ComPtr<Queue> lock() {
        const std::lock_guard guard{mutex};
        return queue && queue->try_add_ref() ? ComPtr<Queue>::adopt(queue) : nullptr;
    }
};

Queue::~Queue() {
    if (!weak_self_) return;
    {
        const std::lock_guard guard{weak_self_->mutex};
        weak_self_->queue = nullptr;
    }
    // A pending read shares the handle, and would keep it open.
    open_->close();
}

std::shared_ptr<Queue::WeakReference> Queue::weak_reference() {
    const std::lock_guard guard{weak_self_mutex_};
    if (!weak_self_) {
        weak_self_ = std::make_shared<WeakReference>();
        weak_self_->queue = this;
    }
    return weak_self_;
}

void Queue::do_EnableNotification(IUnknown* event, VARIANT* cursor_option, VARIANT* timeout) {
    const auto cursor = static_cast<LONG>(dword_argument("Cursor", cursor_option, MQMSG_FIRST));
    engine::ReadRequest request{.seek = seek_of_cursor(cursor),
                                .cursor = cursor_,
                                .timeout = dword_argument("ReceiveTimeout", timeout, engine::infinite)};
    require_open();
    auto target = ComPtr<IUnknown>{event}.as<IMSMQPrivateEvent>();
    if (!target) {
        throw Failure{E_INVALIDARG, fmt::format("The event of EnableNotification is {}. Pass an MSMQEvent.",
                                                event ? "some other object" : "null")};
    }
    const auto notify = [weak = weak_reference(), target, cursor](const engine::ReadOutcome& outcome) {
        const ComPtr<IMSMQQueue> queue = weak->lock();
        if (!queue) return;
        if (const HRESULT status = status_of(outcome); FAILED(status)) {
            target->FireArrivedErrorEvent(queue.get(), status, cursor);
        } else {
            target->FireArrivedEvent(queue.get(), cursor);
        }
    };
    engine::read_async(open_->shared_handle(), std::move(request), notify);
}

}  // namespace mqport::com
