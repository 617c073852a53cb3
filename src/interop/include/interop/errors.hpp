// The boundary between exceptions and HRESULTs.
#pragma once

#include <windows.h>

#include <comkit/boundary.hpp>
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
    return stop_exceptions<hresult_from_current_exception>(body);
}

}  // namespace mqport::interop
