// Every statement on the page of PROPID_M_DEST_FORMAT_NAME, and distribution lists.
// See "Destinations" in docs/c-api.md, and [MS-MQDMPR] 3.1.7.3.8.
#include "props.hpp"

namespace capi {
namespace {

const std::string billing = local("billing"), shipping = local("shipping");

struct Warehouse : Lab {
    Warehouse() {
        for (const std::string& name : {billing, shipping, admin}) create(name);
    }

    /// A name of this kind that leads to `billing`, or for a public one, to a queue of its own.
    static std::string name_of_kind(const std::string& kind) {
        if (kind == "public") {
            must(try_create(".\\published"));
            return get(path_info(".\\published"), "FormatName").text();
        }
        if (kind == "private") return "PRIVATE=" + machine_id("localmachine") + "\\00000010";
        if (kind == "list") return make_list(billing + "," + shipping);
        return kind == "multiple" ? billing + "," + shipping : billing;
    }
};

Props& destinations(Props& read) {
    return read.buffer(PROPID_M_DEST_FORMAT_NAME, 256).buffer(PROPID_M_DEST_QUEUE, 256);
}

}  // namespace

TEST_CASE_METHOD(Warehouse, "DEST_FORMAT_NAME is the name opened, and DEST_QUEUE the copy's queue") {
    const std::string kind = GENERATE("public", "private", "direct", "list", "multiple");
    CAPTURE(kind);
    const std::string name = name_of_kind(kind);
    const bool is_several = kind == "list" || kind == "multiple";
    REQUIRE_OK(put_in(name, Props{}));

    for (const std::string& queue : is_several ? std::vector{billing, shipping} : std::vector{name}) {
        const Queue peeker = open(queue, MQ_PEEK_ACCESS);
        CHECK(get(call(peeker, "Peek", {true, true, 0}).object(), "Destination.FormatName") == name);
        Props read;
        REQUIRE_OK(take(queue, destinations(read)));
        CHECK(read[PROPID_M_DEST_FORMAT_NAME] == name);
        CHECK(read.at(PROPID_M_DEST_FORMAT_NAME_LEN).ulVal == name.size() + 1);
        CHECK(read[PROPID_M_DEST_QUEUE] == queue);
    }
}

TEST_CASE_METHOD(Warehouse, "The source computer sets it, whatever the sender passes") {
    Props sent, read;
    CHECK_HR(put_in(billing, sent.text(PROPID_M_DEST_FORMAT_NAME, shipping)), MQ_INFORMATION_PROPERTY);
    CHECK(sent.statuses() == std::vector{MQ_INFORMATION_PROPERTY_IGNORED});
    REQUIRE_OK(take(billing, destinations(read)));
    CHECK(read[PROPID_M_DEST_FORMAT_NAME] == billing);
}

TEST_CASE_METHOD(TwoComputers, "It crosses to another computer") {
    create(orders);
    create(remote_orders);
    REQUIRE_OK(put_in(orders + "," + remote_orders, Props{}));
    Props read;
    REQUIRE_OK(on("remotemachine", [&] { return take(remote_orders, destinations(read)); }));
    CHECK(read[PROPID_M_DEST_FORMAT_NAME] == orders + "," + remote_orders);
    CHECK(read[PROPID_M_DEST_QUEUE] == remote_orders);
}

TEST_CASE_METHOD(Warehouse, "A short buffer leaves the message queued, and gives the length for a retry") {
    const bool by_lookup = GENERATE(false, true);
    const std::string both = billing + "," + shipping;
    send_labels(both, "kept");
    const Opened queue{billing, MQ_RECEIVE_ACCESS};
    const auto receive_into = [&](Props& read) {
        return by_lookup ? MQReceiveMessageByLookupId(queue, 0, MQ_LOOKUP_RECEIVE_FIRST, read, nullptr,
                                                      nullptr, nullptr)
                         : take(queue, read);
    };

    Props one_short, exact;
    one_short.buffer(PROPID_M_DEST_FORMAT_NAME, static_cast<DWORD>(both.size()));
    CHECK_HR(receive_into(one_short), MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL);
    CHECK(one_short.statuses() == std::vector<HRESULT>{MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL, MQ_OK});
    CHECK(labels(billing) == "kept");

    REQUIRE_OK(receive_into(
        exact.buffer(PROPID_M_DEST_FORMAT_NAME, one_short.at(PROPID_M_DEST_FORMAT_NAME_LEN).ulVal)));
    CHECK(exact[PROPID_M_DEST_FORMAT_NAME] == both);
    CHECK(labels(billing) == none);
}

TEST_CASE_METHOD(Warehouse, "An acknowledgment carries it in RESP_FORMAT_NAME") {
    const std::string name = name_of_kind(GENERATE("direct", "list", "multiple"));
    Props sent, read;
    sent.text(PROPID_M_ADMIN_QUEUE, admin)
        .number(PROPID_M_ACKNOWLEDGE, VT_UI1, MQMSG_ACKNOWLEDGMENT_POS_ARRIVAL);
    REQUIRE_OK(put_in(name, sent));
    REQUIRE_OK(take(admin, read.buffer(PROPID_M_RESP_FORMAT_NAME, 256).buffer(PROPID_M_RESP_QUEUE, 256)));
    CHECK(read[PROPID_M_RESP_FORMAT_NAME] == name);
    CHECK(read[PROPID_M_RESP_QUEUE] == billing);
}

TEST_CASE_METHOD(Warehouse, "A responder can pass back either name") {
    const PROPID passed = GENERATE(PROPID_M_DEST_FORMAT_NAME, PROPID_M_DEST_QUEUE);
    REQUIRE_OK(put_in(name_of_kind(GENERATE("list", "multiple")), Props{}));
    Props request, response;
    REQUIRE_OK(take(shipping, destinations(request)));
    REQUIRE_OK(put_in(admin, Props{}.text(PROPID_M_RESP_FORMAT_NAME, request[passed])));
    REQUIRE_OK(take(admin, response.buffer(PROPID_M_RESP_FORMAT_NAME, 256)));
    CHECK(response[PROPID_M_RESP_FORMAT_NAME] == request[passed]);
}

TEST_CASE_METHOD(Warehouse, "Nested lists give each queue one copy, with one id") {
    const std::string inner = make_list(billing + "," + shipping);
    const std::string outer = make_list(inner + ",direct=os:.\\PRIVATE$\\Billing," + admin);
    const Message sent = send(outer, {{"Label", "once"}});
    for (const std::string& queue : {billing, shipping, admin})
        expect(only(queue), {{"Id", get(sent, "Id")}, {"Destination.FormatName", outer}});

    CHECK_HR(try_open(outer, MQ_RECEIVE_ACCESS), MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION);
    CHECK_OK(MQPortDeleteDistributionList(wide(outer).c_str()));
    CHECK_HR(try_open(outer, MQ_SEND_ACCESS), MQ_ERROR_QUEUE_NOT_FOUND);
    CHECK_HR(MQPortDeleteDistributionList(wide(outer).c_str()), MQ_ERROR_QUEUE_NOT_FOUND);
    CHECK_OK(try_open(inner, MQ_SEND_ACCESS));
}

TEST_CASE_METHOD(Warehouse, "A list needs members that can be sent to, and room for its name") {
    const auto [members, capacity, result] = GENERATE(table<std::string, DWORD, HRESULT>({
        {"", 40, MQ_ERROR_ILLEGAL_FORMATNAME},
        {local("missing"), 40, MQ_ERROR_QUEUE_NOT_FOUND},
        {billing + ";JOURNAL", 40, MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION},
        {billing, 39, MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL},
    }));
    CAPTURE(members);
    WCHAR name[40];
    DWORD length = capacity;
    CHECK_HR(MQPortCreateDistributionList(wide(members).c_str(), name, &length), result);
    CHECK(length == MQPORT_DL_FORMAT_NAME_LEN);
}

}  // namespace capi
