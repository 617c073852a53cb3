#include "fixtures.hpp"

TEST_CASE("A BSTR keeps its length and embedded nulls", "[bstr]") {
    const Bstr text{std::wstring_view{L"a\0b", 3}};
    CHECK(SysStringLen(text.get()) == 3);
    CHECK(SysStringByteLen(text.get()) == 3 * sizeof(wchar_t));
    CHECK(wmemcmp(text.get(), L"a\0b", 4) == 0);
    CHECK(Bstr{text}.view() == text.view());
    CHECK(Bstr{L""}.get() != nullptr);
}

TEST_CASE("A null BSTR is empty, and an impossible one is refused", "[bstr]") {
    CHECK(SysAllocString(nullptr) == nullptr);
    CHECK(SysStringLen(nullptr) == 0);
    CHECK(SysStringByteLen(nullptr) == 0);
    CHECK(SysAllocStringLen(nullptr, 0x80000000) == nullptr);
    CHECK(SysAllocStringByteLen(nullptr, 0xFFFFFFFF) == nullptr);
}

TEST_CASE("A BSTR of bytes is exact and terminated at any size", "[bstr]") {
    const UINT size = GENERATE(range(0U, 10U));
    const Bstr original = Bstr::from_bytes("123456789", size);
    const Variant copy{static_cast<const VARIANT&>(Variant{original})};
    CHECK(SysStringByteLen(copy.bstrVal) == size);
    CHECK(SysStringLen(copy.bstrVal) == size / sizeof(wchar_t));
    CHECK(reinterpret_cast<const char*>(copy.bstrVal) == std::string("123456789", size));
    CHECK(wcslen(copy.bstrVal) == (size + sizeof(wchar_t) - 1) / sizeof(wchar_t));
}

TEST_CASE("A BSTR can be reallocated from itself", "[bstr]") {
    BSTR text = SysAllocString(L"abcd");
    CHECK(SysReAllocString(&text, text + 1));
    CHECK(mqport::view_of(text) == L"bcd");
    CHECK(SysReAllocStringLen(&text, text, 5));
    CHECK(mqport::view_of(text) == std::wstring_view{L"bcd\0\0", 5});
    CHECK(SysReAllocStringLen(&text, L"xyz", 2));
    CHECK(mqport::view_of(text) == L"xy");
    CHECK_FALSE(SysReAllocString(nullptr, L"x"));
    SysFreeString(text);
}

TEST_CASE("Task memory keeps its content when it moves", "[memory]") {
    void* block = CoTaskMemRealloc(nullptr, 4);
    memcpy(block, "abc", 4);
    block = CoTaskMemRealloc(block, 4096);
    CHECK(std::string{static_cast<char*>(block)} == "abc");
    CHECK(CoTaskMemRealloc(block, SIZE_MAX) == nullptr);
    CHECK(CoTaskMemRealloc(block, 0) == nullptr);
}
