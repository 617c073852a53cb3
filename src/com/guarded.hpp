#pragma once

#include <mutex>

#include "results.hpp"

namespace mqport::com {

/// The mutex of an object whose members change it. A body that runs under it must neither wait for a
/// message nor call an object that the user passed in.
class Guarded {
protected:
    template <class Out, std::invocable Body>
    HRESULT get(Out* out, Body&& body) noexcept {
        return retval(out, [&] {
            const std::lock_guard lock{mutex_};
            return body();
        });
    }

    template <std::invocable Body>
    HRESULT change(Body&& body) noexcept {
        return boundary([&] {
            const std::lock_guard lock{mutex_};
            return body();
        });
    }

    std::mutex mutex_;
};

}  // namespace mqport::com
