// Omitted arguments, and what names, labels and string bodies mean where wchar_t has 32 bits.
#include "lab.hpp"

namespace conformance {
namespace {

/// Wide text that is no BSTR. What lies before it would be a length of 2 GB.
template <std::size_t size>
class Literal {
public:
    explicit Literal(const wchar_t (&text)[size]) { std::copy_n(text, size, &memory_[2]); }

    BSTR text() { return &memory_[2]; }
    VARIANT* variant() {
        variant_.vt = VT_BSTR;
        variant_.bstrVal = text();
        return &variant_;
    }

private:
    std::array<wchar_t, size + 2> memory_{L'x', 0x7FFFFFF0};
    VARIANT variant_{};
};

/// Unlike put() and call(), makes no copy of the arguments, which are last to first.
HRESULT invoke_with(IDispatch* object, const std::string& name, WORD flags, std::vector<VARIANT> arguments) {
    DISPID value = DISPID_PROPERTYPUT;
    DISPPARAMS given{arguments.data(), &value, static_cast<UINT>(arguments.size()),
                     flags == DISPATCH_PROPERTYPUT ? 1U : 0U};
    return object->Invoke(dispid_of(object, name), IID_NULL, 0, flags, &given, nullptr, nullptr, nullptr);
}

std::wstring padded(const std::string& ascii) {
    return std::wstring{ascii.begin(), ascii.end()} + L'\0' + std::wstring(300, L'x');
}

const std::wstring split_face{0xD83D, 0xDE00}, whole_face = L"\U0001F600";

}  // namespace

TEST_CASE_METHOD(Lab, "Any VT_ERROR is an omitted argument") {
    const Value error = failure(GENERATE(S_OK, E_FAIL, DISP_E_PARAMNOTFOUND));
    const Value given = GENERATE(false, true) ? error.by_reference() : error;
    const QueueInfo info = path_info(".\\private$\\orders");
    REQUIRE_OK(info->Create(given.ptr(), given.ptr()));
    expect(info, {{"IsTransactional2", false}});

    send(orders, {{"Body", "text"}}, given);
    const Queue queue = reader(orders);
    expect(call(queue, "Peek", {given, given, 0, given}).object(), {{"Body", "text"}});
    CHECK(call(queue, "PeekByLookupId", {given}) == failure(DISP_E_PARAMNOTOPTIONAL));
    expect(receive(queue, given, given), {{"Body", "text"}});
}

TEST_CASE_METHOD(Lab, "A label or a name ends at its first null") {
    const std::string guid = "{01020304-0506-0708-090A-0B0C0D0E0F10}";
    const QueueInfo info =
        path_info(padded(".\\jobs"), {{"Label", padded("till")}, {"ServiceTypeGuid", padded(guid)}});
    REQUIRE_OK(info->Create(nullptr, nullptr));
    expect(path_info(".\\jobs"), {{"Label", "till"}, {"ServiceTypeGuid", guid}});

    create(orders);
    const Value body = padded("body");
    REQUIRE_OK(message({{"Label", padded("one")}, {"Body", body.by_reference()}})
                   ->Send(open(padded(orders), MQ_SEND_ACCESS), nullptr));
    expect(only(orders), {{"Label", "one"}, {"Body", body}});
    CHECK_OK(try_manage(padded("localmachine"), omitted, padded(orders)));
    CHECK(call(application(), "MachineIdOfMachineName", {padded("localmachine")}) ==
          machine_id("localmachine"));
}

TEST_CASE_METHOD(Lab, "A plain wide string is read up to its terminator") {
    Literal path{L".\\private$\\orders"};
    Literal label{L"till"};
    Literal machine{L"localmachine"};
    const QueueInfo info{CLSID_MSMQQueueInfo};
    REQUIRE_OK(info->put_PathName(path.text()));
    REQUIRE_OK(invoke_with(info, "Label", DISPATCH_PROPERTYPUT, {*label.variant()}));
    REQUIRE_OK(info->Create(nullptr, nullptr));
    expect(queue_info(orders), {{"Label", "till"}});
    send_labels(orders, "a");

    VARIANT to_string{}, to_variant{};
    to_string.vt = VT_BYREF | VT_BSTR;
    to_string.pbstrVal = &path.variant()->bstrVal;
    to_variant.vt = VT_BYREF | VT_VARIANT;
    to_variant.pvarVal = path.variant();
    for (VARIANT* name : {path.variant(), &to_string, &to_variant}) {
        const Management direct{CLSID_MSMQManagement}, late{CLSID_MSMQManagement};
        REQUIRE_OK(direct->Init(machine.variant(), name, nullptr));
        REQUIRE_OK(invoke_with(late, "Init", DISPATCH_METHOD, {*name, *machine.variant()}));
        for (const Management& each : {direct, late}) expect(each, {{"MessageCount", 1}});
    }
}

TEST_CASE_METHOD(TwoComputers, "A collection's key ends at its first null, and may be a plain wide string") {
    cut();
    send(remote_orders, {}, single);
    const Collection info = send_info(manage(remote_orders));
    Literal key{L"EodNoAckCount"};
    for (const Value stale = padded("EodNoAckCount"); VARIANT * given : {key.variant(), stale.ptr()}) {
        mqport::Variant count;
        REQUIRE_OK(info->Item(given, count.put()));
        CHECK(Value{count} == get(info, "EodNoAckCount"));
    }
}

TEST_CASE_METHOD(Lab, "A private queue has an empty ADsPath, and a public one's is refused") {
    expect(create(orders), {{"ADsPath", ""}});
    expect(queue_info(orders), {{"ADsPath", ""}});
    const Destination destination{CLSID_MSMQDestination};
    put_all(destination, {{"FormatName", orders}});
    expect(destination, {{"ADsPath", ""}});
    REQUIRE_OK(try_create(".\\jobs"));
    expect(path_info(".\\jobs"), {{"ADsPath", failure(MQ_ERROR_UNSUPPORTED_OPERATION)}});
}

TEST_CASE_METHOD(TwoComputers, "A surrogate pair in two wchar_t is one character of a body") {
    create(orders);
    create(remote_orders);
    const std::wstring lone{0xDE00, 0xD83D};
    const auto [sent, joined, length] = GENERATE_COPY(table<std::wstring, std::wstring, LONG>({
        {L"ok" + split_face, L"ok" + whole_face, 8},
        {whole_face + split_face, whole_face + whole_face, 8},
        {lone, lone, 4},
    }));
    for (const std::string& name : {orders, remote_orders}) send(name, {{"Body", sent}});
    expect(only(orders), {{"Body", sent}, {"BodyLength", length}});
    expect(only(remote_orders), {{"Body", joined}, {"BodyLength", length}});
}

TEST_CASE_METHOD(Lab, "A surrogate pair is found at any place in a long text") {
    for (std::size_t place = 0; place <= 40; ++place) {
        for (const std::wstring& face : {split_face, whole_face}) {
            const std::wstring text = std::wstring(40, L'\uFF0C').insert(place, face);
            expect(message({{"Body", text}, {"Label", text}}),
                   {{"Body", text},
                    {"BodyLength", 84},
                    {"Label", std::wstring(40, L'\uFF0C').insert(place, whole_face)}});
        }
    }
}

TEST_CASE_METHOD(Lab,
                 "A surrogate pair in two wchar_t is one character of a name, and two units of a limit") {
    REQUIRE_OK(try_create(L".\\private$\\" + split_face));
    CHECK_HR(try_create(L".\\private$\\" + whole_face), MQ_ERROR_QUEUE_EXISTS);
    for (const std::wstring& face : {split_face, whole_face}) {
        CHECK_OK(put(message(), "Label", std::wstring(247, L'a') + face));
        CHECK_HR(put(message(), "Label", std::wstring(248, L'a') + face), MQ_ERROR_LABEL_TOO_LONG);
    }
}

}  // namespace conformance
