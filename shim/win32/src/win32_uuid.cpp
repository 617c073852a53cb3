#include <objbase.h>

#include "win32_support.hpp"

RPC_STATUS mqport_uuid_create(UUID* uuid) noexcept {
    return SUCCEEDED(CoCreateGuid(uuid)) ? RPC_S_OK : RPC_S_INVALID_ARG;
}

RPC_STATUS mqport_uuid_to_text(size_t width, const UUID* uuid, LPVOID text_pointer) noexcept {
    using namespace mqport::win32;
    if (!text_pointer) return RPC_S_INVALID_ARG;
    return win32_call(RPC_S_OUT_OF_MEMORY, [&] {
        WCHAR braced[39];
        StringFromGUID2(uuid ? *uuid : GUID{}, braced, 39);
        void* const text = Text{width}.allocate(Text{sizeof(WCHAR)}.read(CharLowerW(braced) + 1, 36));
        memcpy(text_pointer, &text, sizeof text);
        return RPC_S_OK;
    });
}

RPC_STATUS mqport_uuid_from_text(size_t width, LPCVOID text, UUID* uuid) noexcept {
    using namespace mqport::win32;
    if (!uuid) return RPC_S_INVALID_ARG;
    return win32_call(RPC_S_OUT_OF_MEMORY, [&] {
        GUID parsed{};
        if (text && FAILED(IIDFromString(widened('{' + Text{width}.read(text) + '}').c_str(), &parsed)))
            return RPC_S_INVALID_STRING_UUID;
        *uuid = parsed;
        return RPC_S_OK;
    });
}
