#include "fixtures.hpp"

TEST_CASE("An array knows its element type and size", "[safearray]") {
    const auto [type, size] = GENERATE(table<VARTYPE, std::size_t>({{VT_UI1, 1},
                                                                    {VT_BOOL, 2},
                                                                    {VT_I4, 4},
                                                                    {VT_DATE, 8},
                                                                    {VT_DECIMAL, 16},
                                                                    {VT_BSTR, sizeof(BSTR)},
                                                                    {VT_DISPATCH, sizeof(void*)},
                                                                    {VT_VARIANT, sizeof(VARIANT)}}));
    const SafeArray original{type, 3};
    SafeArray copy;
    REQUIRE_OK(SafeArrayCopy(original.get(), copy.put()));
    VARTYPE found = VT_EMPTY;
    REQUIRE_OK(SafeArrayGetVartype(copy.get(), &found));
    CHECK(found == type);
    CHECK(SafeArrayGetElemsize(copy.get()) == size);
    CHECK(copy.size() == 3);
}

TEST_CASE("Impossible arrays are not created", "[safearray]") {
    const SAFEARRAYBOUND huge[] = {{0x40000000, 0}, {0x40000000, 0}, {0x40000000, 0}};
    CHECK(SafeArrayCreate(VT_I4, 3, huge) == nullptr);
    CHECK(SafeArrayCreate(VT_I4, 0, huge) == nullptr);
    CHECK(SafeArrayCreate(VT_I4, 1, nullptr) == nullptr);
    CHECK(SafeArrayCreateVector(VT_EMPTY, 0, 1) == nullptr);
    CHECK(SafeArrayCreateVector(VT_ARRAY | VT_I4, 0, 1) == nullptr);
    CHECK(SafeArrayCreateVector(VT_I4, INT32_MAX, 2) == nullptr);
}

TEST_CASE("The first index varies fastest, and Redim changes the last dimension", "[safearray]") {
    const SAFEARRAYBOUND bounds[] = {{2, 1}, {3, -1}};
    SafeArray array;
    array.attach(SafeArrayCreate(VT_I4, 2, bounds));
    CHECK(SafeArrayGetDim(array.get()) == 2);
    LONG bound = 0;
    REQUIRE_OK(SafeArrayGetUBound(array.get(), 1, &bound));
    CHECK(bound == 2);
    REQUIRE_OK(SafeArrayGetLBound(array.get(), 2, &bound));
    CHECK(bound == -1);
    CHECK_HR(SafeArrayGetLBound(array.get(), 0, &bound), DISP_E_BADINDEX);
    CHECK_HR(SafeArrayGetUBound(array.get(), 3, &bound), DISP_E_BADINDEX);

    const LONG at[] = {2, 0};
    const LONG beyond[] = {1, 2};
    const LONG before[] = {0, 0};
    LONG value = 7;
    REQUIRE_OK(SafeArrayPutElement(array.get(), at, &value));
    CHECK(array.elements<LONG>()[3] == 7);
    CHECK_HR(SafeArrayGetElement(array.get(), beyond, &value), DISP_E_BADINDEX);
    CHECK_HR(SafeArrayPutElement(array.get(), before, &value), DISP_E_BADINDEX);

    const SAFEARRAYBOUND longer{4, -1};
    REQUIRE_OK(SafeArrayRedim(array.get(), &longer));
    REQUIRE_OK(SafeArrayGetElement(array.get(), beyond, &value));
    CHECK(value == 0);
    REQUIRE_OK(SafeArrayGetElement(array.get(), at, &value));
    CHECK(value == 7);
}

TEST_CASE("Bounds and indices may be long", "[safearray]") {
    const SafeArray empty{VT_UI1, 0};
    long bound = 99;
    REQUIRE_OK(SafeArrayGetUBound(empty.get(), 1, &bound));
    CHECK(bound == -1);
    CHECK_HR(SafeArrayGetLBound(empty.get(), 1, nullptr), E_INVALIDARG);

    const SafeArray bytes = SafeArray::from_bytes("abc", 3);
    long index = 2;
    char byte = 0;
    REQUIRE_OK(SafeArrayGetElement(bytes.get(), &index, &byte));
    CHECK(byte == 'c');
    index = LONG_MIN;
    CHECK_HR(SafeArrayPutElement(bytes.get(), &index, &byte), DISP_E_BADINDEX);
}

