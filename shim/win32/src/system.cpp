// Sleep, the code page functions, and the start of a wmain program.
#include <mqport/crt_wmain.h>
#include <mqport/win32.h>
#include <unistd.h>

#include <thread>
#include <vector>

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

struct WideList {
    explicit WideList(char** narrow) {
        for (; *narrow; ++narrow) strings.push_back(recoded<wchar_t, char>(*narrow));
        for (auto& string : strings) pointers.push_back(string.data());
        pointers.push_back(nullptr);
    }

    std::vector<std::wstring> strings;
    std::vector<wchar_t*> pointers;
};

}  // namespace
}  // namespace mqport::crt

void Sleep(DWORD milliseconds) noexcept {
    const mqport::detail::Uncancellable uncancellable;
    if (milliseconds == 0) return std::this_thread::yield();
    do {
        std::this_thread::sleep_for(std::chrono::milliseconds{milliseconds});
    } while (milliseconds == INFINITE);
}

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

__attribute__((no_sanitize("undefined"))) int mqport_run_wmain(void (*entry)(), int argc, char** argv) {
    // Never destroyed, since a program may use its arguments until it exits.
    static auto* const arguments = new mqport::crt::WideList{argv};
    static auto* const environment = new mqport::crt::WideList{environ};
    return reinterpret_cast<int (*)(int, wchar_t**, wchar_t**)>(entry)(argc, arguments->pointers.data(),
                                                                       environment->pointers.data());
}
