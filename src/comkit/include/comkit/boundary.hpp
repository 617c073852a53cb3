// Where exceptions stop. Inside the library a failure is thrown; a caller of COM or C gets an HRESULT.
#pragma once

#include <winerror.h>

#include <comkit/uncancellable.hpp>
#include <concepts>
#include <type_traits>

namespace mqport {

/// Runs a body that returns nothing, or an HRESULT. If it throws, `translate` is called in the catch block.
template <HRESULT (*translate)() noexcept, std::invocable Body>
HRESULT stop_exceptions(Body&& body) noexcept {
    const detail::Uncancellable uncancellable;
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
            body();
            return S_OK;
        } else {
            return body();
        }
    } catch (...) {
        return translate();
    }
}

}  // namespace mqport
