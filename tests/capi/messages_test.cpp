// Message properties: their types, their buffers, and their agreement with MSMQMessage.
// See "Property sets", "Receive buffers" and "Text" in docs/c-api.md.
#include <cstring>

#include "props.hpp"

namespace capi {
namespace {

struct Mailbox : Lab {
    Mailbox() {
        create(orders);
        create(admin);
    }
};

Bytes memory_of(std::wstring_view text) {
    const auto* first = reinterpret_cast<const BYTE*>(text.data());
    return {first, first + text.size() * sizeof(WCHAR)};
}

Bytes bytes_at(Props& read, PROPID id) {
    const CAUB& vector = read.at(id).caub;
    return {vector.pElems, vector.pElems + vector.cElems};
}

/// Sets every buffer property that a sender can, each to three units.
Props& connector_message(Props& sent) {
    for (const PROPID id : {PROPID_M_BODY, PROPID_M_EXTENSION, PROPID_M_SENDERID, PROPID_M_SENDER_CERT,
                            PROPID_M_DEST_SYMM_KEY, PROPID_M_SIGNATURE}) {
        sent.bytes(id, {1, 2, static_cast<BYTE>(id)});
    }
    sent.text(PROPID_M_LABEL, "ab").text(PROPID_M_PROV_NAME, "cd").number(PROPID_M_PROV_TYPE, VT_UI4, 24);
    return sent.guid(PROPID_M_CONNECTOR_TYPE, MQ_QTYPE_TEST);
}

}  // namespace

TEST_CASE_METHOD(Mailbox, "A message sent through the C API is whole in COM") {
    Props sent;
    connector_message(sent).bytes(PROPID_M_MSGID, Bytes(20)).bytes(PROPID_M_CORRELATIONID, Bytes(20, 7));
    sent.text(PROPID_M_ADMIN_QUEUE, admin).text(PROPID_M_RESP_QUEUE, orders);
    sent.number(PROPID_M_PRIORITY, VT_UI1, 6)
        .number(PROPID_M_DELIVERY, VT_UI1, 1)
        .number(PROPID_M_TRACE, VT_UI1, 1);
    sent.number(PROPID_M_ACKNOWLEDGE, VT_UI1, 14).number(PROPID_M_JOURNAL, VT_UI1, 3);
    sent.number(PROPID_M_APPSPECIFIC, VT_UI4, 0xFFFFFFFE).number(PROPID_M_CLASS, VT_UI2, 0x4000);
    sent.number(PROPID_M_TIME_TO_REACH_QUEUE, VT_UI4, 50).number(PROPID_M_TIME_TO_BE_RECEIVED, VT_UI4, 90);
    sent.number(PROPID_M_HASH_ALG, VT_UI4, 0x8003).number(PROPID_M_ENCRYPTION_ALG, VT_UI4, 0x6602);
    REQUIRE_OK(put_in(orders, sent.number(PROPID_M_SENDERID_TYPE, VT_UI4, 0)));

    const Message arrived = only(orders);
    expect(arrived,
           {{"Id", bytes_at(sent, PROPID_M_MSGID)}, {"CorrelationId", Bytes(20, 7)}, {"Label", "ab"}});
    expect(arrived,
           {{"Body", Bytes{1, 2, 9}}, {"Extension", Bytes{1, 2, 35}}, {"SenderId", Bytes{1, 2, 20}}});
    expect(arrived, {{"SenderCertificate", Bytes{1, 2, 28}}, {"DestinationSymmetricKey", Bytes{1, 2, 43}}});
    expect(arrived, {{"Signature", Bytes{1, 2, 45}}, {"AuthenticationProviderName", "cd"}});
    expect(arrived, {{"AdminQueueInfo.FormatName", admin}, {"ResponseQueueInfo.FormatName", orders}});
    expect(arrived, {{"Priority", 6}, {"Delivery", 1}, {"Trace", 1}, {"Ack", 14}, {"Journal", 3}});
    expect(arrived, {{"AppSpecific", -2}, {"MsgClass", 0x4000}, {"AuthenticationProviderType", 24}});
    expect(arrived, {{"MaxTimeToReachQueue", 50}, {"MaxTimeToReceive", 90}, {"SenderIdType", 0}});
    expect(arrived, {{"HashAlgorithm", 0x8003}, {"EncryptAlgorithm", 0x6602}});
}

TEST_CASE_METHOD(Mailbox, "A message sent through COM is whole in C, and VT_NULL comes back typed") {
    const Message sent = send(orders, tracked(14, {{"Priority", 5},
                                                   {"AppSpecific", 77},
                                                   {"MaxTimeToReceive", 60},
                                                   {"Body", Bytes{4, 5}},
                                                   {"Delivery", 1}}));
    const std::string lookup_id = get(only(orders), "LookupId").text();
    advance(10s);
    const std::string now = "UI4 " + std::to_string(start_time);
    const std::map<PROPID, std::string> expected{{PROPID_M_CLASS, "UI2 0"},
                                                 {PROPID_M_PRIORITY, "UI1 5"},
                                                 {PROPID_M_DELIVERY, "UI1 1"},
                                                 {PROPID_M_ACKNOWLEDGE, "UI1 14"},
                                                 {PROPID_M_JOURNAL, "UI1 1"},
                                                 {PROPID_M_APPSPECIFIC, "UI4 77"},
                                                 {PROPID_M_BODY_SIZE, "UI4 2"},
                                                 {PROPID_M_BODY_TYPE, "UI4 8209"},
                                                 {PROPID_M_TIME_TO_REACH_QUEUE, "UI4 50"},
                                                 {PROPID_M_TIME_TO_BE_RECEIVED, "UI4 50"},
                                                 {PROPID_M_VERSION, "UI4 16"},
                                                 {PROPID_M_SENDERID_TYPE, "UI4 1"},
                                                 {PROPID_M_PRIV_LEVEL, "UI4 0"},
                                                 {PROPID_M_AUTH_LEVEL, "UI4 0"},
                                                 {PROPID_M_AUTHENTICATED, "UI1 0"},
                                                 {PROPID_M_AUTHENTICATED_EX, "UI1 0"},
                                                 {PROPID_M_HASH_ALG, "UI4 32772"},
                                                 {PROPID_M_ENCRYPTION_ALG, "UI4 26625"},
                                                 {PROPID_M_SENTTIME, now},
                                                 {PROPID_M_ARRIVEDTIME, now},
                                                 {PROPID_M_TRACE, "UI1 0"},
                                                 {PROPID_M_PROV_TYPE, "UI4 1"},
                                                 {PROPID_M_FIRST_IN_XACT, "UI1 0"},
                                                 {PROPID_M_LAST_IN_XACT, "UI1 0"},
                                                 {PROPID_M_LOOKUPID, "UI8 " + lookup_id},
                                                 {PROPID_M_ABORT_COUNT, "UI4 0"},
                                                 {PROPID_M_MOVE_COUNT, "UI4 0"},
                                                 {PROPID_M_LAST_MOVE_TIME, "UI4 0"},
                                                 {PROPID_M_XACT_STATUS_QUEUE_LEN, "UI4 0"},
                                                 {PROPID_M_SOAP_ENVELOPE_LEN, "UI4 0"},
                                                 {PROPID_M_COMPOUND_MESSAGE_SIZE, "UI4 0"}};
    Props read;
    for (const auto& [id, value] : expected) read.want({id});
    read.bytes(PROPID_M_MSGID, Bytes(20)).bytes(PROPID_M_BODY, Bytes(3)).guid(PROPID_M_SRC_MACHINE_ID, {});
    REQUIRE_OK(take(orders, read.buffer(PROPID_M_ADMIN_QUEUE, 99)));
    for (const auto& each : expected) {
        CAPTURE(each.first);
        CHECK(read[each.first] == each.second);
    }
    CHECK(get(sent, "Id") == bytes_at(read, PROPID_M_MSGID));
    CHECK(read[PROPID_M_BODY] == "[4, 5, 0]");
    CHECK(read[PROPID_M_ADMIN_QUEUE] == admin);
    CHECK(read[PROPID_M_SRC_MACHINE_ID] == machine_id("localmachine"));
    CHECK(std::ranges::count(read.statuses(), MQ_OK) == std::ssize(read.statuses()));
}

TEST_CASE_METHOD(Mailbox, "A text body is WCHARs to the caller and UTF-16 in the queue") {
    const VARTYPE type = GENERATE(VT_BSTR, VT_LPWSTR);
    const std::wstring text = L"caf\u00E9 \U0001F600";
    REQUIRE_OK(put_in(
        orders, Props{}.bytes(PROPID_M_BODY, memory_of(text)).number(PROPID_M_BODY_TYPE, VT_UI4, type)));
    expect(only(orders), {{"Body", text}, {"BodyLength", 14}});

    Props read;
    read.bytes(PROPID_M_BODY, Bytes(text.size() * sizeof(WCHAR))).want({PROPID_M_BODY_SIZE});
    REQUIRE_OK(take(orders, read));
    CHECK(bytes_at(read, PROPID_M_BODY) == memory_of(text));
    CHECK(read.at(PROPID_M_BODY_SIZE).ulVal == text.size() * sizeof(WCHAR));
}

TEST_CASE_METHOD(Mailbox, "Any other body is untouched, and its type says how COM reads it") {
    const auto [type, bytes, value] = GENERATE(table<ULONG, Bytes, Value>({
        {VT_EMPTY, memory_of(L"ab"), memory_of(L"ab")},
        {VT_LPSTR, {'a', 'b'}, "ab"},
        {VT_I4, {1, 1, 0, 0}, 257},
        {0x7777, {1, 2}, Bytes{1, 2}},
    }));
    REQUIRE_OK(put_in(orders, Props{}.bytes(PROPID_M_BODY, bytes).number(PROPID_M_BODY_TYPE, VT_UI4, type)));
    check_value("Body", get(only(orders), "Body"), value);
    Props read;
    REQUIRE_OK(take(orders, read.bytes(PROPID_M_BODY, Bytes(bytes.size())).want({PROPID_M_BODY_TYPE})));
    CHECK(bytes_at(read, PROPID_M_BODY) == bytes);
    CHECK(read.at(PROPID_M_BODY_TYPE).ulVal == type);
}

TEST_CASE_METHOD(Mailbox, "Lengths count the terminator, and an absent name has length 0") {
    send_labels(orders, "four");
    Props read;
    read.buffer(PROPID_M_LABEL, 5).buffer(PROPID_M_RESP_QUEUE, 9).buffer(PROPID_M_ADMIN_QUEUE, 9);
    REQUIRE_OK(take(orders, read));
    CHECK(read[PROPID_M_LABEL] == "four");
    CHECK(read[PROPID_M_LABEL_LEN] == "UI4 5");
    CHECK(read[PROPID_M_RESP_QUEUE].empty());
    CHECK(read[PROPID_M_RESP_QUEUE_LEN] == "UI4 0");
    CHECK(read[PROPID_M_ADMIN_QUEUE_LEN] == "UI4 0");
}

TEST_CASE_METHOD(Mailbox, "Each short buffer has its own error, and the rest is still filled") {
    const auto [id, result] = GENERATE(table<PROPID, HRESULT>({
        {PROPID_M_BODY, MQ_ERROR_BUFFER_OVERFLOW},
        {PROPID_M_EXTENSION, MQ_ERROR_BUFFER_OVERFLOW},
        {PROPID_M_SENDERID, MQ_ERROR_SENDERID_BUFFER_TOO_SMALL},
        {PROPID_M_SENDER_CERT, MQ_ERROR_SENDER_CERT_BUFFER_TOO_SMALL},
        {PROPID_M_DEST_SYMM_KEY, MQ_ERROR_SYMM_KEY_BUFFER_TOO_SMALL},
        {PROPID_M_SIGNATURE, MQ_ERROR_SIGNATURE_BUFFER_TOO_SMALL},
        {PROPID_M_LABEL, MQ_ERROR_LABEL_BUFFER_TOO_SMALL},
        {PROPID_M_PROV_NAME, MQ_ERROR_PROV_NAME_BUFFER_TOO_SMALL},
    }));
    CAPTURE(id);
    Props sent, read;
    REQUIRE_OK(put_in(orders, connector_message(sent)));
    const bool is_text = sent.at(id).vt == VT_LPWSTR;
    (is_text ? read.buffer(id, 2) : read.bytes(id, Bytes(2)).want({id + 1})).want({PROPID_M_PRIORITY});
    CHECK_HR(take(orders, read), result);
    CHECK(read.statuses() == std::vector<HRESULT>{result, MQ_OK, MQ_OK});
    CHECK(read[id] == (is_text ? sent[id].substr(0, 1) : "[1, 2]"));
    CHECK(read[id + 1] == "UI4 3");
    CHECK(read[PROPID_M_PRIORITY] == "UI1 3");
    CHECK(labels(orders) == "ab");
}

TEST_CASE_METHOD(Mailbox, "A text buffer without its length is refused") {
    const PROPID id = GENERATE(PROPID_M_LABEL, PROPID_M_PROV_NAME, PROPID_M_RESP_QUEUE, PROPID_M_ADMIN_QUEUE,
                               PROPID_M_DEST_QUEUE, PROPID_M_XACT_STATUS_QUEUE, PROPID_M_DEST_FORMAT_NAME,
                               PROPID_M_RESP_FORMAT_NAME, PROPID_M_DEADLETTER_QUEUE, PROPID_M_SOAP_ENVELOPE);
    send_labels(orders, "kept");
    CHECK_HR(take(orders, Props{}.text(id, std::string(300, '?'))), MQ_ERROR_INSUFFICIENT_PROPERTIES);
    CHECK(labels(orders) == "kept");
}

TEST_CASE_METHOD(Mailbox, "A read needs no properties, and no aStatus") {
    send_labels(orders, "one two three");
    CHECK_OK(take(orders, nullptr));
    Props read;
    MQMSGPROPS* set = read.buffer(PROPID_M_LABEL, 9);
    set->aStatus = nullptr;
    CHECK_OK(take(orders, set));
    CHECK(read[PROPID_M_LABEL] == "two");
    CHECK(labels(orders) == "three");
}

TEST_CASE_METHOD(Mailbox, "Every message property refuses a wrong type, or is ignored in that direction") {
    send_labels(orders, "kept");
    const Opened peeker{orders, MQ_PEEK_ACCESS};
    std::string unknown;
    for (PROPID id = 1; id <= PROPID_M_LAST_MOVE_TIME; ++id) {
        CAPTURE(id);
        Props wrong;
        wrong.number(id, VT_R8, 0);
        const HRESULT read =
            MQReceiveMessage(peeker, 0, MQ_ACTION_PEEK_CURRENT, wrong, nullptr, nullptr, nullptr, nullptr);
        const HRESULT sent = put_in(admin, wrong);
        if (read == MQ_ERROR_ILLEGAL_PROPID && sent == read) {
            unknown += " " + std::to_string(id);
            continue;
        }
        for (const HRESULT result : {read, sent})
            CHECK((result == MQ_ERROR_ILLEGAL_PROPERTY_VT || result == MQ_INFORMATION_PROPERTY));
    }
    CHECK(unknown == " 56 57 71 72 73 74");
}

TEST_CASE_METHOD(Mailbox, "A bad property fails the send, is marked in aStatus, and sends nothing") {
    const auto refused = [&](Props& sent, HRESULT result) {
        CHECK_HR(put_in(orders, sent), result);
        return sent.statuses();
    };
    CHECK(refused(Props{}.text(PROPID_M_LABEL, "x").number(PROPID_M_PRIORITY, VT_UI1, 8),
                  MQ_ERROR_ILLEGAL_PROPERTY_VALUE) ==
          std::vector<HRESULT>{MQ_OK, MQ_ERROR_ILLEGAL_PROPERTY_VALUE});
    refused(Props{}.text(PROPID_M_LABEL, std::string(250, 'x')), MQ_ERROR_LABEL_TOO_LONG);
    refused(Props{}.number(PROPID_M_LABEL, VT_LPWSTR, 0), MQ_ERROR_ILLEGAL_PROPERTY_VALUE);
    refused(Props{}.bytes(PROPID_M_CORRELATIONID, Bytes(19)), MQ_ERROR_ILLEGAL_PROPERTY_SIZE);
    refused(Props{}.bytes(PROPID_M_MSGID, Bytes(21)), MQ_ERROR_ILLEGAL_PROPERTY_SIZE);
    refused(Props{}.bytes(PROPID_M_BODY, Bytes(4 << 20)), MQ_ERROR_INSUFFICIENT_RESOURCES);
    refused(Props{}.text(PROPID_M_RESP_QUEUE, admin).text(PROPID_M_RESP_FORMAT_NAME, admin),
            MQ_ERROR_PROPERTIES_CONFLICT);
    refused(Props{}.text(PROPID_M_RESP_QUEUE, "nonsense"), MQ_ERROR_ILLEGAL_FORMATNAME);
    refused(Props{}.number(PROPID_M_CLASS, VT_UI2, 1), MQ_ERROR_MISSING_CONNECTOR_TYPE);
    refused(Props{}.number(PROPID_M_AUTH_LEVEL, VT_UI4, 1), MQ_ERROR_NO_INTERNAL_USER_CERT);
    refused(Props{}.number(PROPID_M_PRIV_LEVEL, VT_UI4, MQMSG_PRIV_LEVEL_BODY_AES),
            MQ_ERROR_ENCRYPTION_PROVIDER_NOT_SUPPORTED);
    refused(Props{}.number(PROPID_M_SECURITY_CONTEXT, VT_UI4, 5), MQ_ERROR_BAD_SECURITY_CONTEXT);
    Props many;
    for (int i = 0; i < 129; ++i) many.want({PROPID_M_PRIORITY});
    refused(many, MQ_ERROR_TOO_MANY_PROPERTIES);
    MQMSGPROPS no_arrays{1, nullptr, nullptr, nullptr};
    CHECK_HR(put_in(orders, &no_arrays), MQ_ERROR_INVALID_PARAMETER);
    CHECK_HR(put_in(orders, nullptr), MQ_ERROR_INVALID_PARAMETER);
    CHECK(labels(orders) == none);
}

TEST_CASE_METHOD(Mailbox, "Of a repeated property, the first counts") {
    Props sent;
    CHECK_HR(put_in(orders, sent.text(PROPID_M_LABEL, "first").text(PROPID_M_LABEL, "second")),
             MQ_INFORMATION_PROPERTY);
    CHECK(sent.statuses() == std::vector<HRESULT>{MQ_OK, MQ_INFORMATION_DUPLICATE_PROPERTY});
    CHECK(labels(orders) == "first");
}

TEST_CASE_METHOD(Mailbox, "DEADLETTER_QUEUE takes the place of DEADXACT") {
    create(local("ledger"), transactional);
    create(local("lost"), transactional);
    const auto send_with = [](const std::string& path, UCHAR journal, ITransaction* transaction) {
        Props sent;
        sent.text(PROPID_M_LABEL, "late").number(PROPID_M_TIME_TO_BE_RECEIVED, VT_UI4, 5);
        sent.text(PROPID_M_DEADLETTER_QUEUE, path).number(PROPID_M_JOURNAL, VT_UI1, journal);
        return put_in(local("ledger"), sent, transaction);
    };
    CHECK_HR(send_with(".\\private$\\lost", MQMSG_DEADLETTER, nullptr), MQ_ERROR_INSUFFICIENT_PROPERTIES);
    CHECK_HR(send_with(".\\private$\\lost", 0, MQ_SINGLE_MESSAGE), MQ_ERROR_INSUFFICIENT_PROPERTIES);
    CHECK_HR(send_with(".\\private$\\none", MQMSG_DEADLETTER, MQ_SINGLE_MESSAGE), MQ_ERROR_QUEUE_NOT_FOUND);
    CHECK_HR(send_with(".\\private$\\orders", MQMSG_DEADLETTER, MQ_SINGLE_MESSAGE),
             MQ_ERROR_TRANSACTION_USAGE);
    REQUIRE_OK(send_with(".\\private$\\lost", MQMSG_DEADLETTER, MQ_SINGLE_MESSAGE));
    advance(5s);
    CHECK(labels(dead_transactions) == none);
    Props read;
    REQUIRE_OK(take(local("lost"), read.buffer(PROPID_M_DEADLETTER_QUEUE, 99).want({PROPID_M_CLASS})));
    CHECK(read[PROPID_M_DEADLETTER_QUEUE] == ".\\private$\\lost");
    CHECK(read.at(PROPID_M_CLASS).uiVal == MQMSG_CLASS_NACK_RECEIVE_TIMEOUT);
}

}  // namespace capi
