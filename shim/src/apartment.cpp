// Every object is free-threaded, so initialisation is only counted, to give callers the results they test
// for.
#include <ole2.h>

namespace {

struct Apartment {
    ULONG initializations = 0;
    ULONG ole_initializations = 0;
    bool single_threaded = false;
};

thread_local constinit Apartment apartment;

}  // namespace

HRESULT CoInitializeEx(LPVOID reserved, DWORD model) noexcept {
    constexpr DWORD known = COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE | COINIT_SPEED_OVER_MEMORY;
    if (reserved || (model & ~known)) return E_INVALIDARG;
    const bool single_threaded = (model & COINIT_APARTMENTTHREADED) != 0;
    if (apartment.initializations != 0 && apartment.single_threaded != single_threaded)
        return RPC_E_CHANGED_MODE;
    apartment.single_threaded = single_threaded;
    return apartment.initializations++ == 0 ? S_OK : S_FALSE;
}

HRESULT CoInitialize(LPVOID reserved) noexcept { return CoInitializeEx(reserved, COINIT_APARTMENTTHREADED); }

void CoUninitialize() noexcept {
    if (apartment.initializations != 0) --apartment.initializations;
}

HRESULT OleInitialize(LPVOID reserved) noexcept {
    if (const HRESULT result = CoInitialize(reserved); FAILED(result)) return result;
    return apartment.ole_initializations++ == 0 ? S_OK : S_FALSE;
}

void OleUninitialize() noexcept {
    if (apartment.ole_initializations == 0) return;
    --apartment.ole_initializations;
    CoUninitialize();
}
