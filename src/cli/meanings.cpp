// A sentence for each result of MSMQ. [MS-MQMQ] 2.4 lists them.
#include <mqport/mq_errors.h>
#include <transact.h>

#include <algorithm>

#include "results.hpp"

namespace mqport::cli {
namespace {

struct Meaning {
    HRESULT code;
    const char* sentence;
};

constexpr const char* small_buffer =
    "A buffer is too small for its property. Repeat the call with the size that it reported.";
constexpr const char* signing_failed = "Windows could not hash or sign the message.";
constexpr const char* unknown_user = "Windows could not identify the user.";
constexpr const char* has_certificate = "The user already has a certificate from MSMQ.";
constexpr const char* no_public_key = "The directory has no public key for that computer.";
constexpr const char* site_controller = "Only a primary site controller may change that object.";
constexpr const char* no_computer_object =
    "Active Directory could not create MSMQ's object for the computer with that GUID.";
constexpr const char* read_only_directory = "The directory cannot be changed at present.";
constexpr const char* no_directory_server = "MSMQ found no directory server of the kind that it needs.";
constexpr const char* wrong_class = "The directory object is of another class than the call needs.";
constexpr const char* silent_owner = "The server that owns the directory object cannot be reached.";
constexpr const char* missing_part = "A DLL of MSMQ is missing or damaged.";
constexpr const char* cannot_join = "MSMQ could not join the coordinated transaction.";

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
     "The queue is on another computer. Read it there, or list its store: mqport config computers "
     "NAME=STORE"},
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

    // Windows: security.
    {MQ_ERROR_BAD_SECURITY_CONTEXT, "The handle is not a security context. Get a new one."},
    {MQ_ERROR_CANNOT_CREATE_CERT_STORE, "Windows could not make a store for MSMQ's own certificate."},
    {MQ_ERROR_CANNOT_OPEN_CERT_STORE, "Windows could not open the store of MSMQ's own certificate."},
    {MQ_ERROR_CANNOT_CREATE_HASH_EX, signing_failed},
    {MQ_ERROR_CANNOT_HASH_DATA_EX, signing_failed},
    {MQ_ERROR_CANNOT_SIGN_DATA_EX, signing_failed},
    {MQ_ERROR_CANNOT_IMPERSONATE_CLIENT,
     "The server could not act as the caller, so it could not check the caller's rights."},
    {MQ_ERROR_CANNOT_SET_CRYPTO_SEC_DESCR, "Windows could not protect MSMQ's keys."},
    {MQ_ERROR_CERTIFICATE_NOT_PROVIDED, "The message asks to be signed, but has no certificate."},
    {MQ_ERROR_COMPUTER_DOES_NOT_SUPPORT_ENCRYPTION, "That computer cannot encrypt. Set PrivLevel to 0."},
    {MQ_ERROR_CORRUPTED_INTERNAL_CERTIFICATE, "MSMQ's own certificate is damaged. Renew it."},
    {MQ_ERROR_CORRUPTED_PERSONAL_CERT_STORE, "The user's store of certificates is damaged."},
    {MQ_ERROR_CORRUPTED_SECURITY_DATA, "A call to Windows' cryptography failed."},
    {MQ_ERROR_COULD_NOT_GET_ACCOUNT_INFO, unknown_user},
    {MQ_ERROR_COULD_NOT_GET_USER_SID, unknown_user},
    {MQ_ERROR_ILLEGAL_USER, unknown_user},
    {MQ_ERROR_FAIL_VERIFY_SIGNATURE_EX, "The message does not match its signature."},
    {MQ_ERROR_ILLEGAL_SECURITY_DESCRIPTOR, "The security descriptor is malformed."},
    {MQ_ERROR_INTERNAL_USER_CERT_EXIST, has_certificate},
    {MQ_INFORMATION_INTERNAL_USER_CERT_EXIST, has_certificate},
    {MQ_ERROR_INVALID_CERTIFICATE, "The sender's certificate cannot be used."},
    {MQ_ERROR_INVALID_OWNER, "The object's owner is not valid."},
    {MQ_ERROR_MESSAGE_NOT_AUTHENTICATED, "The queue takes only signed messages, and this one is not."},
    {MQ_ERROR_PRIVILEGE_NOT_HELD, "The user lacks a Windows privilege that the call needs."},
    {MQ_ERROR_PUBLIC_KEY_DOES_NOT_EXIST, no_public_key},
    {MQ_ERROR_PUBLIC_KEY_NOT_FOUND, no_public_key},
    {MQ_ERROR_SECURITY_DESCRIPTOR_TOO_SMALL, small_buffer},
    {MQ_INFORMATION_OWNER_IGNORED, "The call succeeded, but did not change the queue's owner."},

