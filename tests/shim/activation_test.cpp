#include <comkit/activation.hpp>
#include <thread>

#include "fixtures.hpp"

namespace {

constexpr const wchar_t* widget_clsid_text = L"{01234567-89AB-CDEF-001A-0203040506F7}";
MQPORT_DEFINE_GUID(nameless_clsid, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
MQPORT_DEFINE_GUID(user_clsid, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

HRESULT create_widget(REFIID iid, void** object) noexcept {
    return mqport::make<Widget>()->QueryInterface(iid, object);
}

}  // namespace

std::span<const mqport::BuiltinClass> mqport::builtin_classes() noexcept {
    static constexpr BuiltinClass classes[] = {{nameless_clsid, nullptr, create_widget},
                                               {__uuidof(WidgetClass), L"Test.Widget", create_widget}};
    return classes;
}

TEST_CASE("Initialisation is counted for each thread", "[activation][threads]") {
    CHECK_HR(CoInitialize(nullptr), S_OK);
    CHECK_HR(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED), S_FALSE);
    CHECK_HR(CoInitializeEx(nullptr, COINIT_MULTITHREADED), RPC_E_CHANGED_MODE);
    CHECK_HR(OleInitialize(nullptr), S_OK);
    CHECK_HR(OleInitialize(nullptr), S_FALSE);
    HRESULT elsewhere = E_FAIL;
    std::thread{[&] { elsewhere = CoInitializeEx(nullptr, COINIT_MULTITHREADED); }}.join();
    CHECK_HR(elsewhere, S_OK);

    for (int i = 0; i < 3; ++i) OleUninitialize();
    CoUninitialize();
    CHECK_HR(CoInitializeEx(nullptr, COINIT_MULTITHREADED), RPC_E_CHANGED_MODE);
    CoUninitialize();
    CoUninitialize();
    CHECK_HR(CoInitializeEx(nullptr, COINIT_MULTITHREADED), S_OK);
    CHECK_HR(OleInitialize(nullptr), RPC_E_CHANGED_MODE);
    CHECK_HR(CoInitializeEx(nullptr, 0x100), E_INVALIDARG);
    CoUninitialize();
}

TEST_CASE("CoCreateInstance needs no initialisation, and says why it fails", "[activation]") {
    const auto outer = mqport::make<Widget>();
    const auto create = [](REFCLSID clsid, IUnknown* aggregate, DWORD context, REFIID iid) {
        void* object = &context;
        const HRESULT result = CoCreateInstance(clsid, aggregate, context, iid, &object);
        CHECK((object != nullptr) == SUCCEEDED(result));
        if (SUCCEEDED(result)) CHECK(static_cast<IUnknown*>(object)->Release() == 0);
        return result;
    };
    CHECK_HR(create(nameless_clsid, nullptr, CLSCTX_SERVER, IID_IDispatch), S_OK);
    CHECK_HR(create(nameless_clsid, nullptr, CLSCTX_ALL, IID_ITransaction), E_NOINTERFACE);
    CHECK_HR(create(nameless_clsid, outer->identity(), CLSCTX_ALL, IID_IUnknown), CLASS_E_NOAGGREGATION);
    CHECK_HR(create(nameless_clsid, nullptr, CLSCTX_REMOTE_SERVER, IID_IUnknown), REGDB_E_CLASSNOTREG);
    CHECK_HR(create(user_clsid, nullptr, CLSCTX_ALL, IID_IUnknown), REGDB_E_CLASSNOTREG);
    CHECK_HR(CoCreateInstance(nameless_clsid, nullptr, CLSCTX_ALL, IID_IUnknown, nullptr), E_POINTER);
}

TEST_CASE("A registered class exists until it is revoked", "[activation]") {
    IClassFactoryPtr factory;
    REQUIRE_OK(CoGetClassObject(nameless_clsid, CLSCTX_INPROC_SERVER, nullptr, IID_PPV_ARGS(&factory)));
    DWORD cookie = 0;
    DWORD second = 0;
    REQUIRE_OK(CoRegisterClassObject(user_clsid, factory, CLSCTX_LOCAL_SERVER, REGCLS_MULTIPLEUSE, &cookie));
    CHECK_HR(CoRegisterClassObject(user_clsid, factory, CLSCTX_INPROC_SERVER, REGCLS_MULTIPLEUSE, &second),
             CO_E_OBJISREG);
    CHECK_HR(CoRegisterClassObject(user_clsid, nullptr, CLSCTX_ALL, REGCLS_MULTIPLEUSE, &second),
             E_INVALIDARG);
    IDispatchPtr object;
    CHECK_HR(object.CreateInstance(user_clsid, nullptr, CLSCTX_INPROC_SERVER), S_OK);
    CHECK_HR(CoRevokeClassObject(cookie), S_OK);
    CHECK_HR(CoRevokeClassObject(cookie), CO_E_OBJNOTREG);
    CHECK_HR(object.CreateInstance(user_clsid), REGDB_E_CLASSNOTREG);
    CHECK(factory.Detach()->Release() == 0);
}

TEST_CASE("A class is found by ProgID in any case, or by CLSID text", "[activation]") {
    const auto [text, result] = GENERATE(
        table<std::wstring, HRESULT>({{L"Test.Widget", S_OK},
                                      {L"tEST.wIDGET.1", S_OK},
                                      {widget_clsid_text, S_OK},
                                      {L"{01234567-89ab-cdef-001a-0203040506f7}", S_OK},
                                      {L"Test.Widget.2", CO_E_CLASSSTRING},
                                      {L"Test", CO_E_CLASSSTRING},
                                      {L"", CO_E_CLASSSTRING},
                                      {L"01234567-89AB-CDEF-001A-0203040506F7", CO_E_CLASSSTRING},
                                      {L"{01234567-89AB-CDEF-001A-0203040506FG}", CO_E_CLASSSTRING}}));
    CAPTURE(text);
    CLSID clsid = user_clsid;
    CHECK_HR(CLSIDFromString(text.c_str(), &clsid), result);
    CHECK(clsid == (result == S_OK ? __uuidof(WidgetClass) : GUID_NULL));
}

TEST_CASE("A CLSID gives its text and its versioned ProgID", "[activation]") {
    LPOLESTR text = nullptr;
    REQUIRE_OK(StringFromCLSID(__uuidof(WidgetClass), &text));
    CHECK(std::wstring{text} == widget_clsid_text);
    CHECK(StringFromGUID2(GUID_NULL, text, 38) == 0);
    CHECK(StringFromGUID2(GUID_NULL, text, 39) == 39);
    CoTaskMemFree(text);
    REQUIRE_OK(ProgIDFromCLSID(__uuidof(WidgetClass), &text));
    CHECK(std::wstring{text} == L"Test.Widget.1");
    CoTaskMemFree(text);
    CHECK_HR(ProgIDFromCLSID(nameless_clsid, &text), REGDB_E_CLASSNOTREG);
}

TEST_CASE("IIDFromString takes only GUID text", "[guid]") {
    IID iid{};
    CHECK_HR(IIDFromString(L"Test.Widget", &iid), E_INVALIDARG);
    CHECK_HR(IIDFromString(L"{00020400-0000-0000-C000+000000000046}", &iid), CO_E_IIDSTRING);
    CHECK_HR(IIDFromString(L"{00020400-0000-0000-C000-000000000046}", &iid), S_OK);
    CHECK(iid == IID_IDispatch);
}

TEST_CASE("New GUIDs differ and are version 4", "[guid]") {
    GUID first{};
    GUID second{};
    REQUIRE_OK(CoCreateGuid(&first));
    REQUIRE_OK(CoCreateGuid(&second));
    CHECK(first != second);
    CHECK(first.Data3 >> 12 == 4);
    CHECK(first.Data4[0] >> 6 == 2);
    CHECK_HR(CoCreateGuid(nullptr), E_INVALIDARG);
}
