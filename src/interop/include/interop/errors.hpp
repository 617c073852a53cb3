// The boundary between exceptions and HRESULTs.
#pragma once

#include <windows.h>

#include <concepts>
#include <mqport/uncancellable.hpp>
#include <stdexcept>
#include <string>

namespace mqport::interop {

/// A failure that the engine has no Errc for. The sentence is UTF-8.
class Failure : public std::runtime_error {
public:
    Failure(HRESULT code, const std::string& sentence) : std::runtime_error{sentence}, code_{code} {}
    [[nodiscard]] HRESULT code() const noexcept { return code_; }

private:
    HRESULT code_;
};

/// Call it in a catch block. It also sets the thread's error info.
HRESULT hresult_from_current_exception() noexcept;

/// Runs a body that returns nothing, or a success code.
template <std::invocable Body>
HRESULT boundary(Body&& body) noexcept {
    const detail::Uncancellable uncancellable;
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
            body();
            return S_OK;
        } else {
            return body();
        }
    } catch (...) {
        return hresult_from_current_exception();
    }
}

}  // namespace mqport::interop
