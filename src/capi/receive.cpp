// Reading messages: at once, by callback and by overlapped I/O.
#include <comkit/error_info.hpp>
#include <mqport/overlapped.hpp>

#include "engine/pending_read.hpp"
#include "interop/transaction.hpp"
#include "reception.hpp"

namespace mqport::capi {
namespace {

using engine::Seek;

struct OpenCursor {
    QUEUEHANDLE queue = nullptr;
    std::shared_ptr<engine::Cursor> cursor = std::make_shared<engine::Cursor>();
};

/// The arguments of MQReceiveMessage or MQReceiveMessageByLookupId. A callback gets them back.
struct ReadCall {
    QUEUEHANDLE queue;
    DWORD timeout;
    DWORD action;
    MQMSGPROPS* properties;
    LPOVERLAPPED overlapped;
    PMQRECEIVECALLBACK callback;
    HANDLE cursor;
    ITransaction* transaction;
};

std::shared_ptr<engine::Cursor> cursor_of(const ReadCall& call) {
    if (call.cursor == nullptr) return nullptr;
    const auto opened = HandleTable::instance().find<OpenCursor>(number_of(call.cursor));
    if (!opened) fail_unknown_handle(call.cursor, "cursor", "MQCreateCursor");
    if (opened->queue != call.queue) {
        fail(MQ_ERROR_INVALID_HANDLE,
             "The cursor was created for the queue handle {}, not {}. Create one for this handle.",
             number_of(opened->queue), number_of(call.queue));
    }
    return opened->cursor;
}

engine::ReadRequest request_of_action(const ReadCall& call) {
    engine::ReadRequest request{.cursor = cursor_of(call), .timeout = call.timeout};
    request.seek = request.cursor ? Seek::cursor_current : Seek::head;
    switch (call.action) {
        case MQ_ACTION_RECEIVE: request.remove = true; break;
        case MQ_ACTION_PEEK_CURRENT: break;
        case MQ_ACTION_PEEK_NEXT: request.seek = Seek::cursor_next; break;
        default:
            fail(MQ_ERROR_INVALID_PARAMETER,
                 "{:#x} is not an action of MQReceiveMessage. Use an MQ_ACTION_ value.", call.action);
    }
    return request;
}

Seek seek_of_lookup(DWORD action) {
    switch (action) {
        case MQ_LOOKUP_PEEK_CURRENT:
        case MQ_LOOKUP_RECEIVE_CURRENT:
        case MQ_LOOKUP_RECEIVE_ALLOW_PEEK: return Seek::lookup_exact;
        case MQ_LOOKUP_PEEK_NEXT:
        case MQ_LOOKUP_RECEIVE_NEXT: return Seek::lookup_next;
        case MQ_LOOKUP_PEEK_PREV:
        case MQ_LOOKUP_RECEIVE_PREV: return Seek::lookup_previous;
        case MQ_LOOKUP_PEEK_FIRST:
        case MQ_LOOKUP_RECEIVE_FIRST: return Seek::lookup_first;
        case MQ_LOOKUP_PEEK_LAST:
        case MQ_LOOKUP_RECEIVE_LAST: return Seek::lookup_last;
        default:
            fail(MQ_ERROR_INVALID_PARAMETER,
                 "{:#x} is not an action of MQReceiveMessageByLookupId. Use an MQ_LOOKUP_ value.", action);
    }
}

engine::ReadRequest request_of_lookup(ULONGLONG lookup_id, DWORD action) {
    const Seek seek = seek_of_lookup(action);
    if ((seek == Seek::lookup_first || seek == Seek::lookup_last) && lookup_id != 0) {
        fail(MQ_ERROR_INVALID_PARAMETER,
             "The first or last message cannot be sought from lookup id {}. Pass 0.", lookup_id);
    }
    return {.seek = seek,
            .remove = (action & MQ_LOOKUP_RECEIVE_CURRENT) == MQ_LOOKUP_RECEIVE_CURRENT,
            .lookup_id = lookup_id,
            .allow_peek = action == MQ_LOOKUP_RECEIVE_ALLOW_PEEK};
}

/// Turns the end of a read, on whichever thread, into the caller's properties and result.
struct Ending {
    std::shared_ptr<Reception> reception;
    Seek seek;

