#include <mqport/catch.hpp>

#include "fakes.hpp"

namespace fakes {
namespace {

using mqport::make;
using mqport::testing::Hr;

constexpr WORD method_or_get = DISPATCH_METHOD | DISPATCH_PROPERTYGET;

Variant reference_to(VARTYPE type, void* value) {
    auto reference = Variant::of_type(VT_BYREF | type);
    reference.byref = value;
    return reference;
}

TEST_CASE("GetIDsOfNames finds members and parameters in any case", "[invoke]") {
    struct Row {
        std::vector<std::wstring> names;
        HRESULT code;
        std::vector<DISPID> ids;
    };
    auto row = GENERATE(values<Row>({
        {{L"MessageCount"}, S_OK, {3}},
        {{L"mESSAGEcOUNT"}, S_OK, {3}},
        {{L"JournalMessageCount"}, S_OK, {0x60030000}},
        {{L"init", L"FORMATNAME", L"machine"}, S_OK, {0, 2, 0}},
        {{L"Init", L"Colour", L"PathName"}, DISP_E_UNKNOWNNAME, {0, DISPID_UNKNOWN, 1}},
        {{L"Message", L"Machine"}, DISP_E_UNKNOWNNAME, {DISPID_UNKNOWN, DISPID_UNKNOWN}},
        {{L"get_MessageCount"}, DISP_E_UNKNOWNNAME, {DISPID_UNKNOWN}},
        {{L"\u0149nit"}, DISP_E_UNKNOWNNAME, {DISPID_UNKNOWN}},
        {{L""}, DISP_E_UNKNOWNNAME, {DISPID_UNKNOWN}},
    }));
    std::vector<LPOLESTR> names;
    names.reserve(row.names.size());
    for (auto& name : row.names) names.push_back(name.data());
    std::vector<DISPID> ids(names.size(), 99);
    const auto count = static_cast<UINT>(names.size());
    CHECK_HR(make<Management>()->identity()->GetIDsOfNames(IID_NULL, names.data(), count, 0, ids.data()),
             row.code);
    CHECK(ids == row.ids);
}

TEST_CASE("Arguments reach their parameters by position, by name, or as omitted", "[invoke]") {
    const Variant one{1}, two{2}, three{3};
    const auto [arguments, names, seen] =
        GENERATE_COPY(table<std::vector<Variant>, std::vector<DISPID>, std::string>({
            {{}, {}, "omitted, omitted, omitted"},
            {{one}, {}, "i4:1, omitted, omitted"},
            {{three, two, one}, {}, "i4:1, i4:2, i4:3"},
            {{three, Variant::missing(), Variant::missing()}, {}, "omitted, omitted, i4:3"},
            {{two}, {1}, "omitted, i4:2, omitted"},
            {{three, one}, {2}, "i4:1, omitted, i4:3"},
            {{one, three, two}, {0, 2, 1}, "i4:1, i4:2, i4:3"},
        }));
    const auto object = make<Management>();
    const Call call{object->identity(), DISPID_VALUE, DISPATCH_METHOD, arguments, names};
    CHECK_OK(call.code);
    CHECK(call.scode == 0);
    CHECK(show(call.result) == "empty");
    CHECK(object->seen == seen);
}

TEST_CASE("Arguments passed by reference are read and left unchanged", "[invoke]") {
    SHORT number = 7;
    Variant text{L"12"};
    const std::vector arguments{reference_to(VT_I2, &number), reference_to(VT_VARIANT, text.get())};

    const auto management = make<Management>();
    CHECK_OK(Call(management->identity(), DISPID_VALUE, DISPATCH_METHOD, arguments).code);
    CHECK(management->seen == "bstr:12, i2:7, omitted");

    const auto event = make<Event>();
    const auto fire = event.as<IMSMQPrivateEvent>();
    CHECK_OK(Call(fire.get(), id_of(fire.get(), L"FireArrivedErrorEvent"), DISPATCH_METHOD,
                  {arguments[1], arguments[0], Variant::of_type(VT_DISPATCH)})
                 .code);
    CHECK(event->seen == std::vector<LONG>{0, 7, 12});
    CHECK(show(text) == "bstr:12");
}

TEST_CASE("A bad call is refused before the member runs, and says why", "[invoke]") {
    struct Row {
        std::vector<Variant> arguments;
        std::vector<DISPID> names;
        HRESULT code;
        UINT bad_argument;
        std::string text;
    };
    const auto no_queue = Variant::of_type(VT_DISPATCH);
    const Variant not_a_queue{static_cast<IDispatch*>(make<Collection>()->identity())};
    const Variant one{1};
    const auto row = GENERATE_COPY(values<Row>({
        {{one}, {}, DISP_E_BADPARAMCOUNT, 99, "expected 2 argument(s), got 1"},
        {{one, one, no_queue}, {}, DISP_E_BADPARAMCOUNT, 99, "expected 2 argument(s), got 3"},
        {{Variant{L"many"}, no_queue}, {}, DISP_E_TYPEMISMATCH, 0, "msgcursor has the wrong type"},
        {{Variant::null(), no_queue}, {}, DISP_E_TYPEMISMATCH, 0, "msgcursor has the wrong type"},
        {{Variant{1e12}, no_queue}, {}, DISP_E_OVERFLOW, 0, "msgcursor is out of range"},
        {{one, one}, {}, DISP_E_TYPEMISMATCH, 1, "pq has the wrong type"},
        {{one, not_a_queue}, {}, DISP_E_TYPEMISMATCH, 1, "pq has the wrong type"},
        {{not_a_queue, one}, {0, 1}, DISP_E_TYPEMISMATCH, 0, "pq has the wrong type"},
        {{Variant::missing(), no_queue}, {}, DISP_E_PARAMNOTOPTIONAL, 0, "msgcursor is required"},
        {{no_queue, one}, {0, 2}, DISP_E_PARAMNOTFOUND, 1, "no parameter has DISPID 2"},
        {{one, no_queue}, {DISPID_PROPERTYPUT}, DISP_E_PARAMNOTFOUND, 0, "no parameter has DISPID -3"},
        {{no_queue, no_queue}, {0}, DISP_E_PARAMNOTFOUND, 0, "pq is given twice"},
    }));
    const auto event = make<Event>();
    const auto fire = event.as<IMSMQPrivateEvent>();
    const Call call{fire.get(), id_of(fire.get(), L"FireArrivedEvent"), DISPATCH_METHOD, row.arguments,
                    row.names};
    CHECK_HR(call.code, row.code);
    CHECK(Hr{call.code}.text() == "IMSMQPrivateEvent.FireArrivedEvent: " + row.text + ".");
    CHECK(call.bad_argument == row.bad_argument);
    CHECK(call.scode == 0);
    CHECK(event->seen.empty());
}

TEST_CASE("The flags choose the accessor", "[invoke]") {
    const auto [name, flags, code] = GENERATE(table<const wchar_t*, int, HRESULT>({
        {L"IsOpen", DISPATCH_PROPERTYGET, S_OK},
        {L"IsOpen", method_or_get, S_OK},
        {L"IsOpen", DISPATCH_METHOD, DISP_E_MEMBERNOTFOUND},
        {L"IsOpen", DISPATCH_PROPERTYPUT, DISP_E_MEMBERNOTFOUND},
        {L"IsOpen", 0, DISP_E_MEMBERNOTFOUND},
        {L"Open", DISPATCH_METHOD, S_OK},
        {L"Open", method_or_get, S_OK},
        {L"Open", DISPATCH_PROPERTYGET, S_OK},
        {L"Open", DISPATCH_PROPERTYPUT, DISP_E_MEMBERNOTFOUND},
        {L"PathName", DISPATCH_PROPERTYPUTREF, DISP_E_MEMBERNOTFOUND},
        {L"Colour", method_or_get, DISP_E_MEMBERNOTFOUND},
    }));
    CAPTURE(flags);
    const auto object = make<Destination>();
    CHECK_HR(Call(object->identity(), id_of(object->identity(), name), static_cast<WORD>(flags)).code, code);
}

TEST_CASE("A put converts its value, which must be named DISPID_PROPERTYPUT", "[invoke]") {
    const auto object = make<Destination>();
    const DISPID path = id_of(object->identity(), L"PathName");
    CHECK_OK(Call(object->identity(), path, DISPATCH_PROPERTYPUT, {Variant{42}}, {DISPID_PROPERTYPUT}).code);
    CHECK_HR(Call(object->identity(), path, DISPATCH_PROPERTYPUT, {Variant{43}}).code, DISP_E_PARAMNOTFOUND);
    CHECK(read(object->identity(), L"PathName") == "bstr:42");
}

TEST_CASE("A putref answers to either kind of assignment", "[invoke]") {
    const auto flags = GENERATE(as<WORD>{}, DISPATCH_PROPERTYPUT, DISPATCH_PROPERTYPUTREF,
                                DISPATCH_PROPERTYPUT | DISPATCH_PROPERTYPUTREF);
    const auto object = make<Destination>();
    const auto value = make<Collection>();
    const Variant unknown{static_cast<IUnknown*>(value->identity())};
    const DISPID id = id_of(object->identity(), L"IADs");
    CHECK_OK(Call(object->identity(), id, flags, {unknown}, {DISPID_PROPERTYPUT}).code);
    CHECK(object->held.get() == value->identity());
    CHECK_OK(Call(object->identity(), id, flags, {Variant::of_type(VT_DISPATCH)}, {DISPID_PROPERTYPUT}).code);
    CHECK(!object->held);
}

TEST_CASE("Results have the type that the IDL gives them", "[invoke]") {
    const auto collection = make<Collection>();
    const auto destination = make<Destination>();
    const auto management = make<Management>();
    management->outgoing = true;
    CHECK(read(collection->identity(), L"Count") == "i4:-1");
    CHECK(read(destination->identity(), L"IsOpen") == "bool:-1");
    CHECK(read(destination->identity(), L"IADs") == "null dispatch");
    CHECK(read(management->identity(), L"EodGetSendInfo") == "dispatch");
    CHECK(show(Call(collection->identity(), DISPID_NEWENUM, method_or_get).result) == "unknown");
    CHECK(show(Call(collection->identity(), DISPID_VALUE, DISPATCH_PROPERTYGET, {Variant{L"k"}}).result) ==
          "bstr:k");
}

TEST_CASE("A result that nobody wants is released", "[invoke]") {
    bool destroyed = false;
    auto object = make<Collection>(&destroyed);
    DISPPARAMS none{};
    CHECK_OK(object->Invoke(DISPID_NEWENUM, IID_NULL, 0, DISPATCH_METHOD, &none, nullptr, nullptr, nullptr));
    object.reset();
    CHECK(destroyed);
}

TEST_CASE("A member's failure becomes an exception with its own error text", "[invoke]") {
    const auto object = make<Collection>();
    const Call explained{object->identity(), DISPID_VALUE, DISPATCH_METHOD, {Variant{}}};
    CHECK_HR(explained.code, DISP_E_EXCEPTION);
    CHECK_HR(explained.scode, MQ_ERROR_INVALID_PARAMETER);
    CHECK(std::wstring{explained.description.view()} == L"No key.");
    CHECK(std::wstring{explained.source.view()} == L"Fake");
    CHECK(show(explained.result) == "empty");

    mqport::report_error(E_ABORT, "An earlier failure.", L"Earlier");
    const Call silent{object->identity(), DISPID_VALUE, DISPATCH_METHOD, {Variant::null()}};
    CHECK_HR(silent.scode, E_FAIL);
    CHECK(!silent.description);

    Variant key;
    DISPPARAMS arguments{&key, nullptr, 1, 0};
    const Hr without_excepinfo{
        object->Invoke(DISPID_VALUE, IID_NULL, 0, DISPATCH_METHOD, &arguments, nullptr, nullptr, nullptr)};
    CHECK(without_excepinfo == DISP_E_EXCEPTION);
    CHECK(without_excepinfo.text() == "No key.");
}

TEST_CASE("Malformed IDispatch calls are refused", "[invoke]") {
    const auto object = make<Collection>();
    const auto invoke = [&](REFIID reserved, DISPPARAMS arguments) {
        return object->Invoke(DISPID_VALUE, reserved, 0, DISPATCH_METHOD, &arguments, nullptr, nullptr,
                              nullptr);
    };
    Variant key{1};
    VARIANT invalid{};
    invalid.vt = 0x0FF0;
    DISPID id = 0;
    CHECK_HR(invoke(IID_IDispatch, {&key, nullptr, 1, 0}), DISP_E_UNKNOWNINTERFACE);
    CHECK_HR(invoke(IID_NULL, {nullptr, nullptr, 1, 0}), E_INVALIDARG);
    CHECK_HR(invoke(IID_NULL, {&key, nullptr, 1, 1}), E_INVALIDARG);
    CHECK_HR(invoke(IID_NULL, {&key, &id, 1, 2}), E_INVALIDARG);
    CHECK_HR(invoke(IID_NULL, {&invalid, nullptr, 1, 0}), DISP_E_BADVARTYPE);
    CHECK_HR(object->Invoke(0, IID_NULL, 0, DISPATCH_METHOD, nullptr, nullptr, nullptr, nullptr),
             E_INVALIDARG);

    LPOLESTR no_name = nullptr;
    CHECK_HR(object->GetIDsOfNames(IID_NULL, &no_name, 1, 0, &id), DISP_E_UNKNOWNNAME);
    CHECK_HR(object->GetIDsOfNames(IID_NULL, nullptr, 1, 0, &id), E_INVALIDARG);
    CHECK_HR(object->GetIDsOfNames(IID_NULL, &no_name, 1, 0, nullptr), E_INVALIDARG);
    CHECK_HR(object->GetIDsOfNames(IID_IDispatch, &no_name, 1, 0, &id), DISP_E_UNKNOWNINTERFACE);

    ITypeInfo* info = nullptr;
    CHECK_HR(object->GetTypeInfo(0, 0, &info), DISP_E_BADINDEX);
    CHECK_HR(object->GetTypeInfo(0, 0, nullptr), E_INVALIDARG);
    CHECK_HR(object->GetTypeInfoCount(nullptr), E_INVALIDARG);
}

}  // namespace
}  // namespace fakes
