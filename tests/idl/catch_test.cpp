#include <mqoai.h>

#include <comkit/error_info.hpp>
#include <mqport/catch.hpp>

namespace printing {
namespace {

using Catch::Detail::stringify;
using mqport::testing::Hr;

HRESULT fail_with_text() {
    return mqport::report_error(MQ_ERROR_QUEUE_NOT_FOUND, "No queue \u00E9.", L"Test");
}

TEST_CASE("Hr prints a code by name", "[catch]") {
    const auto [code, printed] = GENERATE(table<HRESULT, std::string>({
        {S_OK, "S_OK (0x00000000)"},
        {MQ_ERROR, "MQ_ERROR (0xC00E0001)"},
        {MQ_ERROR_ILLEGAL_PROPERTY_VALUE, "MQ_ERROR_ILLEGAL_PROPERTY_VALUE (0xC00E0018)"},
        {MQ_INFORMATION_PROPERTY, "MQ_INFORMATION_PROPERTY (0x400E0001)"},
        {CO_E_NOTINITIALIZED, "CO_E_NOTINITIALIZED (0x800401F0)"},
        {static_cast<HRESULT>(0x8BADF00D), "0x8BADF00D"},
    }));
    SetErrorInfo(0, nullptr);
    CHECK(stringify(Hr{code}) == printed);
}

TEST_CASE("Hr keeps a failure's text and leaves it on the thread", "[catch]") {
    const Hr failure{fail_with_text()};
    CHECK(stringify(Hr{S_FALSE}) == "S_FALSE (0x00000001)");
    IErrorInfo* info = nullptr;
    REQUIRE_OK(GetErrorInfo(0, &info));
    info->Release();
    CHECK(stringify(failure) == "MQ_ERROR_QUEUE_NOT_FOUND (0xC00E0003): No queue \u00E9.");
}

TEST_CASE("Only the call's side of a comparison shows the text", "[catch]") {
    const Hr actual{fail_with_text()};
    const Hr expected{E_INVALIDARG};
    CHECK(actual != expected);
    CHECK(stringify(actual) == "MQ_ERROR_QUEUE_NOT_FOUND (0xC00E0003): No queue \u00E9.");
    CHECK(stringify(expected) == "E_INVALIDARG (0x80070057)");
    CHECK(actual == MQ_ERROR_QUEUE_NOT_FOUND);
    CHECK(MQ_ERROR_QUEUE_NOT_FOUND == actual);
    CHECK(actual != S_OK);
}

TEST_CASE("The macros evaluate their call once", "[catch]") {
    int calls = 0;
    const auto call = [&](HRESULT code) {
        ++calls;
        return code;
    };
    CHECK_OK(call(S_OK));
    REQUIRE_OK(call(S_OK));
    CHECK_HR(call(E_FAIL), E_FAIL);
    REQUIRE_HR(call(S_FALSE), S_FALSE);
    CHECK(calls == 4);
}

TEST_CASE("CHECK_OK fails for any other success", "[catch][!shouldfail]") { CHECK_OK(S_FALSE); }

TEST_CASE("CHECK_HR fails for another code", "[catch][!shouldfail]") { CHECK_HR(fail_with_text(), E_FAIL); }

TEST_CASE("_bstr_t and an escaping _com_error are readable", "[catch]") {
    CHECK(stringify(_bstr_t{L"caf\u00E9"}) == "\"caf\u00E9\"");
    CHECK(stringify(_bstr_t{}) == "\"\"");
    const HRESULT code = fail_with_text();
    IErrorInfo* info = nullptr;
    REQUIRE_OK(GetErrorInfo(0, &info));
    CHECK_THROWS_WITH(throw _com_error(code, info),
                      "MQ_ERROR_QUEUE_NOT_FOUND (0xC00E0003): No queue \u00E9.");
    CHECK_THROWS_WITH(throw _com_error(E_POINTER), "E_POINTER (0x80004003)");
}

}  // namespace
}  // namespace printing
