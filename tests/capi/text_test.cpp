// String bodies, labels and names, in each form that a C caller may hold them.
#include "props.hpp"

namespace capi {
namespace {

template <class Character>
Bytes bytes_of(const std::basic_string<Character>& text) {
    const auto* first = reinterpret_cast<const BYTE*>(text.data());
    return {first, first + text.size() * sizeof(Character)};
}

Props& with_body(Props& sent, const Bytes& body, VARTYPE type) {
    return sent.bytes(PROPID_M_BODY, body).number(PROPID_M_BODY_TYPE, VT_UI4, type);
}

Bytes taken_body(const std::string& name) {
    Props read;
    must(take(name, read.bytes(PROPID_M_BODY, Bytes(100)).want({PROPID_M_BODY_SIZE})));
    const BYTE* first = read.at(PROPID_M_BODY).caub.pElems;
    return {first, first + read.at(PROPID_M_BODY_SIZE).ulVal};
}

const std::wstring two_halves{0xD83D, 0xDE00}, one_face = L"\U0001F600";

}  // namespace

TEST_CASE_METHOD(TwoComputers,
                 "A string body is the same bytes in C and its text in COM, wherever it is copied") {
    using std::u16string, std::wstring;
    const VARTYPE type = GENERATE(VT_BSTR, VT_LPWSTR);
    // What is sent, what COM reads here, and what it reads on another computer.
    const auto [bytes, here, there] = GENERATE(table<Bytes, wstring, wstring>({
        {bytes_of(u16string{u"north gate"}), L"north gate", L"north gate"},
        {bytes_of(u16string{u"odd"}), L"odd", L"odd"},
        {bytes_of(u16string{u"ok\U0001F600"}), L"ok" + one_face, L"ok" + one_face},
        {bytes_of(L"ok" + one_face), L"ok" + one_face, L"ok" + one_face},
        {bytes_of(L"ok" + two_halves), L"ok" + two_halves, L"ok" + one_face},
        {bytes_of(two_halves + one_face), two_halves + one_face, one_face + one_face},
    }));
    create(orders, false, {{"Journal", 1}});
    create(remote_orders);
    Props sent;
    with_body(sent, bytes, type).text(PROPID_M_ADMIN_QUEUE, admin);
    sent.number(PROPID_M_ACKNOWLEDGE, VT_UI1, MQMSG_ACKNOWLEDGMENT_NACK_RECEIVE);
    sent.number(PROPID_M_JOURNAL, VT_UI1, MQMSG_DEADLETTER);
    REQUIRE_OK(put_in(orders, sent));
    REQUIRE_OK(put_in(orders, sent));
    for (const std::string& name : {orders, orders + ";JOURNAL", admin, dead_letters}) {
        INFO(name);
        expect(contents(name).at(0), {{"Body", here}});
        CHECK(taken_body(name) == bytes);
        must(reader(orders)->Purge());
    }
    REQUIRE_OK(put_in(remote_orders, sent));
    expect(only(remote_orders), {{"Body", there}});
}

TEST_CASE_METHOD(Lab, "A UTF-16 body keeps its terminator as VT_BSTR, and loses it as VT_LPWSTR") {
    create(orders);
    const Bytes terminated = bytes_of(std::u16string{u"gate"} + u'\0');
    const Queue queue = reader(orders);
    Props bstr, lpwstr;
    REQUIRE_OK(put_in(orders, with_body(bstr, terminated, VT_BSTR)));
    expect(receive(queue), {{"Body", std::wstring{L"gate"} + L'\0'}, {"BodyLength", 10}});
    REQUIRE_OK(put_in(orders, with_body(lpwstr, terminated, VT_LPWSTR)));
    expect(receive(queue), {{"Body", "gate"}, {"BodyLength", 10}});
}

TEST_CASE_METHOD(Lab, "Bytes that are not text pass unchanged between C and COM") {
    create(orders);
    const auto bstr_of = [](const Bytes& bytes) {
        return Value{mqport::Variant{mqport::Bstr::from_bytes(bytes.data(), bytes.size())}};
    };
    const Bytes odd{'a', 'b', 'c'}, even{'A', 'N', 'S', 'I'};
    Props sent;
    REQUIRE_OK(put_in(orders, with_body(sent, odd, VT_BSTR)));
    expect(only(orders), {{"Body", bstr_of(odd)}});
    CHECK(taken_body(orders) == odd);

    send(orders, {{"Body", bstr_of(even)}});
    expect(only(orders), {{"Body", bstr_of(even)}});
    CHECK(taken_body(orders) == even);
}

TEST_CASE_METHOD(Lab, "A surrogate pair in two WCHARs is one character of a label or a name") {
    create(orders);
    REQUIRE_OK(put_in(orders, Props{}.text(PROPID_M_LABEL, L"ok" + two_halves)));
    Props read;
    REQUIRE_OK(take(orders, read.buffer(PROPID_M_LABEL, 4)));
    CHECK(read.at(PROPID_M_LABEL).pwszVal == L"ok" + one_face);

    REQUIRE_OK(try_create(L".\\private$\\" + one_face));
    CHECK_OK(MQDeleteQueue((L"DIRECT=OS:.\\private$\\" + two_halves).c_str()));
}

}  // namespace capi
