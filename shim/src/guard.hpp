#pragma once

#include <winerror.h>

#include <mqport/uncancellable.hpp>
#include <new>
#include <type_traits>

namespace mqport::shim {

// Thrown inside guarded(), which returns the code.
struct Refusal {
    HRESULT code;
};

inline void check(HRESULT result) {
    if (FAILED(result)) throw Refusal{result};
}

template <class Body>
HRESULT guarded(Body body) noexcept {
    const detail::Uncancellable uncancellable;
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return S_OK;
        } else {
            return body();
        }
    } catch (const Refusal& refusal) {
        return refusal.code;
    } catch (const std::bad_alloc&) {
        return E_OUTOFMEMORY;
    } catch (...) {
        return E_UNEXPECTED;
    }
}

}  // namespace mqport::shim
