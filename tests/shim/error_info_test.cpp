#include <comkit/error_info.hpp>
#include <thread>

#include "fixtures.hpp"

TEST_CASE("GetErrorInfo takes the latest error, once", "[error_info]") {
    mqport::report_error(E_FAIL, "earlier", nullptr);
    CHECK_HR(mqport::report_error(E_ABORT, "caf\xC3\xA9 \xFF", L"Test.Widget"), E_ABORT);
    IErrorInfoPtr info;
    REQUIRE_OK(GetErrorInfo(0, &info));
    Bstr text;
    REQUIRE_OK(info->GetDescription(text.put()));
    CHECK(text.view() == L"caf\u00E9 \uFFFD");
    REQUIRE_OK(info->GetSource(text.put()));
    CHECK(text.view() == L"Test.Widget");
    CHECK_HR(info->GetSource(nullptr), E_INVALIDARG);
    CHECK_HR(GetErrorInfo(0, &info), S_FALSE);
    CHECK(info == nullptr);
    CHECK_HR(GetErrorInfo(1, &info), E_INVALIDARG);
    CHECK_HR(SetErrorInfo(1, nullptr), E_INVALIDARG);
}

TEST_CASE("A thread's error is its own, works while it ends, and is then released", "[error_info][threads]") {
    struct SetsOnExit {
        IErrorInfo* info;
        HRESULT* result;
        ~SetsOnExit() { *result = SetErrorInfo(0, info); }
    };
    ICreateErrorInfoPtr writer;
    REQUIRE_OK(CreateErrorInfo(&writer));
    IErrorInfoPtr info = writer;
    writer = nullptr;
    REQUIRE_OK(SetErrorInfo(0, nullptr));

    HRESULT late = E_FAIL;
    std::thread{[&] {
        thread_local const SetsOnExit setter{info, &late};
        mqport::report_error(E_FAIL, "replaced on exit", nullptr);
    }}.join();
    CHECK_HR(late, S_OK);
    CHECK(info.Detach()->Release() == 0);
    CHECK_HR(GetErrorInfo(0, &info), S_FALSE);
}

TEST_CASE("_com_error carries the error of an object that supports it", "[error_info]") {
    ICreateErrorInfoPtr writer;
    REQUIRE_OK(CreateErrorInfo(&writer));
    REQUIRE_OK(writer->SetDescription(_bstr_t{"what"}));
    REQUIRE_OK(writer->SetSource(_bstr_t{"who"}));
    REQUIRE_OK(writer->SetHelpFile(_bstr_t{"where"}));
    REQUIRE_OK(writer->SetHelpContext(7));
    REQUIRE_OK(writer->SetGUID(IID_IDispatch));
    REQUIRE_OK(SetErrorInfo(0, IErrorInfoPtr{writer}));

    const auto error_from = [](REFIID iid) {
        try {
            _com_issue_errorex(E_FAIL, mqport::make<Widget>()->identity(), iid);
        } catch (const _com_error& error) {
            return error;
        }
    };
    _com_error error = error_from(IID_ITransaction);
    CHECK(error.ErrorInfo() == nullptr);
    CHECK(!error.Description());
    error = error_from(IID_IDispatch);
    CHECK_HR(error.Error(), E_FAIL);
    CHECK(error.Description() == "what");
    CHECK(error.Source() == "who");
    CHECK(error.HelpFile() == "where");
    CHECK(error.HelpContext() == 7);
    CHECK(error.GUID() == IID_IDispatch);
    CHECK(IErrorInfoPtr{error.ErrorInfo(), false} == writer);
}

TEST_CASE("_com_error describes its code", "[error_info]") {
    CHECK(std::string{_com_error{E_POINTER}.ErrorMessage()} == "A required pointer is null");
    CHECK(std::wstring{_com_error{static_cast<HRESULT>(0xC00E0003)}.ErrorMessage<wchar_t>()} ==
          L"Unknown error 0xC00E0003");
    const _com_error automation{_com_error::WCodeToHRESULT(5)};
    CHECK(automation.WCode() == 5);
    CHECK(std::string{automation.ErrorMessage()} == "IDispatch error #5");
    CHECK(_com_error{E_FAIL}.WCode() == 0);
}
