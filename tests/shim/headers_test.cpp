#include <windows.h>

// After ours, to show that they are unharmed.
#include <boost/variant2/variant.hpp>
#include <limits>
#include <regex>

#include "fixtures.hpp"

#if defined(min) || defined(max) || defined(interface) || defined(IN) || defined(OUT) || defined(ERROR)
#error "the shim defines a macro that breaks ordinary programs"
#endif

static_assert(sizeof(LONG) == 4 && sizeof(DWORD) == 4 && sizeof(HRESULT) == 4 && sizeof(GUID) == 16);
static_assert(sizeof(VARIANT) == 8 + 2 * sizeof(void*) && offsetof(VARIANT, lVal) == 8);
static_assert(sizeof(DECIMAL) == 16 && sizeof(CY) == 8);
static_assert(sizeof(Variant) == sizeof(VARIANT) && sizeof(_variant_t) == sizeof(VARIANT));
static_assert(!std::has_virtual_destructor_v<IDispatch> && std::is_abstract_v<ITransaction>);
static_assert(HRESULT_FROM_WIN32(87) == E_INVALIDARG &&
              HRESULT_FACILITY(DISP_E_OVERFLOW) == FACILITY_DISPATCH);

TEMPLATE_TEST_CASE("INFINITE suits any integer that Windows gives 32 bits", "[headers]", long, LONG, DWORD,
                   unsigned long) {
    const TestType stored = INFINITE;
    const auto read_from_a_property = static_cast<TestType>(DWORD{0xFFFFFFFF});
    const TestType finite = 5;
    CHECK(stored == INFINITE);
    CHECK(INFINITE == read_from_a_property);
    CHECK(finite != INFINITE);
    CHECK(finite < INFINITE);
    CHECK(static_cast<LONG>(stored) == -1);
    switch (stored) {
        case INFINITE: break;
        default: FAIL("INFINITE is not its own case label");
    }
}

TEST_CASE("INFINITE converts and prints as on Windows", "[headers]") {
    CHECK(static_cast<long>(INFINITE) == -1);
    CHECK(static_cast<long long>(INFINITE) == 0xFFFFFFFF);
    CHECK(-2L != INFINITE);
    CHECK(-1LL != INFINITE);
    CHECK(Catch::Detail::stringify(INFINITE) == "4294967295");
    CHECK(_variant_t((long)INFINITE).lVal == -1);
    CHECK(static_cast<long>(_variant_t(INFINITE)) == -1);
}

TEST_CASE("__uuidof takes types, pointers, expressions and class tags", "[headers]") {
    IDispatch* const pointer = nullptr;
    const IErrorInfoPtr smart;
    CHECK(__uuidof(IDispatch) == IID_IDispatch);
    CHECK(__uuidof(const IDispatch*) == IID_IDispatch);
    CHECK(__uuidof(pointer) == IID_IDispatch);
    CHECK(__uuidof(*pointer) == IID_IDispatch);
    CHECK(__uuidof(smart) == IID_IErrorInfo);
    CHECK(__uuidof(WidgetClass).Data1 == 0x01234567);
    CHECK(__uuidof(IUnknown) != IID_IDispatch);
}
