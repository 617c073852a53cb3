#include "fixtures.hpp"

TEST_CASE("A VARIANT owns one reference to its object", "[variant]") {
    const auto widget = mqport::make<Widget>();
    Variant first{widget->identity()};
    Variant second;
    REQUIRE_OK(VariantCopy(&second, &first));
    REQUIRE_OK(VariantCopy(&second, &second));
    CHECK(widget->references() == 3);
    REQUIRE_OK(VariantClear(&first));
    CHECK(first.vt == VT_EMPTY);
    second = Variant{L"text"};
    CHECK(widget->references() == 1);
}

TEST_CASE("A type that no VARIANT can have is refused", "[variant]") {
    VARIANT bad{};
    bad.vt = static_cast<VARTYPE>(GENERATE(as<int>{}, 15, VT_VOID, VT_LPWSTR, VT_RECORD, VT_BYREF,
                                           VT_ARRAY | VT_NULL, VT_VECTOR | VT_I4, VT_ILLEGAL));
    CAPTURE(bad.vt);
    Variant good{7};
    CHECK_HR(VariantClear(&bad), DISP_E_BADVARTYPE);
    CHECK_HR(VariantCopy(&good, &bad), DISP_E_BADVARTYPE);
    CHECK_HR(VariantCopy(&bad, &good), DISP_E_BADVARTYPE);
    CHECK_HR(VariantCopyInd(&good, &bad), DISP_E_BADVARTYPE);
    CHECK_HR(VariantChangeType(&good, &bad, 0, VT_I4), DISP_E_BADVARTYPE);
    CHECK_HR(VariantChangeType(&good, &good, 0, bad.vt), DISP_E_BADVARTYPE);
    CHECK(good.lVal == 7);
}

TEST_CASE("Null VARIANT pointers are refused", "[variant]") {
    Variant value;
    CHECK_HR(VariantClear(nullptr), E_INVALIDARG);
    CHECK_HR(VariantCopy(&value, nullptr), E_INVALIDARG);
    CHECK_HR(VariantCopyInd(nullptr, &value), E_INVALIDARG);
    CHECK_HR(VariantChangeType(nullptr, &value, 0, VT_I4), E_INVALIDARG);
    value.vt = VT_BYREF | VT_I4;
    CHECK_HR(VariantCopyInd(&value, &value), E_INVALIDARG);
}

TEST_CASE("VariantCopyInd follows references, and VariantCopy does not", "[variant]") {
    Variant text{L"12"};
    Variant to_text = Variant::of_type(VT_BYREF | VT_BSTR);
    to_text.pbstrVal = &text.bstrVal;
    Variant outer = Variant::of_type(VT_BYREF | VT_VARIANT);
    outer.pvarVal = &to_text;

    Variant copy;
    REQUIRE_OK(VariantCopy(&copy, &outer));
    CHECK(copy.pvarVal == &to_text);
    REQUIRE_OK(VariantCopyInd(&copy, &copy));
    REQUIRE(copy.vt == VT_BSTR);
    CHECK(copy.bstrVal != text.bstrVal);
    CHECK(mqport::view_of(copy.bstrVal) == L"12");
    REQUIRE_OK(VariantChangeType(&copy, &outer, 0, VT_I2));
    CHECK(copy.iVal == 12);

    outer.pvarVal = &outer;
    CHECK_HR(VariantCopyInd(&copy, &outer), E_INVALIDARG);
}

TEST_CASE("A VARIANT can be replaced by something it owns", "[variant]") {
    SafeArray array{VT_VARIANT, 1};
    Variant& element = array.elements<Variant>()[0];
    element = Variant{L"inner"};
    Variant outer{std::move(array)};
    REQUIRE_OK(VariantCopy(&outer, &element));
    CHECK(mqport::view_of(outer.bstrVal) == L"inner");
}

TEST_CASE("A VARIANT whose array is locked is not cleared", "[variant]") {
    Variant value{SafeArray::from_bytes("ab", 2)};
    REQUIRE_OK(SafeArrayLock(value.parray));
    CHECK_HR(VariantClear(&value), DISP_E_ARRAYISLOCKED);
    CHECK(value.vt == (VT_ARRAY | VT_UI1));
    REQUIRE_OK(SafeArrayUnlock(value.parray));
}

TEST_CASE("ComPtr releases before put, and finds other interfaces", "[owned]") {
    const auto widget = mqport::make<Widget>();
    ComPtr<IDispatch> pointer = widget;
    CHECK(pointer.as<ISupportErrorInfo>());
    CHECK_FALSE(pointer.as<ITransaction>());
    CHECK(widget->references() == 2);
    CHECK(*pointer.put() == nullptr);
    CHECK(widget->references() == 1);
    CHECK_FALSE(pointer.as<IUnknown>());
}
