/* The Message Queuing C API, for C and C++. See docs/c-api.md. */
#pragma once

#include <mqport/mq_constants.h>
#include <mqport/mq_errors.h>
#include <mqport/mq_propids.h>
#include <windows.h>

/* Property sets. Element i of each array is about one property; aStatus may be null. */

typedef PROPVARIANT MQPROPVARIANT, tagMQPROPVARIANT;
typedef PROPID MSGPROPID, QUEUEPROPID, QMPROPID, MGMTPROPID;

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name. */
#define MQPORT_PROPERTY_SET(Name) \
    typedef struct tag##Name {    \
        DWORD cProp;              \
        PROPID* aPropID;          \
        MQPROPVARIANT* aPropVar;  \
        HRESULT* aStatus;         \
    } Name
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_PROPERTY_SET(MQMSGPROPS);
MQPORT_PROPERTY_SET(MQQUEUEPROPS);
MQPORT_PROPERTY_SET(MQQMPROPS);
MQPORT_PROPERTY_SET(MQPRIVATEPROPS);
MQPORT_PROPERTY_SET(MQMGMTPROPS);
#undef MQPORT_PROPERTY_SET

/* Messages */

typedef HANDLE QUEUEHANDLE;

/* mqoai.h has enumerators of these five names. As on Windows, the macros win where both are included. */
#define MQ_NO_TRANSACTION NULL
#define MQ_MTS_TRANSACTION ((ITransaction*)1)
#define MQ_XA_TRANSACTION ((ITransaction*)2)
#define MQ_SINGLE_MESSAGE ((ITransaction*)3)
#define MQ_MAX_MSG_LABEL_LEN 250 /* With the terminator. */

#define PROPID_M_MSGID_SIZE 20
#define PROPID_M_CORRELATIONID_SIZE 20
#define PROPID_M_XACTID_SIZE 20

#define MQMSG_NOT_FIRST_IN_XACT 0
#define MQMSG_NOT_LAST_IN_XACT 0
#define MQMSG_FIRST_IN_XACT 1
#define MQMSG_LAST_IN_XACT 1

#define MQCLASS_CODE(negative, on_receive, code) \
    ((USHORT)(((negative) << 15) | ((on_receive) << 14) | (code)))
#define MQCLASS_NACK(message_class) ((message_class)&0x8000)
#define MQCLASS_RECEIVE(message_class) ((message_class)&0x4000)
#define MQCLASS_NACK_HTTP(message_class) (((message_class)&0xA000) == 0xA000)

#define MQ_ACTION_RECEIVE 0x00000000
#define MQ_ACTION_PEEK_CURRENT 0x80000000
#define MQ_ACTION_PEEK_NEXT 0x80000001

#define MQ_LOOKUP_PEEK_CURRENT 0x40000010
#define MQ_LOOKUP_PEEK_NEXT 0x40000011
#define MQ_LOOKUP_PEEK_PREV 0x40000012
#define MQ_LOOKUP_PEEK_FIRST 0x40000014
#define MQ_LOOKUP_PEEK_LAST 0x40000018
#define MQ_LOOKUP_RECEIVE_CURRENT 0x40000020
#define MQ_LOOKUP_RECEIVE_NEXT 0x40000021
#define MQ_LOOKUP_RECEIVE_PREV 0x40000022
#define MQ_LOOKUP_RECEIVE_FIRST 0x40000024
#define MQ_LOOKUP_RECEIVE_LAST 0x40000028
#define MQ_LOOKUP_RECEIVE_ALLOW_PEEK 0x40000120

typedef VOID(WINAPI* PMQRECEIVECALLBACK)(HRESULT status, QUEUEHANDLE queue, DWORD timeout, DWORD action,
                                         MQMSGPROPS* properties, LPOVERLAPPED overlapped, HANDLE cursor);

/* Queries */

#define PRLT 0
#define PRLE 1
#define PRGT 2
#define PRGE 3
#define PREQ 4
#define PRNE 5

typedef struct tagMQPROPERTYRESTRICTION {
    ULONG rel;
    PROPID prop;
    MQPROPVARIANT prval;
} MQPROPERTYRESTRICTION;

typedef struct tagMQRESTRICTION {
    ULONG cRes;
    MQPROPERTYRESTRICTION* paPropRes;
} MQRESTRICTION;

typedef struct tagMQCOLUMNSET {
    ULONG cCol;
    PROPID* aCol;
} MQCOLUMNSET;

#define QUERY_SORTASCEND 0
#define QUERY_SORTDESCEND 1

typedef struct tagMQSORTKEY {
    PROPID propColumn;
    ULONG dwOrder;
} MQSORTKEY;

