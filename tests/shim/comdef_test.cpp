#include <sstream>
#include <thread>
#include <vector>

#include "fixtures.hpp"

TEST_CASE("A smart pointer is created from any name of its class", "[comdef]") {
    CHECK(IDispatchPtr{"Test.Widget"} != nullptr);
    CHECK(IDispatchPtr{L"Test.Widget.1"} != nullptr);
    CHECK(IDispatchPtr{_bstr_t{"test.widget"}} != nullptr);
    CHECK(IDispatchPtr{__uuidof(WidgetClass)} != nullptr);
    CHECK(IEnumVARIANTPtr{"Test.Widget"} == nullptr);
    CHECK_HR(thrown_by([] { return IDispatchPtr{"Test.Missing"}; }), CO_E_CLASSSTRING);

    IDispatchPtr pointer;
    CHECK_HR(pointer.CreateInstance("Test.Widget"), S_OK);
    CHECK_HR(pointer.CreateInstance(L"Test.Missing"), CO_E_CLASSSTRING);
    CHECK(!pointer);
    CHECK_HR(thrown_by([&] { pointer->AddRef(); }), E_POINTER);
    CHECK_HR(thrown_by([&] { pointer.Release(); }), E_POINTER);
}

TEST_CASE("A smart pointer queries what it is given, and counts", "[comdef]") {
    const auto widget = mqport::make<Widget>();
    {
        IDispatchPtr dispatch = widget->identity();
        const ISupportErrorInfoPtr support = dispatch;
        const _variant_t boxed = dispatch;
        IUnknownPtr unknown = boxed;
        const IEnumVARIANTPtr unsupported = dispatch;
        CHECK(widget->references() == 5);
        CHECK(boxed.vt == VT_DISPATCH);
        CHECK(support == dispatch);
        CHECK(unknown == widget->identity());
        CHECK(dispatch != IDispatchPtr{"Test.Widget"});
        CHECK((unsupported == NULL));
        CHECK_HR(thrown_by([] { return IDispatchPtr{_variant_t{5}}; }), DISP_E_TYPEMISMATCH);

        dispatch = NULL;
        unknown = 0;
        CHECK(widget->references() == 3);
        dispatch = support;
        unknown = boxed;
        REQUIRE_OK(support.QueryInterface(IID_IDispatch, &dispatch));
        CHECK(widget->references() == 5);
    }
    CHECK(widget->references() == 1);
}

TEST_CASE("_bstr_t is UTF-8 on its narrow side", "[comdef]") {
    const _bstr_t text = "\xC3\xA9\xF0\x9F\x98\x80";
    CHECK(text.length() == 2);
    CHECK(std::wstring{static_cast<const wchar_t*>(text)} == L"\u00E9\U0001F600");
    CHECK(std::string{(char*)_bstr_t{L"\u00E9"}} == "\xC3\xA9");
    CHECK(std::string{(char*)_bstr_t{L"\xD83D\xDE00\xDE00"}} == "\U0001F600\uFFFD");
    CHECK(static_cast<const char*>(_bstr_t{}) == nullptr);
    CHECK((std::ostringstream{} << _bstr_t{L"abc"} << _bstr_t{}).str() == "abc");
}

TEST_CASE("_bstr_t joins and compares as text", "[comdef]") {
    _bstr_t text = "b";
    text = "a" + text + L"c" + _bstr_t{} + _variant_t{1};
    text += text;
    CHECK(text == L"abc1abc1");
    CHECK("abc1abc1" == text);
    CHECK(text != _bstr_t{"abc"});
    CHECK(text < "b");
    CHECK(_bstr_t{} == "");
}

TEST_CASE("Copies of a _bstr_t share until one is written", "[comdef]") {
    const _bstr_t original = "abc";
    _bstr_t copy = original;
    CHECK(copy.copy(false) == original.copy(false));
    copy.GetBSTR()[0] = L'x';
    CHECK(std::string{copy} == "xbc");
    copy.GetBSTR()[1] = L'y';
    CHECK(std::string{copy} == "xyc");
    copy = original;
    SysFreeString(copy.Detach());
    CHECK(!copy);
    *copy.GetAddress() = SysAllocString(L"new");
    CHECK(copy == "new");
    CHECK(original == "abc");
}

TEST_CASE("Threads may read one _bstr_t", "[comdef][threads]") {
    const _bstr_t text = L"shared";
    const char* seen_elsewhere = nullptr;
    std::thread other{[&] { seen_elsewhere = _bstr_t{text}; }};
    const char* seen_here = text;
    other.join();
    CHECK(static_cast<const void*>(seen_here) == seen_elsewhere);
}

TEST_CASE("_variant_t picks its type from its argument", "[comdef]") {
    enum Constant { constant = 3 };
    const std::vector<std::pair<_variant_t, VARTYPE>> rows{{1000L, VT_I4},
                                                           {0xFFFFFFFFL, VT_I4},
                                                           {1, VT_I4},
                                                           {constant, VT_I4},
                                                           {1UL, VT_UI4},
                                                           {std::int64_t{1} << 40, VT_I8},
                                                           {std::uint64_t{1} << 40, VT_UI8},
                                                           {short{1}, VT_I2},
                                                           {true, VT_BOOL},
                                                           {{1L, VT_BOOL}, VT_BOOL},
                                                           {1.5, VT_R8},
                                                           {"a", VT_BSTR},
                                                           {L"a", VT_BSTR},
                                                           {_bstr_t{"a"}, VT_BSTR},
                                                           {vtMissing, VT_ERROR}};
    for (int row = 0; const auto& [value, type] : rows) {
        CAPTURE(row);
        CHECK(value.vt == type);
        ++row;
    }
    CHECK(vtMissing.scode == DISP_E_PARAMNOTFOUND);
    CHECK(_variant_t{short{1}, VT_BOOL}.boolVal == VARIANT_TRUE);
    CHECK_HR(thrown_by([] { return _variant_t{1L, VT_BSTR}; }), E_INVALIDARG);
}

TEST_CASE("_variant_t converts on the way out, or throws", "[comdef]") {
    _variant_t value = "12";
    const long number = value;
    const _bstr_t text = value;
    CHECK(number == 12);
    CHECK(std::string{(char*)(_bstr_t)value} == "12");
    CHECK((value == text));
    CHECK((value != 12));
    value = "1099511627776";
    CHECK(static_cast<std::uint64_t>(value) == std::uint64_t{1} << 40);
    CHECK_HR(thrown_by([&] { return static_cast<int>(value); }), DISP_E_OVERFLOW);
    value = L"twelve";
    CHECK_HR(thrown_by([&] { return static_cast<long>(value); }), DISP_E_TYPEMISMATCH);
}

TEST_CASE("A temporary _variant_t has an address, and a VARIANT can be handed over", "[comdef]") {
    const auto read = [](VARIANT* argument) { return argument->lVal; };
    CHECK(read(&_variant_t(1000L)) == 1000);
    CHECK(read(&vtMissing) == DISP_E_PARAMNOTFOUND);

    VARIANT raw = _variant_t{"owned"}.Detach();
    const _variant_t adopted{raw, false};
    CHECK(raw.vt == VT_EMPTY);
    CHECK((adopted == "owned"));
}
