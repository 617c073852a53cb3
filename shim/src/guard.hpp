#pragma once

#include <winerror.h>

#include <comkit/boundary.hpp>
#include <new>

namespace mqport::shim {

// Thrown inside guarded(), which returns the code.
struct Refusal {
    HRESULT code;
};

inline void check(HRESULT result) {
    if (FAILED(result)) throw Refusal{result};
}

inline HRESULT code_of_current_exception() noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return refusal.code;
    } catch (const std::bad_alloc&) {
        return E_OUTOFMEMORY;
    } catch (...) {
        return E_UNEXPECTED;
    }
}

/// Like the Windows functions that it serves, it sets no error info.
template <class Body>
HRESULT guarded(Body body) noexcept {
    return stop_exceptions<code_of_current_exception>(body);
}

}  // namespace mqport::shim
