// MSMQMessage's properties and bodies: [MC-MQAC] 3.17.
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <optional>

#include "lab.hpp"

namespace conformance {
namespace {

const std::string null_guid = "00000000-0000-0000-0000-000000000000";
const std::string connector = "{01234567-89AB-CDEF-0123-456789ABCDEF}";

class TimeZone {
public:
    explicit TimeZone(const char* zone) {
        if (const char* old = std::getenv("TZ")) previous_ = old;
        use(zone);
    }
    TimeZone(const TimeZone&) = delete;
    TimeZone& operator=(const TimeZone&) = delete;
    ~TimeZone() { use(previous_ ? previous_->c_str() : nullptr); }

private:
    static void use(const char* zone) {
        zone ? setenv("TZ", zone, 1) : unsetenv("TZ");
        tzset();
    }
    std::optional<std::string> previous_;
};

}  // namespace

TEST_CASE_METHOD(Lab, "A new message has the documented defaults") {
    const Message fresh = message();
    expect(fresh, {{"Priority", 3}, {"Label", ""}, {"MaxTimeToReceive", -1}, {"MaxTimeToReachQueue", -1}});
    expect(fresh, {{"HashAlgorithm", 0x8004}, {"EncryptAlgorithm", 0x6801}, {"SenderIdType", 1}});
    expect(fresh, {{"Class", -1}, {"MsgClass", -1}, {"Id", Bytes(20)}, {"CorrelationId", Bytes(20)}});
    expect(fresh, {{"SourceMachineGuid", null_guid}, {"ConnectorTypeGuid", '{' + null_guid + '}'}});
    expect(fresh, {{"LookupId", "0"}, {"SenderVersion", 0x10}, {"SoapEnvelope", ""}, {"Body", empty}});
    expect(fresh, {{"AuthenticationProviderType", 1},
                   {"AuthenticationProviderName", "Microsoft Base Cryptographic Provider, v1.0"}});
    for (const char* name :
         {"Delivery", "Trace", "Journal", "Ack", "PrivLevel", "AuthLevel", "AppSpecific", "BodyLength"})
        expect(fresh, {{name, 0}});
    for (const char* name : {"AdminQueueInfo", "AdminQueueInfo_v1", "AdminQueueInfo_v2", "ResponseQueueInfo",
                             "ResponseQueueInfo_v1", "ResponseQueueInfo_v2", "ResponseDestination",
                             "DestinationQueueInfo", "Destination", "TransactionStatusQueueInfo"})
        expect(fresh, {{name, nothing}});
    for (const char* name : {"Extension", "SenderId", "SenderCertificate", "Signature",
                             "DestinationSymmetricKey", "CompoundMessage"})
        expect(fresh, {{name, Bytes{}}});
    for (const std::string name : {"IsFirstInTransaction", "IsLastInTransaction", "IsAuthenticated"})
        expect(fresh, {{name, i2(0)}, {name + '2', false}});
    expect(fresh, {{"ReceivedAuthenticationLevel", i2(0)}});
}

TEST_CASE_METHOD(Lab, "A number is taken within its range, and a refusal keeps the old value") {
    struct Range {
        const char* name;
        std::vector<LONG> good, bad;
    };
    const std::vector<LONG> any{0, 1, -1, -2, INT32_MAX, INT32_MIN};
    const Range ranges[] = {
        {"Priority", {0, 1, 2, 3, 4, 5, 6, 7}, {-1, 8, 256}},
        {"Delivery", {0, 1}, {-1, 2, 256}},
        {"Trace", {0, 1}, {-1, 2, 256}},
        {"Journal", {0, 1, 2, 3}, {-1, 4, 256}},
        {"Ack", {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, {-1, 16, 256}},
        {"PrivLevel", {0, 1, 3}, {-1, 2, 4, 5}},
        {"AuthLevel", {0, 1, 2, 4, 8}, {-1, 3, 5, 16}},
        {"AppSpecific", any, {}},
        {"MaxTimeToReceive", any, {}},
        {"MaxTimeToReachQueue", any, {}},
        {"HashAlgorithm", any, {}},
        {"EncryptAlgorithm", any, {}},
        {"SenderIdType", any, {}},
    };
    for (const Range& range : ranges) {
        const Message subject = message();
        for (const LONG value : range.good) {
            CAPTURE(range.name, value);
            CHECK_OK(put(subject, range.name, value));
            expect(subject, {{range.name, value}});
        }
        for (const LONG value : range.bad) {
            CAPTURE(range.name, value);
            CHECK_HR(put(subject, range.name, value), MQ_ERROR_ILLEGAL_PROPERTY_VALUE);
            expect(subject, {{range.name, range.good.back()}});
        }
    }
}

TEST_CASE_METHOD(TwoComputers, "What the sender put reaches the receiver") {
    const std::string queue = GENERATE(orders, remote_orders);
    create(queue);
    const Properties properties{{"Priority", 6},
                                {"Delivery", MQMSG_DELIVERY_RECOVERABLE},
                                {"Journal", MQMSG_DEADLETTER},
                                {"Label", L"Grüße 注文 \U0001F4E6"},
                                {"AppSpecific", INT32_MIN},
                                {"CorrelationId", Bytes(20, 0xC5)},
                                {"Extension", Bytes{1, 0, 2}},
                                {"Body", L"\U0001F4E6 größe"}};
    send(queue, properties);
    const Message received = receive(reader(queue));
    expect(received, properties);
    expect(received, {{"SenderVersion", 0x10}, {"IsAuthenticated2", false}, {"IsFirstInTransaction", i2(0)}});
}

TEST_CASE_METHOD(Lab, "A label holds 249 UTF-16 units") {
    const std::wstring astral(124, L'\U0001F4E6');
    const std::wstring longest = GENERATE_COPY(std::wstring(249, L'x'), astral + L'x');
    create(orders);
    const Message subject = message({{"Label", longest}});
    CHECK_HR(put(subject, "Label", longest + L'y'), MQ_ERROR_LABEL_TOO_LONG);
    send(orders, subject);
    expect(only(orders), {{"Label", longest}});
    CHECK_OK(subject->put_Label(nullptr));
    expect(subject, {{"Label", ""}});
}

TEST_CASE_METHOD(Lab, "Send makes the class normal, unless a connector set it") {
    create(orders);
    const Queue queue = reader(orders);
    send(orders, message());
    expect(receive(queue), {{"Class", MQMSG_CLASS_NORMAL}, {"MsgClass", MQMSG_CLASS_NORMAL}});

    const Message forwarded = message(
        {{"ConnectorTypeGuid", connector}, {"MsgClass", MQMSG_CLASS_ACK_RECEIVE}, {"SenderId", Bytes{7, 7}}});
    expect(forwarded, {{"Class", MQMSG_CLASS_ACK_RECEIVE}});
    send(orders, forwarded);
    const Value received = call(queue, "Receive", {}, {{"WantConnectorType", true}, {"ReceiveTimeout", 0}});
    expect(received.object(), {{"Class", MQMSG_CLASS_ACK_RECEIVE}, {"SenderId", Bytes{7, 7}}});
    CHECK(bare_guid(get(received.object(), "ConnectorTypeGuid")) == bare_guid(connector));
}

TEST_CASE_METHOD(Lab, "A malformed ConnectorTypeGuid is refused") {
    const Message subject = message({{"ConnectorTypeGuid", connector}});
    for (const char* text : {"guid", "{01234567-89AB-CDEF-0123}", "{0123456G-89AB-CDEF-0123-456789ABCDEF}"})
        CHECK_HR(put(subject, "ConnectorTypeGuid", text), MQ_ERROR_ILLEGAL_PROPERTY_VALUE);
    CHECK(bare_guid(get(subject, "ConnectorTypeGuid")) == bare_guid(connector));
}

TEST_CASE_METHOD(Lab, "Each Send writes a fresh Id: the computer's GUID and a counter") {
    create(orders);
    const Message sent = send(orders, message());
    const Bytes first = get(sent, "Id").bytes();
    const Bytes second = get(send(orders, sent), "Id").bytes();
    GUID computer{};
    REQUIRE_OK(CLSIDFromString(Value{'{' + machine_id("localmachine") + '}'}.bstr(), &computer));
    for (const Bytes& id : {first, second}) {
        REQUIRE(id.size() == 20);
        CHECK(std::memcmp(id.data(), &computer, sizeof computer) == 0);
    }
    CHECK(first != second);

    const auto queued = contents(orders);
    expect(queued.at(0), {{"Id", first}});
    expect(queued.at(1), {{"Id", second}});
    CHECK(bare_guid(get(queued[0], "SourceMachineGuid")) == machine_id("localmachine"));
    CHECK(get(queued[0], "SourceMachineGuid").text().size() == null_guid.size());
}

TEST_CASE_METHOD(Lab, "A CorrelationId of the wrong length passes the put and fails the Send") {
    create(orders);
    for (const int length : {1, 19, 21}) {
        const Message subject = message({{"CorrelationId", Bytes(length, 1)}});
        CHECK_HR(try_send(orders, subject), MQ_ERROR_ILLEGAL_PROPERTY_SIZE);
        CHECK_HR(put(subject, "CorrelationId", "twenty characters..."), E_INVALIDARG);
        expect(subject, {{"CorrelationId", Bytes(length, 1)}, {"Id", Bytes(20)}});
    }
    CHECK(labels(orders) == none);
}

TEST_CASE_METHOD(TwoComputers, "SentTime and ArrivedTime are whole seconds of local time") {
    const TimeZone six_hours_east{"EAST-6"};
    create(remote_orders);
    cut();
    advance(1400ms);
    send(remote_orders, message());
    advance(60s);
    heal();
    const Message arrived = only(remote_orders);
    expect(arrived, {{"SentTime", date_at(1s)}, {"ArrivedTime", date_at(61s)}});
    CHECK(std::lround((get(arrived, "SentTime")->date - 47484) * 86400) == 6 * 3600 + 1);
}

TEST_CASE_METHOD(Lab, "A queue property and its older forms share one format name") {
    const std::string property = GENERATE("AdminQueueInfo", "ResponseQueueInfo");
    const std::string form = GENERATE("", "_v1", "_v2");
    const std::string unreachable = "DIRECT=OS:elsewhere\\private$\\replies";
    create(orders);
    const QueueInfo info = queue_info(unreachable);
    const Message sent = message({{property + form, info}});
    put_all(info, {{"FormatName", orders}});
    send(orders, sent);
    for (const Message& subject : {sent, only(orders)})
        for (const char* path : {".FormatName", "_v1.FormatName", "_v2.FormatName"})
            expect(subject, {{property + path, unreachable}});
    put_all(sent, {{property + form, nothing}});
    expect(sent, {{property, nothing}});
}

TEST_CASE_METHOD(Lab, "A reply can be sent to the ResponseDestination") {
    const std::string both = local("a") + ',' + local("b");
    for (const auto& queue : {orders, local("a"), local("b")}) create(queue);
    const Destination replies{CLSID_MSMQDestination};
    put_all(replies, {{"FormatName", both}});
    send(orders, {{"ResponseDestination", replies}});
    const Message request = only(orders);
    expect(request, {{"ResponseDestination.FormatName", both}});
    CHECK_OK(message({{"Label", "reply"}})->Send(get(request, "ResponseDestination").object(), nullptr));
    CHECK(labels(local("a")) == "reply");
    CHECK(labels(local("b")) == "reply");
}

TEST_CASE_METHOD(Lab, "Byte-array properties take any bytes") {
    for (const char* name :
         {"Extension", "SenderId", "SenderCertificate", "Signature", "DestinationSymmetricKey"})
        for (const Bytes& bytes : {Bytes{0, 255, 0}, Bytes{}})
            expect(message({{name, bytes}}), {{name, bytes}});
}

TEST_CASE_METHOD(Lab, "Send refuses properties that lack their companions") {
    create(orders);
    const Property connected{"ConnectorTypeGuid", connector};
    const Property type{"AuthenticationProviderType", 24}, name{"AuthenticationProviderName", "provider"};
    const std::pair<Message, HRESULT> refusals[] = {
        {message({{"MsgClass", MQMSG_CLASS_ACK_RECEIVE}}), MQ_ERROR_MISSING_CONNECTOR_TYPE},
        {message({{"SenderId", Bytes{1}}}), MQ_ERROR_MISSING_CONNECTOR_TYPE},
        {message({{"Signature", Bytes{1}}}), MQ_ERROR_MISSING_CONNECTOR_TYPE},
        {message({{"DestinationSymmetricKey", Bytes{1}}}), MQ_ERROR_MISSING_CONNECTOR_TYPE},
        {message({type, name}), MQ_ERROR_MISSING_CONNECTOR_TYPE},
        {message({connected, type}), MQ_ERROR_INSUFFICIENT_PROPERTIES},
        {message({connected, name}), MQ_ERROR_INSUFFICIENT_PROPERTIES},
        {message({{"Ack", MQMSG_ACKNOWLEDGMENT_POS_ARRIVAL}}), MQ_ERROR_INSUFFICIENT_PROPERTIES},
    };
    for (const auto& refusal : refusals) {
        CAPTURE(&refusal - refusals);
        CHECK_HR(try_send(orders, refusal.first), refusal.second);
    }
    CHECK_HR(message()->Send(nullptr, nullptr), E_INVALIDARG);
    CHECK(labels(orders) == none);
    CHECK_OK(try_send(orders, message({connected, type, name})));
}

TEST_CASE_METHOD(Lab, "Read-only and write-only properties have one accessor") {
    const Message subject = message({{"SoapHeader", "<h/>"}, {"SoapBody", "<b/>"}});
    for (const char* name : {"Class", "Id", "SentTime", "ArrivedTime", "SourceMachineGuid", "LookupId",
                             "Destination", "CompoundMessage", "TransactionId", "SoapEnvelope", "BodyLength"})
        check_value(name, failure(put(subject, name, 1)), failure(DISP_E_MEMBERNOTFOUND));
    for (const char* name : {"SoapHeader", "SoapBody"})
        expect(subject, {{name, failure(DISP_E_MEMBERNOTFOUND)}});
}

TEST_CASE_METHOD(Lab, "Properties is not implemented on any object") {
    create(orders);
    const Value objects[] = {message(),
                             queue_info(orders),
                             reader(orders),
                             begin(),
                             application(),
                             Destination{CLSID_MSMQDestination},
                             Ptr<IDispatch>{CLSID_MSMQTransactionDispenser},
                             Ptr<IDispatch>{CLSID_MSMQCoordinatedTransactionDispenser}};
    for (const Value& object : objects) expect(object.object(), {{"Properties", failure(E_NOTIMPL)}});
}

TEST_CASE_METHOD(TwoComputers, "A body keeps its type, and its length is in bytes") {
    const std::string name = GENERATE(orders, remote_orders);
    create(name);
    const Queue queue = reader(name);
    const std::pair<Value, LONG> bodies[] = {
        {Value::of(VT_I1, 0x80), 1},
        {Value::of(VT_UI1, 0xFF), 1},
        {i2(-2), 2},
        {Value::of(VT_UI2, 0xFFFE), 2},
        {true, 2},
        {INT32_MIN, 4},
        {Value::of(VT_UI4, 0xFFFFFFFE), 4},
        {Value::of(VT_R4, 0x3FC00000), 4},
        {real(-0.1), 8},
        {Value::of(VT_CY, 0x123456789ABC), 8},
        {date_at(90s), 8},
        {"abc", 6},
        {"", 0},
        {std::wstring{L"a\0b", 3}, 6},
        {L"é注", 4},
        {L"\U0001F4E6", 4},
        {Bytes{0, 1, 255}, 3},
        {Bytes{}, 0},
    };
    for (const auto& [body, length] : bodies) {
        expect(message({{"Body", body.by_reference()}}), {{"Body", body}});
        const Message sent = send(name, {{"Body", body}});
        for (const Message& subject : {sent, receive(queue)})
            expect(subject, {{"Body", body}, {"BodyLength", length}});
    }
}

TEST_CASE_METHOD(Lab, "A BSTR of raw bytes comes back unchanged") {
    create(orders);
    const Queue queue = reader(orders);
    // An odd length; whole characters outside Unicode; two halves of a surrogate pair, one to a character.
    for (const Bytes& raw : {Bytes{'a', 'b', 'c'}, Bytes{'A', 'N', 'S', 'I', ' ', 't', 'x', 't'},
                             Bytes{0x3D, 0xD8, 0, 0, 0xE6, 0xDC, 0, 0}, Bytes{'a', 0, 0, 0, 'b'}}) {
        const Value body{mqport::Variant{mqport::Bstr::from_bytes(raw.data(), raw.size())}};
        send(orders, {{"Body", body}});
        expect(receive(queue), {{"Body", body}});
    }
}

TEST_CASE_METHOD(Lab, "A byte array is read back with lower bound 0") {
    const Value from_five = Bytes{1, 2, 3};
    from_five->parray->rgsabound[0].lLbound = 5;
    const Value body = get(message({{"Body", from_five}}), "Body");
    REQUIRE(body == Bytes{1, 2, 3});
    CHECK(body->parray->rgsabound[0].lLbound == 0);
}

TEST_CASE_METHOD(Lab, "A body of any other type is refused") {
    const auto array_of = [](VARTYPE type) { return Value{mqport::Variant{mqport::SafeArray{type, 2}}}; };
    const Message subject = message({{"Body", "kept"}});
    for (const Value& body : {Value::of(VT_I8, 1), ui8(1), null, empty, failure(E_FAIL), array_of(VT_I4),
                              array_of(VT_BSTR), array_of(VT_VARIANT)}) {
        CAPTURE(body);
        CHECK_HR(subject->put_Body(*body.ptr()), E_INVALIDARG);
    }
    expect(subject, {{"Body", "kept"}, {"BodyLength", 8}});
}

TEST_CASE_METHOD(Lab, "A body that was never set, or is not wanted, is Empty") {
    create(orders);
    const Queue queue = reader(orders);
    send(orders, message());
    expect(receive(queue), {{"Body", empty}, {"BodyLength", 0}});
    send(orders, {{"Body", "text"}});
    const Value unwanted = call(queue, "Receive", {}, {{"WantBody", false}, {"ReceiveTimeout", 0}});
    expect(unwanted.object(), {{"Body", empty}, {"BodyLength", 0}});
}

TEST_CASE_METHOD(Lab, "A peeked message can be sent again") {
    create(orders);
    create(admin);
    create(local("copies"));
    const Property reply_to{"ResponseQueueInfo", queue_info(admin)};
    send(orders, tracked(MQMSG_ACKNOWLEDGMENT_POS_ARRIVAL, {{"Label", "a"}, {"Body", 42}, reply_to}));
    const Message peeked = only(orders);
    const Value first_id = get(peeked, "Id");
    REQUIRE_OK(try_send(local("copies"), peeked));
    const Message copy = only(local("copies"));
    expect(copy, {{"Label", "a"}, {"Body", 42}, {"ResponseQueueInfo.FormatName", admin}});
    expect(copy, {{"Id", get(peeked, "Id")}, {"Destination.FormatName", local("copies")}});
    CHECK(get(copy, "Id") != first_id);
    expect(only(orders), {{"Id", first_id}});

    // An acknowledgment has a class and a response queue that the sender did not put.
    REQUIRE_OK(try_send(orders, contents(admin).at(0)));
    CHECK(classes(orders) == Classes{MQMSG_CLASS_NORMAL, MQMSG_CLASS_NORMAL});
}

}  // namespace conformance