typedef struct tagMQSORTSET {
    ULONG cCol;
    MQSORTKEY* aCol;
} MQSORTSET;

/* Initialisers for a PROPID_Q_TYPE. */
/* clang-format off */
#define MQ_QTYPE_REPORT {0x55EE8F32, 0xCCE9, 0x11CF, {0xB1, 0x08, 0x00, 0x20, 0xAF, 0xD6, 0x1C, 0xE9}}
#define MQ_QTYPE_TEST {0x55EE8F33, 0xCCE9, 0x11CF, {0xB1, 0x08, 0x00, 0x20, 0xAF, 0xD6, 0x1C, 0xE9}}
/* clang-format on */

/* Management */

typedef struct tagSEQUENCE_INFO {
    LONGLONG SeqID;
    ULONG SeqNo;
    ULONG PrevNo;
} SEQUENCE_INFO;

#define MACHINE_ACTION_CONNECT L"CONNECT"
#define MACHINE_ACTION_DISCONNECT L"DISCONNECT"
#define MACHINE_ACTION_TIDY L"TIDY"
#define MGMT_QUEUE_CORRECT_TYPE L"YES"
#define MGMT_QUEUE_FOREIGN_TYPE L"YES"
#define MGMT_QUEUE_INCORRECT_TYPE L"NO"
#define MGMT_QUEUE_LOCAL_LOCATION L"LOCAL"
#define MGMT_QUEUE_NOT_FOREIGN_TYPE L"NO"
#define MGMT_QUEUE_NOT_TRANSACTIONAL_TYPE L"NO"
#define MGMT_QUEUE_REMOTE_LOCATION L"REMOTE"
#define MGMT_QUEUE_STATE_CONNECTED L"CONNECTED"
#define MGMT_QUEUE_STATE_DISCONNECTED L"DISCONNECTED"
#define MGMT_QUEUE_STATE_DISCONNECTING L"DISCONNECTING"
#define MGMT_QUEUE_STATE_LOCAL L"LOCAL CONNECTION"
#define MGMT_QUEUE_STATE_LOCKED L"LOCKED"
#define MGMT_QUEUE_STATE_NEED_VALIDATE L"NEED VALIDATION"
#define MGMT_QUEUE_STATE_NONACTIVE L"INACTIVE"
#define MGMT_QUEUE_STATE_ONHOLD L"ONHOLD"
#define MGMT_QUEUE_STATE_WAITING L"WAITING"
#define MGMT_QUEUE_TRANSACTIONAL_TYPE L"YES"
#define MGMT_QUEUE_TYPE_CONNECTOR L"CONNECTOR"
#define MGMT_QUEUE_TYPE_MACHINE L"MACHINE"
#define MGMT_QUEUE_TYPE_MULTICAST L"MULTICAST"
#define MGMT_QUEUE_TYPE_PRIVATE L"PRIVATE"
#define MGMT_QUEUE_TYPE_PUBLIC L"PUBLIC"
#define MGMT_QUEUE_UNKNOWN_TYPE L"UNKNOWN"
#define MO_MACHINE_TOKEN L"MACHINE"
#define MO_QUEUE_TOKEN L"QUEUE"
#define MSMQ_CONNECTED L"CONNECTED"
#define MSMQ_DISCONNECTED L"DISCONNECTED"
#define QUEUE_ACTION_EOD_RESEND L"EOD_RESEND"
#define QUEUE_ACTION_PAUSE L"PAUSE"
#define QUEUE_ACTION_RESUME L"RESUME"

/* Access rights */

#define MQSEC_QUEUE_GENERIC_EXECUTE 0x00000000
#define MQSEC_DELETE_MESSAGE 0x00000001
#define MQSEC_PEEK_MESSAGE 0x00000002
#define MQSEC_RECEIVE_MESSAGE 0x00000003
#define MQSEC_WRITE_MESSAGE 0x00000004
#define MQSEC_DELETE_JOURNAL_MESSAGE 0x00000008
#define MQSEC_RECEIVE_JOURNAL_MESSAGE 0x0000000A
#define MQSEC_SET_QUEUE_PROPERTIES 0x00000010
#define MQSEC_GET_QUEUE_PROPERTIES 0x00000020
#define MQSEC_DELETE_QUEUE 0x00010000
#define MQSEC_GET_QUEUE_PERMISSIONS 0x00020000
#define MQSEC_QUEUE_GENERIC_WRITE 0x00020024
#define MQSEC_QUEUE_GENERIC_READ 0x0002002B
#define MQSEC_CHANGE_QUEUE_PERMISSIONS 0x00040000
#define MQSEC_TAKE_QUEUE_OWNERSHIP 0x00080000
#define MQSEC_QUEUE_GENERIC_ALL 0x000F003F

