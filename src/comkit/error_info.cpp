#include <boost/nowide/convert.hpp>
#include <comkit/error_info.hpp>
#include <mqport/owned.hpp>

namespace mqport {
namespace {

/// Null when memory runs out.
ComPtr<IErrorInfo> make_error_info(std::string_view utf8_description, const wchar_t* source) noexcept {
    try {
        std::wstring description = boost::nowide::widen(utf8_description.data(), utf8_description.size());
        ComPtr<ICreateErrorInfo> info;
        if (FAILED(CreateErrorInfo(info.put())) || FAILED(info->SetDescription(description.data())) ||
            FAILED(info->SetSource(const_cast<LPOLESTR>(source))))
            return nullptr;
        return info.as<IErrorInfo>();
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

}  // namespace

HRESULT report_error(HRESULT code, std::string_view utf8_description, const wchar_t* source) noexcept {
    SetErrorInfo(0, make_error_info(utf8_description, source).get());
    return code;
}

}  // namespace mqport
