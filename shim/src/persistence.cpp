// An object in a stream is its CLSID, with little-endian fields, followed by whatever it saves.
#include <objbase.h>
#include <ocidl.h>

#include <bit>
#include <comkit/activation.hpp>
#include <mqport/owned.hpp>

#include "guard.hpp"

namespace mqport::shim {
namespace {

static_assert(std::endian::native == std::endian::little, "a CLSID is copied as it lies in memory");

HRESULT load_state(const ComPtr<IUnknown>& object, IStream* stream) {
    if (const auto persistent = object.as<IPersistStream>()) return persistent->Load(stream);
    if (const auto persistent = object.as<IPersistStreamInit>()) return persistent->Load(stream);
    return E_NOINTERFACE;
}

}  // namespace
}  // namespace mqport::shim

HRESULT WriteClassStm(LPSTREAM stream, REFCLSID clsid) noexcept {
    using namespace mqport::shim;
    if (!stream) return E_INVALIDARG;
    return guarded([&] { return stream->Write(&clsid, sizeof clsid, nullptr); });
}

HRESULT ReadClassStm(LPSTREAM stream, CLSID* clsid) noexcept {
    using namespace mqport::shim;
    if (!stream || !clsid) return E_INVALIDARG;
    *clsid = GUID_NULL;
    return guarded([&] {
        CLSID stored{};
        ULONG size = 0;
        check(stream->Read(&stored, sizeof stored, &size));
        if (size != sizeof stored) throw Refusal{STG_E_READFAULT};
        *clsid = stored;
    });
}

HRESULT OleSaveToStream(LPPERSISTSTREAM object, LPSTREAM stream) noexcept {
    using namespace mqport::shim;
    if (!object) return OLE_E_BLANK;
    return guarded([&] {
        CLSID clsid{};
        check(object->GetClassID(&clsid));
        check(WriteClassStm(stream, clsid));
        return object->Save(stream, TRUE);
    });
}

HRESULT OleLoadFromStream(LPSTREAM stream, REFIID iid, LPVOID* object) noexcept {
    using namespace mqport::shim;
    if (!object) return E_INVALIDARG;
    *object = nullptr;
    return guarded([&] {
        CLSID clsid{};
        check(ReadClassStm(stream, &clsid));
        for (const mqport::BuiltinClass& builtin : mqport::builtin_classes()) {
            if (builtin.clsid == clsid && !builtin.may_come_from_stream) return E_NOINTERFACE;
        }
        mqport::ComPtr<IUnknown> made;
        check(CoCreateInstance(clsid, nullptr, CLSCTX_SERVER, IID_IUnknown, made.put_void()));
        check(load_state(made, stream));
        return made->QueryInterface(iid, object);
    });
}
