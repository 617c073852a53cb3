// strsafe.h.
#include <strsafe.h>

#include "text.hpp"

namespace mqport::crt {
namespace {

/// The buffer that a call writes to, and what the caller wants to know of it.
template <class Char>
struct SafeBuffer {
    /// `source` gives the text, or nothing if it has failed with `failure`.
    template <class Source>
    HRESULT write(bool append, HRESULT failure, Source source) const noexcept {
        const std::size_t room = size / unit;
        if (!to || room == 0 || room > STRSAFE_MAX_CCH) return STRSAFE_E_INVALID_PARAMETER;
        const std::size_t kept = append ? up_to(to, room).size() : 0;
        if (kept == room) return STRSAFE_E_INVALID_PARAMETER;
        HRESULT result = E_OUTOFMEMORY;
        std::size_t length = kept;
        crt_call("StringCchPrintf", [&] {
            const std::optional<std::basic_string<Char>> text = source(room);
            if (text) length += text->copy(to + kept, room - kept - 1);
            result = !text ? failure : length - kept < text->size() ? STRSAFE_E_INSUFFICIENT_BUFFER : S_OK;
            return 0;
        });
        if (FAILED(result)) length = length_after_failure(room, kept, length);
        to[length] = 0;
        if (SUCCEEDED(result) && (flags & STRSAFE_FILL_BEHIND_NULL)) fill(length + 1, room);
        if (end) *end = to + length;
        if (left) *left = size - length * unit;
        return result;
    }

    [[nodiscard]] std::size_t length_after_failure(std::size_t room, std::size_t kept,
                                                   std::size_t length) const {
        if (flags & STRSAFE_FILL_ON_FAILURE) {
            fill(0, room);
            length = to[0] ? room - 1 : 0;
        } else if (flags & STRSAFE_NO_TRUNCATION) {
            length = kept;
        }
        return flags & STRSAFE_NULL_ON_FAILURE ? 0 : length;
    }

    void fill(std::size_t from, std::size_t until) const {
        memset(to + from, static_cast<int>(flags & 0xFF), (until - from) * sizeof(Char));
    }

    HRESULT copy(mqport_safe_action action, const void* from, std::size_t count) const noexcept {
        const bool reads = action == MQPORT_SAFE_READ;
        return write(action == MQPORT_SAFE_APPEND,
                     reads ? STRSAFE_E_END_OF_FILE : STRSAFE_E_INVALID_PARAMETER,
                     [&](std::size_t room) -> std::optional<std::basic_string<Char>> {
                         if (reads) {
                             const auto line = read_input_line();
                             return line ? std::optional{recoded<Char, char>(*line)} : std::nullopt;
                         }
                         if (!from) return null_text();
                         return std::basic_string<Char>{
                             up_to(static_cast<const Char*>(from), std::min(count / unit, room))};
                     });
    }

    HRESULT print(const void* format, va_list list) const noexcept {
        return write(false, STRSAFE_E_INVALID_PARAMETER, [&](std::size_t /*room*/) {
            return format ? std::optional{formatted(static_cast<const Char*>(format), list)} : null_text();
        });
    }

    [[nodiscard]] std::optional<std::basic_string<Char>> null_text() const {
        return flags & STRSAFE_IGNORE_NULLS ? std::optional{std::basic_string<Char>{}} : std::nullopt;
    }

    std::size_t unit;
    Char* to;
    std::size_t size;
    Char** end;
    std::size_t* left;
    DWORD flags;
};

template <class Char>
SafeBuffer<Char> safe_buffer(std::size_t unit, void* to, std::size_t size, void* end, std::size_t* left,
                             DWORD flags) {
    return {unit, static_cast<Char*>(to), size, static_cast<Char**>(end), left, flags};
}

}  // namespace
}  // namespace mqport::crt

HRESULT mqport_safe_write(int wide, size_t unit, void* to, size_t size, void* end, size_t* left, DWORD flags,
                          mqport_safe_action action, const void* from, size_t count) noexcept {
    using mqport::crt::safe_buffer;
    return wide ? safe_buffer<wchar_t>(unit, to, size, end, left, flags).copy(action, from, count)
                : safe_buffer<char>(unit, to, size, end, left, flags).copy(action, from, count);
}

HRESULT mqport_safe_print(int wide, size_t unit, void* to, size_t size, void* end, size_t* left, DWORD flags,
                          const void* format, va_list list) noexcept {
    using mqport::crt::safe_buffer;
    return wide ? safe_buffer<wchar_t>(unit, to, size, end, left, flags).print(format, list)
                : safe_buffer<char>(unit, to, size, end, left, flags).print(format, list);
}
