#include <objbase.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/string_generator.hpp>
#include <cinttypes>
#include <cwchar>
#include <string_view>

#include "guard.hpp"
#include "scanner.hpp"

namespace mqport::shim {
namespace {

constexpr std::wstring_view guid_pattern = L"{xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx}";
constexpr int guid_text_size = guid_pattern.size() + 1;

GUID guid_from(const boost::uuids::uuid& uuid) {
    const std::uint8_t* bytes = uuid.begin();
    GUID guid{boost::endian::load_big_u32(bytes),
              boost::endian::load_big_u16(bytes + 4),
              boost::endian::load_big_u16(bytes + 6),
              {}};
    std::copy_n(bytes + 8, 8, guid.Data4);
    return guid;
}

// Boost also takes text without braces or hyphens; COM does not.
bool is_guid_text(std::wstring_view text) {
    return std::ranges::equal(text, guid_pattern, [](wchar_t found, wchar_t wanted) {
        constexpr std::wstring_view hex = L"0123456789abcdef";
        return wanted == L'x' ? hex.find(ascii_lower(found)) != hex.npos : found == wanted;
    });
}

}  // namespace
}  // namespace mqport::shim

HRESULT IIDFromString(LPCOLESTR text, IID* iid) noexcept {
    using namespace mqport::shim;
    if (!iid) return E_INVALIDARG;
    *iid = GUID_NULL;
    if (!text) return S_OK;
    const std::wstring_view view{text};
    if (view.size() != guid_pattern.size()) return E_INVALIDARG;
    if (!is_guid_text(view)) return CO_E_IIDSTRING;
    return guarded([&] { *iid = guid_from(boost::uuids::string_generator{}(view.begin(), view.end())); });
}

HRESULT CLSIDFromString(LPCOLESTR text, CLSID* clsid) noexcept {
    if (text && !mqport::shim::is_guid_text(text)) return CLSIDFromProgID(text, clsid);
    return IIDFromString(text, clsid);
}

int StringFromGUID2(REFGUID guid, LPOLESTR text, int capacity) noexcept {
    using namespace mqport::shim;
    if (!text || capacity < guid_text_size) return 0;
    const std::uint64_t tail = boost::endian::load_big_u64(guid.Data4);
    std::swprintf(text, guid_text_size, L"{%08X-%04X-%04X-%04" PRIX64 "-%012" PRIX64 "}", guid.Data1,
                  guid.Data2, guid.Data3, tail >> 48, tail & 0xFFFF'FFFF'FFFF);
    return guid_text_size;
}

HRESULT StringFromCLSID(REFCLSID clsid, LPOLESTR* text) noexcept {
    using mqport::shim::guid_text_size;
    if (!text) return E_INVALIDARG;
    *text = static_cast<LPOLESTR>(CoTaskMemAlloc(guid_text_size * sizeof(OLECHAR)));
    return StringFromGUID2(clsid, *text, guid_text_size) != 0 ? S_OK : E_OUTOFMEMORY;
}

HRESULT StringFromIID(REFIID iid, LPOLESTR* text) noexcept { return StringFromCLSID(iid, text); }

HRESULT CoCreateGuid(GUID* guid) noexcept {
    using namespace mqport::shim;
    if (!guid) return E_INVALIDARG;
    // A fresh generator each time, so that a forked child cannot repeat its parent's GUIDs.
    return guarded([&] { *guid = guid_from(boost::uuids::random_generator{}()); });
}
