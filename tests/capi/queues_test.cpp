// Creating, naming, changing and finding queues.
// See "Functions" in docs/c-api.md, and [MS-MQMQ] 2.1.
#include "props.hpp"

namespace capi {
namespace {

HRESULT create_at(const std::string& path, Props& settings) {
    return MQCreateQueue(nullptr, settings.text(PROPID_Q_PATHNAME, path), nullptr, nullptr);
}

/// The name that `function` writes, once a buffer of one has told it the length.
template <class Function, class Source>
std::string name_from(Function function, Source source) {
    std::wstring name(1, L'?');
    DWORD length = 1;
    CHECK_HR(function(source, name.data(), &length), MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL);
    name.resize(length);
    REQUIRE_OK(function(source, name.data(), &length));
    CHECK(length == wcslen(name.c_str()) + 1);
    return Value{name.c_str()}.text();
}

/// Labels, two to a call of MQLocateNext.
std::string located(MQRESTRICTION* restriction, MQSORTSET* sort) {
    PROPID column = PROPID_Q_LABEL;
    MQCOLUMNSET columns{1, &column};
    HANDLE query = nullptr;
    const HRESULT result = MQLocateBegin(nullptr, restriction, &columns, sort, &query);
    if (FAILED(result)) return mqport::hresult_name(result);
    std::string found;
    for (DWORD count = 2; count != 0;) {
        PROPVARIANT values[2];
        count = 2;
        must(MQLocateNext(query, &count, values));
        for (DWORD i = 0; i < count; ++i) {
            found += shown(values[i]);
            MQFreeMemory(values[i].pwszVal);
        }
    }
    must(MQLocateEnd(query));
    CHECK_HR(MQLocateEnd(query), MQ_ERROR_INVALID_HANDLE);
    return found;
}

}  // namespace

TEST_CASE_METHOD(Lab, "A queue has the properties that it was created with, or changed to") {
    Props settings;
    settings.text(PROPID_Q_LABEL, "News")
        .guid(PROPID_Q_TYPE, MQ_QTYPE_TEST)
        .number(PROPID_Q_JOURNAL, VT_UI1, 1);
    settings.number(PROPID_Q_QUOTA, VT_UI4, 50).number(PROPID_Q_JOURNAL_QUOTA, VT_UI4, 60);
    settings.number(PROPID_Q_BASEPRIORITY, VT_I2, -5).number(PROPID_Q_AUTHENTICATE, VT_UI1, 1);
    REQUIRE_OK(create_at(
        ".\\news", settings.number(PROPID_Q_PRIV_LEVEL, VT_UI4, 0).number(PROPID_Q_TRANSACTION, VT_UI1, 1)));
    const std::wstring name = wide(name_from(MQPathNameToFormatName, L".\\news"));
    advance(9s);
    REQUIRE_OK(MQSetQueueProperties(name.c_str(), Props{}.number(PROPID_Q_QUOTA, VT_UI4, 70)));

    const std::map<PROPID, std::string> expected{
        {PROPID_Q_INSTANCE, bare_guid(get(path_info(".\\news"), "QueueGuid"))},
        {PROPID_Q_TYPE, "55ee8f33-cce9-11cf-b108-0020afd61ce9"},
        {PROPID_Q_PATHNAME, "localmachine\\news"},
        {PROPID_Q_PATHNAME_DNS, "localmachine\\news"},
        {PROPID_Q_JOURNAL, "UI1 1"},
        {PROPID_Q_QUOTA, "UI4 70"},
        {PROPID_Q_JOURNAL_QUOTA, "UI4 60"},
        {PROPID_Q_BASEPRIORITY, "I2 -5"},
        {PROPID_Q_LABEL, "News"},
        {PROPID_Q_CREATE_TIME, "I4 1893456000"},
        {PROPID_Q_MODIFY_TIME, "I4 1893456009"},
        {PROPID_Q_AUTHENTICATE, "UI1 1"},
        {PROPID_Q_PRIV_LEVEL, "UI4 0"},
        {PROPID_Q_TRANSACTION, "UI1 1"},
        {PROPID_Q_MULTICAST_ADDRESS, "EMPTY"}};
    Props read, into_guid;
    for (const auto& each : expected) read.want({each.first});
    REQUIRE_OK(MQGetQueueProperties(name.c_str(), read));
    for (const auto& each : expected) CHECK(read[each.first] == each.second);

    REQUIRE_OK(MQGetQueueProperties(name.c_str(), into_guid.guid(PROPID_Q_INSTANCE, {})));
    CHECK(wide(name_from(MQInstanceToFormatName, into_guid.at(PROPID_Q_INSTANCE).puuid)) == name);
}

TEST_CASE_METHOD(Lab, "A short name buffer still creates the queue") {
    WCHAR name[8];
    DWORD length = 8;
    CHECK_HR(MQCreateQueue(nullptr, Props{}.text(PROPID_Q_PATHNAME, ".\\private$\\orders"), name, &length),
             MQ_INFORMATION_FORMATNAME_BUFFER_TOO_SMALL);
    CHECK(length == orders.size() + 1);
    CHECK(name_from(MQPathNameToFormatName, L".\\private$\\orders") == orders);
    const Opened queue{orders, MQ_RECEIVE_ACCESS};
    CHECK(name_from(MQHandleToFormatName, QUEUEHANDLE{queue}) == orders);

    send_labels(orders, "a b");
    CHECK_OK(MQPurgeQueue(queue));
    CHECK(labels(orders) == none);
    CHECK_OK(MQDeleteQueue(wide(orders).c_str()));
    CHECK(label_at(queue, MQ_ACTION_RECEIVE) == "MQ_ERROR_QUEUE_DELETED");
    CHECK_HR(MQDeleteQueue(wide(orders).c_str()), MQ_ERROR_QUEUE_NOT_FOUND);
}

TEST_CASE_METHOD(Lab, "Bad queue properties change nothing") {
    create(orders, false, {{"Label", "before"}});
    const std::wstring name = wide(orders);
    CHECK_HR(create_at(".\\private$\\orders", Props{}.number(PROPID_Q_QUOTA, VT_UI4, 1)),
             MQ_ERROR_QUEUE_EXISTS);
    CHECK_HR(create_at(".\\q", Props{}.number(PROPID_Q_QUOTA, VT_I4, 1)), MQ_ERROR_ILLEGAL_PROPERTY_VT);
    CHECK_HR(create_at(".\\q", Props{}.number(PROPID_Q_JOURNAL, VT_UI1, 2)), MQ_ERROR_ILLEGAL_PROPERTY_VALUE);
    CHECK_HR(create_at(".\\q", Props{}.number(PROPID_M_PRIORITY, VT_UI1, 2)), MQ_ERROR_ILLEGAL_PROPID);
    CHECK_HR(MQCreateQueue(nullptr, Props{}.text(PROPID_Q_LABEL, "x"), nullptr, nullptr),
             MQ_ERROR_INSUFFICIENT_PROPERTIES);
    CHECK_HR(MQSetQueueProperties(
                 name.c_str(), Props{}.text(PROPID_Q_LABEL, "after").number(PROPID_Q_TRANSACTION, VT_UI1, 1)),
             MQ_ERROR_PROPERTY_NOTALLOWED);
    Props read;
    CHECK_HR(MQGetQueueProperties(name.c_str(), read.want({PROPID_Q_LABEL, PROPID_Q_ADS_PATH})),
             MQ_ERROR_UNSUPPORTED_OPERATION);
    CHECK(read[PROPID_Q_LABEL] == "NULL");
    CHECK_HR(MQGetQueueProperties(name.c_str(), Props{}.text(PROPID_Q_LABEL, "buffer")),
             MQ_ERROR_ILLEGAL_PROPERTY_VT);
    CHECK(get(queue_info(orders), "Label") == "before");
    CHECK_OK(try_create(".\\q"));
}

TEST_CASE_METHOD(Lab, "MQLocateBegin restricts and sorts the public queues") {
    int quota = 0;
    for (const std::string label : {"b", "c", "a", "d"})
        REQUIRE_OK(create_at(".\\" + label,
                             Props{}.text(PROPID_Q_LABEL, label).number(PROPID_Q_QUOTA, VT_UI4, ++quota)));
    create(orders, false, {{"Label", "private"}});
    CHECK(located(nullptr, nullptr) == "abcd");

    MQPROPERTYRESTRICTION limit{PRLE, PROPID_Q_QUOTA, Props{}.number(0, VT_UI4, 3).at(0)};
    MQRESTRICTION restriction{1, &limit};
    MQSORTKEY key{PROPID_Q_QUOTA, QUERY_SORTDESCEND};
    MQSORTSET sort{1, &key};
    CHECK(located(&restriction, &sort) == "acb");
    key.propColumn = PROPID_M_BODY;
    CHECK(located(&restriction, &sort) == "MQ_ERROR_ILLEGAL_SORT_PROPID");
    limit.rel = 9;
    CHECK(located(&restriction, nullptr) == "MQ_ERROR_ILLEGAL_RELATION");
    limit = {PREQ, PROPID_Q_LABEL, limit.prval};
    CHECK(located(&restriction, nullptr) == "MQ_ERROR_ILLEGAL_PROPERTY_VT");
}

TEST_CASE_METHOD(Lab, "Every function refuses null pointers and unknown handles") {
    create(orders);
    const std::wstring name = wide(orders);
    HANDLE handle = nullptr;
    DWORD count = 1;
    PROPVARIANT value;
    for (const HRESULT result :
         {MQDeleteQueue(nullptr), MQOpenQueue(nullptr, MQ_SEND_ACCESS, 0, &handle),
          MQOpenQueue(name.c_str(), MQ_SEND_ACCESS, 0, nullptr),
          MQPathNameToFormatName(nullptr, nullptr, &count),
          MQPathNameToFormatName(L".\\private$\\q", nullptr, nullptr),
          MQInstanceToFormatName(nullptr, nullptr, &count),
          MQGetQueueProperties(nullptr, Props{}.want({PROPID_Q_LABEL})), MQBeginTransaction(nullptr),
          MQCreateCursor(Opened{orders, MQ_PEEK_ACCESS}, nullptr), MQGetOverlappedResult(nullptr),
          MQLocateBegin(nullptr, nullptr, nullptr, nullptr, nullptr), MQLocateNext(nullptr, nullptr, nullptr),
          MQMgmtGetInfo(nullptr, nullptr, nullptr), MQMgmtAction(nullptr, nullptr, nullptr),
          MQPortCreateDistributionList(nullptr, nullptr, nullptr), MQPortDeleteDistributionList(nullptr)}) {
        CHECK_HR(result, MQ_ERROR_INVALID_PARAMETER);
    }
    for (HANDLE bad : {HANDLE{}, INVALID_HANDLE_VALUE, HANDLE{&count}}) {
        for (const HRESULT result :
             {MQCloseQueue(bad), MQPurgeQueue(bad), MQHandleToFormatName(bad, nullptr, &count),
              MQSendMessage(bad, Props{}, nullptr), take(bad, nullptr), MQCreateCursor(bad, &handle),
              MQCloseCursor(bad),
              MQReceiveMessageByLookupId(bad, 0, MQ_LOOKUP_PEEK_FIRST, nullptr, nullptr, nullptr, nullptr),
              MQMoveMessage(bad, bad, 1, nullptr), MQMarkMessageRejected(bad, 1),
              MQLocateNext(bad, &count, &value), MQLocateEnd(bad)}) {
            CHECK_HR(result, MQ_ERROR_INVALID_HANDLE);
        }
    }
    CHECK_HR(MQCreateQueue(nullptr, nullptr, nullptr, nullptr), MQ_ERROR_ILLEGAL_MQQUEUEPROPS);
    CHECK_HR(MQSetQueueProperties(name.c_str(), nullptr), MQ_ERROR_ILLEGAL_MQQUEUEPROPS);
    CHECK_HR(MQLocateBegin(nullptr, nullptr, nullptr, nullptr, &handle), MQ_ERROR_ILLEGAL_MQCOLUMNS);
    CHECK_HR(MQGetMachineProperties(nullptr, nullptr, nullptr), MQ_ERROR_ILLEGAL_MQQMPROPS);
    CHECK_HR(MQGetPrivateComputerInformation(nullptr, nullptr), MQ_ERROR_ILLEGAL_MQPRIVATEPROPS);
}

TEST_CASE_METHOD(Lab, "The functions for certificates and Active Directory refuse") {
    DWORD length = 9;
    HANDLE context = &length;
    CHECK_HR(MQRegisterCertificate(0, nullptr, 0), MQ_ERROR_UNSUPPORTED_OPERATION);
    CHECK_HR(MQADsPathToFormatName(L"LDAP://x", nullptr, &length), MQ_ERROR_UNSUPPORTED_OPERATION);
    CHECK_HR(MQGetSecurityContextEx(nullptr, 0, &context), MQ_ERROR_NO_INTERNAL_USER_CERT);
    CHECK(context == nullptr);
    MQFreeSecurityContext(context);
}

}  // namespace capi