    // Windows: the directory.
    {MQ_ERROR_CANNOT_CREATE_ON_GC, "The global catalog server did not create the object."},
    {MQ_ERROR_CANNOT_CREATE_PSC_OBJECTS, site_controller},
    {MQ_ERROR_CANNOT_DELETE_PSC_OBJECTS, site_controller},
    {MQ_ERROR_CANNOT_UPDATE_PSC_OBJECTS, site_controller},
    {MQ_ERROR_CANNOT_GET_DN, "MSMQ could not learn this computer's name in Active Directory."},
    {MQ_ERROR_CANNOT_GRANT_ADD_GUID, "Active Directory would not give the user the Add GUID right."},
    {MQ_ERROR_CANNOT_JOIN_DOMAIN, "MSMQ could not register in the domain, and stays in workgroup mode."},
    {MQ_ERROR_CANT_RESOLVE_SITES,
     "Active Directory places the computer in no site. Check the sites' subnets."},
    {MQ_ERROR_DELETE_CN_IN_USE, "The connected network is still in use, so it stays."},
    {MQ_ERROR_DS_BIND_ROOT_FOREST, "MSMQ could not reach the root of the forest. Check DNS."},
    {MQ_ERROR_DS_ERROR, "Active Directory itself failed."},
    {MQ_ERROR_DS_IS_FULL, "The directory has no more room."},
    {MQ_ERROR_DS_LOCAL_USER, "A local account cannot use Active Directory. Use a domain account."},
    {MQ_ERROR_GC_NEEDED, no_computer_object},
    {MQ_ERROR_GUID_NOT_MATCHING, no_computer_object},
    {MQ_ERROR_ILLEGAL_ENTERPRISE_OPERATION, "That cannot be done to the directory's MsmqServices object."},
    {MQ_ERROR_MACHINE_EXISTS, "Active Directory already has MSMQ's object for that computer."},
    {MQ_ERROR_MQIS_READONLY_MODE, read_only_directory},
    {MQ_ERROR_WRITE_NOT_ALLOWED, read_only_directory},
    {MQ_ERROR_MQIS_SERVER_EMPTY, no_directory_server},
    {MQ_ERROR_NO_GC_IN_DOMAIN, no_directory_server},
    {MQ_ERROR_NO_MSMQ_SERVERS_ON_DC, no_directory_server},
    {MQ_ERROR_NO_MSMQ_SERVERS_ON_GC, no_directory_server},
    {MQ_ERROR_MULTI_SORT_KEYS, "Active Directory sorts by one property at most."},
    {MQ_ERROR_NOT_A_CORRECT_OBJECT_CLASS, wrong_class},
    {MQ_ERROR_UNSUPPORTED_CLASS, wrong_class},
    {MQ_ERROR_NO_MQUSER_OU, "The domain lacks its MSMQ Users organizational unit. Create it."},
    {MQ_ERROR_NO_RESPONSE_FROM_OBJECT_SERVER, silent_owner},
    {MQ_ERROR_OBJECT_SERVER_NOT_AVAILABLE, silent_owner},
    {MQ_ERROR_Q_ADS_PROPERTY_NOT_SUPPORTED, "A directory query cannot ask for PROPID_Q_ADS_PATH."},
    {MQ_ERROR_Q_DNS_PROPERTY_NOT_SUPPORTED, "A directory query cannot ask for PROPID_Q_PATHNAME_DNS."},

    // Windows: the rest.
    {MQ_ERROR_BAD_XML_FORMAT, "A property that must be XML is not well formed."},
    {MQ_ERROR_CANNOT_LOAD_MQAD, missing_part},
    {MQ_ERROR_CANNOT_LOAD_MQDSSRV, missing_part},
    {MQ_ERROR_CANNOT_LOAD_MSMQOCM, missing_part},
    {MQ_ERROR_NO_ENTRY_POINT_MSMQOCM, missing_part},
    {MQ_ERROR_DEPEND_WKS_LICENSE_OVERFLOW,
     "The server already has all the dependent clients that it allows."},
    {MQ_ERROR_ILLEGAL_CONTEXT, "The context argument is not valid."},
    {MQ_ERROR_ILLEGAL_MQPRIVATEPROPS, "The MQPRIVATEPROPS structure is null or empty."},
    {MQ_ERROR_ILLEGAL_OPERATION, "That cannot be done to a foreign queue or computer."},
    {MQ_ERROR_MESSAGE_LOCKED_UNDER_TRANSACTION,
     "Another transaction holds the message. Try again when it has ended."},
    {MQ_ERROR_NOT_SUPPORTED_BY_DEPENDENT_CLIENTS, "A dependent client cannot make this call."},
    {MQ_ERROR_OPERATION_NOT_SUPPORTED_BY_REMOTE_COMPUTER, "The other computer's MSMQ cannot do this."},
    {MQ_ERROR_QUEUE_NOT_AVAILABLE, "A read from another computer's queue failed."},
    {MQ_ERROR_RESOLVE_ADDRESS, "The address could not be looked up. Check it, and DNS."},
    {MQ_ERROR_TOO_MANY_PROPERTIES, "Windows takes at most 128 properties in a call."},
    {MQ_ERROR_TRANSACTION_ENLIST, cannot_join},
    {MQ_ERROR_TRANSACTION_IMPORT, cannot_join},
    {MQ_ERROR_USER_BUFFER_TOO_SMALL, "The caller's buffer cannot hold the answer."},
    {MQ_ERROR_WKS_CANT_SERVE_CLIENT, "That computer cannot serve dependent clients."},
};

}  // namespace

const char* meaning_of(HRESULT code) {
    const auto* found = std::ranges::find(meanings, code, &Meaning::code);
    return found != std::end(meanings) ? found->sentence : nullptr;
}

}  // namespace mqport::cli
