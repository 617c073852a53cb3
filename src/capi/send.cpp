// Sending, moving and rejecting messages, and the transactions that these take part in.
#include "interop/transaction.hpp"
#include "message_properties.hpp"

using namespace mqport;
using namespace mqport::capi;

HRESULT MQSendMessage(QUEUEHANDLE queue, MQMSGPROPS* properties, ITransaction* transaction) noexcept {
    return boundary([&] {
        const auto handle = open_queue_of(queue);
        const PropertySet set = message_set(properties);
        Draft draft;
        std::span<std::uint8_t> id_buffer;
        const HRESULT result =
            set.visit_each(message_properties(), [&](const MessageProperty& property, std::size_t index) {
                if (property.id == PROPID_M_MSGID) {
                    id_buffer = Input{property, set.value(index)}.id();
                } else if (property.put != nullptr) {
                    property.put(draft, Input{property, set.value(index)});
                } else {
                    return MQ_INFORMATION_PROPERTY_IGNORED;
                }
                return MQ_OK;
            });
        engine::Message& message = draft.message;
        if (has_text_body(message)) {
            set_text_body(message, draft.body);
        } else {
            message.body = engine::SharedBytes::borrowed(draft.body);
        }

        const engine::Receipt receipt =
            handle->send(message, interop::enlistment_of(transaction), draft.given);
        std::copy_n(receipt.id.begin(), id_buffer.size(), id_buffer.begin());
        return result;
    });
}

HRESULT MQBeginTransaction(ITransaction** transaction) noexcept {
    return boundary([&] {
        required(transaction, "the transaction") = nullptr;
        *transaction = interop::begin_transaction(this_computer()).detach();
    });
}

HRESULT MQMoveMessage(QUEUEHANDLE source, QUEUEHANDLE destination, ULONGLONG lookup_id,
                      ITransaction* transaction) noexcept {
    return boundary([&] {
        open_queue_of(source)->move(lookup_id, *open_queue_of(destination),
                                    interop::enlistment_of(transaction));
    });
}

HRESULT MQMarkMessageRejected(HANDLE queue, ULONGLONG lookup_id) noexcept {
    return boundary([&] { open_queue_of(queue)->reject(lookup_id); });
}
