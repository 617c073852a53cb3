#include "results.hpp"

#include <fmt/core.h>
#include <mqport/mq_errors.h>
#include <transact.h>

#include <mqport/hresult.hpp>

#include "text.hpp"

namespace mqport::cli {
namespace {

struct Meaning {
    HRESULT code;
    const char* sentence;
};

constexpr const char* small_buffer =
    "A buffer is too small for its property. Repeat the call with the size that it reported.";

constexpr Meaning meanings[] = {
    {S_OK, "The call succeeded."},
    {S_FALSE, "The call succeeded, but had less to do or to give than was asked."},
    {MQ_ERROR, "The call failed for a reason that has no code of its own. Read the error's description."},
    {MQ_ERROR_PROPERTY, "A property is wrong. The status array says which."},
    {MQ_ERROR_QUEUE_NOT_FOUND, "No queue has that name. Create it, or compare the name with mqport list."},
    {MQ_ERROR_QUEUE_NOT_ACTIVE,
     "Management calls see only a queue that is open or holds messages. Open it first."},
    {MQ_ERROR_QUEUE_EXISTS, "A queue already has that path name. Open it, or choose another name."},
    {MQ_ERROR_INVALID_PARAMETER, "An argument is missing, or does not suit the call."},
    {MQ_ERROR_INVALID_HANDLE, "The queue or cursor is closed, or never was open. Open it again."},
    {MQ_ERROR_OPERATION_CANCELLED, "The queue or cursor was closed while the read was waiting."},
    {MQ_ERROR_SHARING_VIOLATION,
     "MQ_DENY_RECEIVE_SHARE allows one receiver, and there would be two. Close the other."},
    {MQ_ERROR_SERVICE_NOT_AVAILABLE,
     "The queue manager cannot be reached; here, the store. Check MQPORT_STORE and its permissions."},
    {MQ_ERROR_MACHINE_NOT_FOUND,
     "No computer has that name. If it means this one, add it with mqport config aliases."},
    {MQ_ERROR_ILLEGAL_SORT, "The sort order of a directory query is not valid."},
    {MQ_ERROR_NO_DS, "Windows could not reach Active Directory, which public queues need."},
    {MQ_ERROR_ILLEGAL_QUEUE_PATHNAME,
     R"(The path name is malformed, or names another computer's private queue. Write .\private$\name, or use a DIRECT= format name.)"},
    {MQ_ERROR_ILLEGAL_PROPERTY_VALUE, "A property's value is outside its range."},
    {MQ_ERROR_ILLEGAL_PROPERTY_VT, "A property was given with the wrong VARTYPE."},
    {MQ_ERROR_BUFFER_OVERFLOW,
     "The body is larger than its buffer, and the message is still queued. Read it again with "
     "PROPID_M_BODY_SIZE bytes."},
    {MQ_ERROR_IO_TIMEOUT, "No message came before the timeout."},
    {MQ_ERROR_ILLEGAL_CURSOR_ACTION,
     "The cursor is not on a message, so there is no next one. Peek at the current message first."},
    {MQ_ERROR_MESSAGE_ALREADY_RECEIVED,
     "The message under the cursor was received by someone else, or expired. Move the cursor on."},
    {MQ_ERROR_ILLEGAL_FORMATNAME, R"(The format name is malformed. An example: DIRECT=OS:.\private$\name.)"},
    {MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL, small_buffer},
    {MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION,
     "That kind of format name cannot be used for this operation, as when sending to a journal."},
    {MQ_ERROR_SENDERID_BUFFER_TOO_SMALL, small_buffer},
    {MQ_ERROR_ACCESS_DENIED,
     "The queue was not opened with the access that the call needs, or it refuses this sender."},
    {MQ_ERROR_INSUFFICIENT_RESOURCES,
     "The message is over 4 MB, or a quota or the disk is full. See mqport status."},
    {MQ_ERROR_MESSAGE_STORAGE_FAILED, "The message could not be written to the store. Check its disk."},
    {MQ_ERROR_SENDER_CERT_BUFFER_TOO_SMALL, small_buffer},
    {MQ_ERROR_NO_INTERNAL_USER_CERT,
     "There is no certificate to sign with; mqport does not sign. Set AuthLevel to 0."},
    {MQ_ERROR_ILLEGAL_MQCOLUMNS,
     "The directory query asks for no properties, or for one that it cannot have."},
    {MQ_ERROR_ILLEGAL_PROPID, "A property identifier is unknown, or belongs to another kind of object."},
    {MQ_ERROR_ILLEGAL_RELATION, "A relation in the directory query is not valid."},
    {MQ_ERROR_ILLEGAL_PROPERTY_SIZE,
     "A property has the wrong size. A message or correlation id has 20 bytes."},
    {MQ_ERROR_ILLEGAL_RESTRICTION_PROPID, "The directory cannot be searched by that property."},
    {MQ_ERROR_ILLEGAL_MQQUEUEPROPS, "The MQQUEUEPROPS structure is null or empty."},
    {MQ_ERROR_PROPERTY_NOTALLOWED, "A property cannot be used in this call."},
    {MQ_ERROR_INSUFFICIENT_PROPERTIES,
     "A property needs another that was not given, as Ack needs an administration queue."},
    {MQ_ERROR_ILLEGAL_MQQMPROPS, "The MQQMPROPS structure is null or empty."},
    {MQ_ERROR_UNSUPPORTED_ACCESS_MODE,
     "The access or share mode is not valid, or the two do not go together."},
    {MQ_ERROR_RESULT_BUFFER_TOO_SMALL, "The buffer cannot hold one whole result of the directory query."},
    {MQ_ERROR_DTC_CONNECT, "There is no transaction coordinator. Use an internal transaction."},
    {MQ_ERROR_TRANSACTION_USAGE,
     "A transaction was used with a queue that is not transactional, or the reverse."},
    {MQ_ERROR_TRANSACTION_SEQUENCE, "The transaction has already ended. Begin a new one."},
    {MQ_ERROR_MISSING_CONNECTOR_TYPE,
     "Only a connector application may set that property. Set the connector type too."},
    {MQ_ERROR_STALE_HANDLE, "The queue manager has restarted since the queue was opened. Open it again."},
    {MQ_ERROR_QUEUE_DELETED, "The queue was deleted while it was open. Create and open it again."},
    {MQ_ERROR_ILLEGAL_SORT_PROPID, "The directory cannot be sorted by that property."},
    {MQ_ERROR_LABEL_TOO_LONG, "A message's label is limited to 249 UTF-16 units. Shorten it."},
    {MQ_ERROR_LABEL_BUFFER_TOO_SMALL, small_buffer},
    {MQ_ERROR_SYMM_KEY_BUFFER_TOO_SMALL, small_buffer},
    {MQ_ERROR_SIGNATURE_BUFFER_TOO_SMALL, small_buffer},
    {MQ_ERROR_PROV_NAME_BUFFER_TOO_SMALL, small_buffer},
    {MQ_ERROR_REMOTE_MACHINE_NOT_AVAILABLE,
     "The queue is on another computer, which cannot be read from here. Read it there."},
    {MQ_ERROR_UNSUPPORTED_OPERATION, "The operation is not implemented, or not available for this queue."},
    {MQ_ERROR_ENCRYPTION_PROVIDER_NOT_SUPPORTED,
     "The message asks for encryption; mqport does not encrypt. Set PrivLevel to 0."},
    {MQ_ERROR_PROPERTIES_CONFLICT,
     "Two properties exclude each other, as a response queue and a response destination do."},
    {MQ_ERROR_MESSAGE_NOT_FOUND,
     "No message has that lookup id. It may have been received, or have expired."},
    {MQ_ERROR_UNINITIALIZED_OBJECT, "The object has no queue yet. Call its Init first."},
    {MQ_INFORMATION_PROPERTY,
     "The call succeeded, with a warning about a property. The status array says which."},
    {MQ_INFORMATION_ILLEGAL_PROPERTY, "The call succeeded without a property whose identifier is not valid."},
    {MQ_INFORMATION_PROPERTY_IGNORED, "The call succeeded without a property that it has no use for."},
    {MQ_INFORMATION_UNSUPPORTED_PROPERTY, "The call succeeded without a property that is not supported."},
    {MQ_INFORMATION_DUPLICATE_PROPERTY,
     "The call succeeded, and used the first of two entries for one property."},
    {MQ_INFORMATION_OPERATION_PENDING, "The asynchronous read has begun, and will finish later."},
    {MQ_INFORMATION_FORMATNAME_BUFFER_TOO_SMALL,
     "The queue was created, but its format name does not fit the buffer."},
    {XACT_E_NOTSUPPORTED, "An internal transaction does not support those flags."},
};

}  // namespace

void check(HRESULT result) {
    if (SUCCEEDED(result)) return;
    IErrorInfo* info = nullptr;
    GetErrorInfo(0, &info);
    _com_raise_error(result, info);
}

std::string result_title(HRESULT code) {
    const std::string name = hresult_name(code);
    const std::string hex = fmt::format("0x{:08X}", static_cast<ULONG>(code));
    return name.empty() ? hex : fmt::format("{} ({})", name, hex);
}

const char* meaning_of(HRESULT code) {
    const auto* found = std::ranges::find(meanings, code, &Meaning::code);
    return found != std::end(meanings) ? found->sentence : nullptr;
}

std::string describe(const _com_error& error) {
    std::string sentence = utf8_of(view_of(error.Description().GetBSTR()));
    if (sentence.empty()) {
        const char* meaning = meaning_of(error.Error());
        sentence = meaning != nullptr ? meaning : fmt::format("{}.", error.ErrorMessage());
    }
    return result_title(error.Error()) + ": " + sentence;
}

}  // namespace mqport::cli
