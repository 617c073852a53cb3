// A program that has functions with the library's names, as one ported from Windows often does. The library
// must go on calling its own.
#include <comdef.h>
#include <mqoai.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <typeinfo>

namespace {

[[noreturn]] void fail(const char* problem) noexcept {
    std::fprintf(stderr, "%s\n", problem);
    std::_Exit(1);
}

}  // namespace

BSTR SysAllocStringLen(const OLECHAR* /*text*/, UINT /*length*/) noexcept {
    fail("The library called the program's SysAllocStringLen.");
}
HRESULT SetErrorInfo(ULONG /*reserved*/, IErrorInfo* /*info*/) noexcept {
    fail("The library called the program's SetErrorInfo.");
}
void _com_raise_error(HRESULT /*code*/, IErrorInfo* /*info*/) {
    fail("The library called the program's _com_raise_error.");
}

int main() {
    CoInitialize(nullptr);
    mqport::ComPtr<IMSMQMessage4> message;
    if (FAILED(
            CoCreateInstance(CLSID_MSMQMessage, nullptr, CLSCTX_ALL, IID_IMSMQMessage4, message.put_void())))
        fail("No message was made.");
    try {
        _com_issue_errorex(message->put_Priority(99), message.get(), IID_IMSMQMessage4);
    } catch (const _com_error& error) {
        if (typeid(error) != typeid(_com_error)) fail("The library's _com_error is another type.");
        if (error.Error() != MQ_ERROR_ILLEGAL_PROPERTY_VALUE) fail("The error has the wrong code.");
        const _com_error copy = error;
        const mqport::ComPtr<IErrorInfo> info{copy.ErrorInfo()};
        info->Release();
        mqport::Bstr description;
        info->GetDescription(description.put());
        if (description.view().find(L"99") == std::wstring_view::npos)
            fail("The error lost its description.");
    }
}
