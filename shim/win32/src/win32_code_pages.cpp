// MultiByteToWideChar and WideCharToMultiByte. Every code page that they take is UTF-8.
#include <mqport/win32.h>

#include "kernel.hpp"
#include "text.hpp"

namespace mqport::crt {
namespace {

bool is_same_text(std::string_view round_trip, std::string_view source) { return round_trip == source; }
bool is_same_text(std::wstring_view round_trip, std::wstring_view source) {
    return round_trip == detail::with_pairs_joined(source);
}

template <class To, class From>
int convert_code_page(UINT code_page, bool strict, const From* from, int length, To* to, int size) noexcept {
    return shim::win32_call(0, [&] {
        const bool utf8 = code_page == CP_ACP || code_page == CP_OEMCP || code_page == CP_THREAD_ACP ||
                          code_page == CP_UTF8;
        if (!utf8 || !from || length == 0 || length < -1 || size < 0 || (size > 0 && !to)) {
            throw shim::Win32Error{ERROR_INVALID_PARAMETER};
        }
        const std::basic_string_view<From> source{
            from, length < 0 ? std::char_traits<From>::length(from) + 1 : length};
        const auto text = recoded<To>(source);
        if (strict && !is_same_text(recoded<From, To>(text), source))
            throw shim::Win32Error{ERROR_NO_UNICODE_TRANSLATION};
        if (size > 0 && text.copy(to, size) < text.size()) throw shim::Win32Error{ERROR_INSUFFICIENT_BUFFER};
        return static_cast<int>(text.size());
    });
}

}  // namespace
}  // namespace mqport::crt

int MultiByteToWideChar(UINT code_page, DWORD flags, LPCSTR from, int length, LPWSTR to, int size) noexcept {
    return mqport::crt::convert_code_page(code_page, (flags & MB_ERR_INVALID_CHARS) != 0, from, length, to,
                                          size);
}

int WideCharToMultiByte(UINT code_page, DWORD flags, LPCWSTR from, int length, LPSTR to, int size,
                        LPCSTR /*default_character*/, LPBOOL used_default) noexcept {
    if (used_default) *used_default = FALSE;
    return mqport::crt::convert_code_page(code_page, (flags & WC_ERR_INVALID_CHARS) != 0, from, length, to,
                                          size);
}