MQPORT_BEGIN_C

MQPORT_API HRESULT MQCreateQueue(PSECURITY_DESCRIPTOR security, MQQUEUEPROPS* properties, LPWSTR format_name,
                                 LPDWORD format_name_length) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQDeleteQueue(LPCWSTR format_name) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQGetQueueProperties(LPCWSTR format_name, MQQUEUEPROPS* properties) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQSetQueueProperties(LPCWSTR format_name, MQQUEUEPROPS* properties) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQOpenQueue(LPCWSTR format_name, DWORD access, DWORD share_mode,
                               QUEUEHANDLE* queue) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQCloseQueue(QUEUEHANDLE queue) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQPurgeQueue(QUEUEHANDLE queue) MQPORT_NOEXCEPT;

MQPORT_API HRESULT MQPathNameToFormatName(LPCWSTR path_name, LPWSTR format_name,
                                          LPDWORD format_name_length) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQHandleToFormatName(QUEUEHANDLE queue, LPWSTR format_name,
                                        LPDWORD format_name_length) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQInstanceToFormatName(GUID* instance, LPWSTR format_name,
                                          LPDWORD format_name_length) MQPORT_NOEXCEPT;

MQPORT_API HRESULT MQLocateBegin(LPCWSTR context, MQRESTRICTION* restriction, MQCOLUMNSET* columns,
                                 MQSORTSET* sort, PHANDLE query) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQLocateNext(HANDLE query, DWORD* count, MQPROPVARIANT values[]) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQLocateEnd(HANDLE query) MQPORT_NOEXCEPT;
MQPORT_API VOID MQFreeMemory(PVOID memory) MQPORT_NOEXCEPT;

MQPORT_API HRESULT MQSendMessage(QUEUEHANDLE queue, MQMSGPROPS* properties,
                                 ITransaction* transaction) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQReceiveMessage(QUEUEHANDLE queue, DWORD timeout, DWORD action, MQMSGPROPS* properties,
                                    LPOVERLAPPED overlapped, PMQRECEIVECALLBACK callback, HANDLE cursor,
                                    ITransaction* transaction) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQReceiveMessageByLookupId(QUEUEHANDLE queue, ULONGLONG lookup_id, DWORD action,
                                              MQMSGPROPS* properties, LPOVERLAPPED overlapped,
                                              PMQRECEIVECALLBACK callback,
                                              ITransaction* transaction) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQGetOverlappedResult(LPOVERLAPPED overlapped) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQCreateCursor(QUEUEHANDLE queue, PHANDLE cursor) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQCloseCursor(HANDLE cursor) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQBeginTransaction(ITransaction** transaction) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQMoveMessage(QUEUEHANDLE source, QUEUEHANDLE destination, ULONGLONG lookup_id,
                                 ITransaction* transaction) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQMarkMessageRejected(HANDLE queue, ULONGLONG lookup_id) MQPORT_NOEXCEPT;

MQPORT_API HRESULT MQMgmtGetInfo(LPCWSTR computer, LPCWSTR object, MQMGMTPROPS* properties) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQMgmtAction(LPCWSTR computer, LPCWSTR object, LPCWSTR action) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQGetMachineProperties(LPCWSTR computer, const GUID* computer_id,
                                          MQQMPROPS* properties) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQGetPrivateComputerInformation(LPCWSTR computer,
                                                   MQPRIVATEPROPS* properties) MQPORT_NOEXCEPT;

/* A descriptor is kept and given back, but not enforced. One that denies access is refused. */
MQPORT_API HRESULT MQGetQueueSecurity(LPCWSTR format_name, SECURITY_INFORMATION wanted,
                                      PSECURITY_DESCRIPTOR security, DWORD length,
                                      LPDWORD length_needed) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQSetQueueSecurity(LPCWSTR format_name, SECURITY_INFORMATION given,
                                      PSECURITY_DESCRIPTOR security) MQPORT_NOEXCEPT;

/* These refuse: there is no Active Directory or signing. */
MQPORT_API HRESULT MQADsPathToFormatName(LPCWSTR path, LPWSTR format_name,
                                         LPDWORD format_name_length) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQRegisterCertificate(DWORD flags, PVOID certificate, DWORD length) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQGetSecurityContext(PVOID certificate, DWORD length, HANDLE* context) MQPORT_NOEXCEPT;
MQPORT_API HRESULT MQGetSecurityContextEx(PVOID certificate, DWORD length, HANDLE* context) MQPORT_NOEXCEPT;
MQPORT_API VOID MQFreeSecurityContext(HANDLE context) MQPORT_NOEXCEPT;

MQPORT_END_C