    HRESULT operator()(const engine::ReadOutcome& outcome) const noexcept {
        return boundary([&] {
            if (outcome.failure) std::rethrow_exception(outcome.failure);
            if (outcome.message) return reception->deliver();
            // Not thrown, since a client that polls meets these all the time.
            return engine::can_wait(seek)
                       ? report_error(MQ_ERROR_IO_TIMEOUT, "No message came before the timeout.", L"MSMQ")
                       : report_error(MQ_ERROR_MESSAGE_NOT_FOUND,
                                      "The queue has no message at that lookup id or in that direction.",
                                      L"MSMQ");
        });
    }
};

HRESULT read_with_callback(const ReadCall& call, std::shared_ptr<engine::Handle> handle,
                           engine::ReadRequest request, const Ending& end) {
    engine::read_async(std::move(handle), std::move(request),
                       [call, end](const engine::ReadOutcome& outcome) {
                           const HRESULT result = end(outcome);
                           boundary([&] {
                               call.callback(result, call.queue, call.timeout, call.action, call.properties,
                                             call.overlapped, call.cursor);
                           });
                       });
    return MQ_INFORMATION_OPERATION_PENDING;
}

HRESULT read_overlapped(const ReadCall& call, const std::shared_ptr<engine::Handle>& handle,
                        engine::ReadRequest request, const Ending& end) {
    const auto operation = std::make_shared<OverlappedOperation>(call.queue, *call.overlapped);
    if (!operation->has_valid_event()) fail_unknown_handle(call.overlapped->hEvent, "event", "CreateEvent");
    operation->start();
    const HRESULT result = boundary([&] {
        if (request.timeout == 0) return end({handle->read_stored(request), nullptr});
        auto message = engine::read_or_pend(
            handle, std::move(request),
            [operation, end](const engine::ReadOutcome& outcome) { operation->finish(end(outcome)); });
        return message ? end({std::move(message), nullptr}) : MQ_INFORMATION_OPERATION_PENDING;
    });
    // As with any overlapped I/O, a success is reported even when it is immediate, and an immediate failure
    // is not.
    if (FAILED(result)) {
        operation->abandon(result);
    } else if (result != MQ_INFORMATION_OPERATION_PENDING) {
        operation->finish(result);
    }
    return result;
}

HRESULT read_message(const ReadCall& call, engine::ReadRequest request) {
    auto handle = open_queue_of(call.queue);
    request.enlistment = interop::enlistment_of(call.transaction, handle.get());
    if (request.enlistment.is_transactional() && (call.callback != nullptr || call.overlapped != nullptr)) {
        fail(MQ_ERROR_TRANSACTION_USAGE,
             "A read of {} in a transaction must be synchronous. Peek asynchronously, then receive in the "
             "transaction.",
             engine::quote(handle->format_name()));
    }
    const Ending end{std::make_shared<Reception>(call.properties), request.seek};
    // A plain pointer is safe: `end` owns the reception, and is kept for as long as the request is.
    request.may_remove = [reception = end.reception.get()](const engine::StoredMessage& stored) {
        return reception->prepare(stored);
    };
    request.wants_body = end.reception->wants_body();
    if (call.callback != nullptr) return read_with_callback(call, std::move(handle), std::move(request), end);
    if (call.overlapped != nullptr) return read_overlapped(call, handle, std::move(request), end);
    return end({handle->read_stored(request), nullptr});
}

}  // namespace
}  // namespace mqport::capi

using namespace mqport;
using namespace mqport::capi;

HRESULT MQReceiveMessage(QUEUEHANDLE queue, DWORD timeout, DWORD action, MQMSGPROPS* properties,
                         LPOVERLAPPED overlapped, PMQRECEIVECALLBACK callback, HANDLE cursor,
                         ITransaction* transaction) noexcept {
    return boundary([&] {
        const ReadCall call{queue, timeout, action, properties, overlapped, callback, cursor, transaction};
        return read_message(call, request_of_action(call));
    });
}

HRESULT MQReceiveMessageByLookupId(QUEUEHANDLE queue, ULONGLONG lookup_id, DWORD action,
                                   MQMSGPROPS* properties, LPOVERLAPPED overlapped,
                                   PMQRECEIVECALLBACK callback, ITransaction* transaction) noexcept {
    return boundary([&] {
        const ReadCall call{queue, 0, action, properties, overlapped, callback, nullptr, transaction};
        return read_message(call, request_of_lookup(lookup_id, action));
    });
}

HRESULT MQGetOverlappedResult(LPOVERLAPPED overlapped) noexcept {
    return boundary([&] {
        if (!HasOverlappedIoCompleted(&required(overlapped, "the OVERLAPPED")))
            return MQ_INFORMATION_OPERATION_PENDING;
        const auto result = static_cast<HRESULT>(overlapped->Internal);
        // The read's own sentence was set on another thread, so any that this thread has is stale.
        if (FAILED(result)) SetErrorInfo(0, nullptr);
        return result;
    });
}

HRESULT MQCreateCursor(QUEUEHANDLE queue, PHANDLE cursor) noexcept {
    return boundary([&] {
        required(cursor, "the cursor handle") = nullptr;
        open_queue_of(queue)->check_read({});
        *cursor = handle_of(HandleTable::instance().add_child(
            number_of(queue), std::make_shared<OpenCursor>(OpenCursor{queue})));
        // Another thread closed the queue just now.
        if (*cursor == nullptr) fail_unknown_handle(queue, "queue", "MQOpenQueue");
    });
}

HRESULT MQCloseCursor(HANDLE cursor) noexcept {
    return boundary([&] {
        if (!HandleTable::instance().remove<OpenCursor>(number_of(cursor)))
            fail_unknown_handle(cursor, "cursor", "MQCreateCursor");
    });
}
