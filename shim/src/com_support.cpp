// The parts of comdef.h that are not inline.
#include <comdef.h>

#include <boost/nowide/convert.hpp>
#include <comkit/wide_text.hpp>

#include "guard.hpp"

_com_error::~_com_error() {
    if (info_) info_->Release();
}

const char* _com_error::known_message() const noexcept {
    switch (code_) {
        case S_OK: return "No error";
        case E_NOTIMPL: return "The member is not implemented";
        case E_NOINTERFACE: return "The object lacks that interface";
        case E_POINTER: return "A required pointer is null";
        case E_ABORT: return "The operation was abandoned";
        case E_FAIL: return "The operation failed";
        case E_UNEXPECTED: return "The operation failed unexpectedly";
        case E_ACCESSDENIED: return "Permission was refused";
        case E_HANDLE: return "The handle is not valid";
        case E_OUTOFMEMORY: return "Memory ran out";
        case E_INVALIDARG: return "An argument is not valid";
        case DISP_E_MEMBERNOTFOUND: return "The object has no such member";
        case DISP_E_PARAMNOTFOUND: return "An argument was not found";
        case DISP_E_TYPEMISMATCH: return "The value cannot be converted to that type";
        case DISP_E_UNKNOWNNAME: return "The object does not know that name";
        case DISP_E_BADVARTYPE: return "The VARIANT type is not valid";
        case DISP_E_EXCEPTION: return "The member reported an error";
        case DISP_E_OVERFLOW: return "The value does not fit that type";
        case DISP_E_BADINDEX: return "The index is out of range";
        case DISP_E_UNKNOWNLCID: return "The locale is not supported";
        case DISP_E_ARRAYISLOCKED: return "The array is locked or has a fixed size";
        case DISP_E_BADPARAMCOUNT: return "The number of arguments is wrong";
        case DISP_E_PARAMNOTOPTIONAL: return "A required argument was omitted";
        case OLE_E_BLANK: return "The object has not been initialised";
        case CLASS_E_NOAGGREGATION: return "The class cannot be aggregated";
        case REGDB_E_CLASSNOTREG: return "No class has that CLSID";
        case CO_E_CLASSSTRING: return "No class has that name";
        case RPC_E_CHANGED_MODE: return "The thread already has another threading model";
        default: return nullptr;
    }
}

void _com_raise_error(HRESULT code, IErrorInfo* info) { throw _com_error{code, info}; }

void _com_issue_error(HRESULT code) { _com_raise_error(code); }

void _com_issue_errorex(HRESULT code, IUnknown* object, REFIID iid) {
    // The thread's error information may be stale unless the object says that it sets it.
    const auto support = mqport::ComPtr<IUnknown>{object}.as<ISupportErrorInfo>();
    IErrorInfo* info = nullptr;
    if (support && support->InterfaceSupportsErrorInfo(iid) == S_OK) GetErrorInfo(0, &info);
    _com_raise_error(code, info);
}

BSTR _com_util::ConvertStringToBSTR(const char* utf8) {
    BSTR string = nullptr;
    if (utf8)
        CheckError(
            mqport::shim::guarded([&] { string = mqport::Bstr{boost::nowide::widen(utf8)}.detach(); }));
    return string;
}

char* _com_util::ConvertBSTRToString(BSTR string) {
    if (!string) return nullptr;
    char* utf8 = nullptr;
    CheckError(mqport::shim::guarded([&] {
        const std::string narrow = boost::nowide::narrow(mqport::detail::with_pairs_joined(string));
        utf8 = new char[narrow.size() + 1];
        memcpy(utf8, narrow.c_str(), narrow.size() + 1);
    }));
    return utf8;
}