TEST_CASE("An array owns its objects", "[safearray]") {
    const auto widget = mqport::make<Widget>();
    const Variant boxed{widget->identity()};
    const VARTYPE type = GENERATE(VT_DISPATCH, VT_VARIANT);
    const void* value = type == VT_VARIANT ? static_cast<const void*>(&boxed) : widget->identity();
    SafeArray array{type, 2};
    for (const LONG index : {0, 1, 1}) REQUIRE_OK(SafeArrayPutElement(array.get(), &index, value));
    CHECK(widget->references() == 4);
    SafeArray copy = array;
    CHECK(widget->references() == 6);
    const SAFEARRAYBOUND shorter{1, 0};
    REQUIRE_OK(SafeArrayRedim(copy.get(), &shorter));
    CHECK(widget->references() == 5);
    array.reset();
    copy.reset();
    CHECK(widget->references() == 2);
}

TEST_CASE("Strings are copied into and out of an array", "[safearray]") {
    const SafeArray array{VT_BSTR, 1};
    const LONG index = 0;
    REQUIRE_OK(SafeArrayPutElement(array.get(), &index, Bstr{L"text"}.get()));
    Bstr found;
    REQUIRE_OK(SafeArrayGetElement(array.get(), &index, found.put()));
    REQUIRE_OK(SafeArrayPutElement(array.get(), &index, nullptr));
    CHECK(found.view() == L"text");
    CHECK(array.elements<BSTR>()[0] == nullptr);
}

TEST_CASE("A locked array is neither destroyed nor resized", "[safearray]") {
    const SafeArray array{VT_I4, 2};
    const SAFEARRAYBOUND bound{5, 0};
    void* data = nullptr;
    REQUIRE_OK(SafeArrayAccessData(array.get(), &data));
    CHECK(data == array.get()->pvData);
    CHECK_HR(SafeArrayDestroy(array.get()), DISP_E_ARRAYISLOCKED);
    CHECK_HR(SafeArrayRedim(array.get(), &bound), DISP_E_ARRAYISLOCKED);
    CHECK_HR(SafeArrayUnaccessData(array.get()), S_OK);
    CHECK_HR(SafeArrayUnlock(array.get()), E_UNEXPECTED);
}

TEST_CASE("An array in the caller's memory is copied but not freed", "[safearray]") {
    BYTE bytes[] = {1, 2};
    SAFEARRAY borrowed{1, FADF_AUTO, 1, 0, bytes, {{2, 0}}};
    SafeArray copy;
    REQUIRE_OK(SafeArrayCopy(&borrowed, copy.put()));
    CHECK_HR(SafeArrayDestroy(&borrowed), S_OK);
    CHECK(copy.elements<BYTE>()[1] == 2);
}

TEST_CASE("A null array is refused", "[safearray]") {
    LONG number = 0;
    void* data = nullptr;
    VARTYPE type = VT_EMPTY;
    for (const HRESULT result :
         {SafeArrayLock(nullptr), SafeArrayUnlock(nullptr), SafeArrayAccessData(nullptr, &data),
          SafeArrayGetLBound(nullptr, 1, &number), SafeArrayGetElement(nullptr, &number, &number),
          SafeArrayPutElement(nullptr, &number, &number), SafeArrayPtrOfIndex(nullptr, &number, &data),
          SafeArrayGetVartype(nullptr, &type), SafeArrayRedim(nullptr, nullptr),
          SafeArrayCopy(nullptr, nullptr)}) {
        CHECK_HR(result, E_INVALIDARG);
    }
    CHECK_HR(SafeArrayDestroy(nullptr), S_OK);
    CHECK(SafeArrayGetDim(nullptr) == 0);
}
