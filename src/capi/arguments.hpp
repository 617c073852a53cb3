// Checking and converting the arguments that several functions share.
#pragma once

#include <fmt/core.h>
#include <mq.h>

#include "caller_text.hpp"
#include "engine/handle.hpp"
#include "interop/errors.hpp"

namespace mqport::capi {

using interop::boundary;

template <class... Values>
[[noreturn]] void fail(HRESULT code, fmt::format_string<Values...> sentence, Values&&... values) {
    throw interop::Failure{code, fmt::format(sentence, std::forward<Values>(values)...)};
}

/// `what` names the argument in the error.
template <class T>
T& required(T* pointer, const char* what) {
    if (pointer == nullptr) fail(MQ_ERROR_INVALID_PARAMETER, "The pointer to {} is null. Pass one.", what);
    return *pointer;
}

engine::Text required_text(LPCWSTR text, const char* what);
/// A null pointer gives empty text.
engine::Text optional_text(LPCWSTR text);

std::shared_ptr<engine::Engine> this_computer();
[[noreturn]] void fail_unknown_handle(HANDLE handle, const char* kind, const char* source);
std::shared_ptr<engine::Handle> open_queue_of(QUEUEHANDLE handle);

/// A caller's buffer for a format name. Its length is the capacity going in, and what is needed coming out.
class NameBuffer {
public:
    NameBuffer(LPWSTR buffer, LPDWORD length);

    /// Throws MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL, after setting the length.
    void require_room(DWORD needed) const;
    /// Returns whether the name fits.
    [[nodiscard]] bool try_write(engine::TextView name) const noexcept;
    void write(engine::TextView name) const;

private:
    DWORD& length_;
    TextBuffer buffer_;
};

/// Since 1970 UTC.
std::int64_t seconds_of(engine::TimePoint time) noexcept;

}  // namespace mqport::capi
