#include "object_body.hpp"

#include <fmt/core.h>
#include <ocidl.h>

#include "interop/guid.hpp"
#include "results.hpp"

namespace mqport::com {
namespace {

/// For a call on a memory stream, which can fail only for want of memory.
void require_memory(HRESULT result) {
    if (FAILED(result)) throw std::bad_alloc{};
}

ComPtr<IStream> new_stream() {
    ComPtr<IStream> stream;
    require_memory(CreateStreamOnHGlobal(nullptr, TRUE, stream.put()));
    return stream;
}

void rewind_stream(IStream& stream) { require_memory(stream.Seek({}, STREAM_SEEK_SET, nullptr)); }

/// IPersistStreamInit has the methods of IPersistStream, but does not derive from it.
template <class Persistent>
void save_state(Persistent& object, IStream* stream) {
    CLSID clsid{};
    if (const HRESULT result = object.GetClassID(&clsid); FAILED(result)) {
        throw Failure{result, "The object for Body failed in GetClassID. Have it give its CLSID."};
    }
    require_memory(WriteClassStm(stream, clsid));
    if (const HRESULT result = object.Save(stream, TRUE); FAILED(result)) {
        throw Failure{result, fmt::format("The object for Body, of class {}, failed in its own Save.",
                                          interop::braced_utf8(clsid))};
    }
}

[[noreturn]] void refuse_unsaveable(IUnknown* object) {
    ComPtr<IUnknown> storage;
    if (SUCCEEDED(object->QueryInterface(IID_IPersistStorage, storage.put_void()))) {
        throw Failure{MQ_ERROR_UNSUPPORTED_OPERATION,
                      "The object for Body saves itself only by IPersistStorage, which is not supported. "
                      "Implement IPersistStream."};
    }
    throw Failure{
        E_INVALIDARG,
        "The object for Body cannot save itself. Implement IPersistStream or IPersistStreamInit, or "
        "send its state as a string or a byte array."};
}

[[noreturn]] void refuse_unloadable(HRESULT result, REFCLSID clsid) {
    const char* cause = result == REGDB_E_CLASSNOTREG ? "is not registered. Call CoRegisterClassObject for it"
                        : result == E_NOINTERFACE     ? "cannot load itself. Implement IPersistStream in it"
                                                      : "failed to be created or failed in its own Load";
    throw Failure{result, fmt::format("The body is an object of class {}, which {}.",
                                      interop::braced_utf8(clsid), cause)};
}

}  // namespace

interop::Body saved_object(IUnknown* object) {
    const ComPtr<IUnknown> unknown{object};
    const ComPtr<IStream> stream = new_stream();
    if (const auto persistent = unknown.as<IPersistStream>()) {
        save_state(*persistent, stream.get());
    } else if (const auto initialisable = unknown.as<IPersistStreamInit>()) {
        save_state(*initialisable, stream.get());
    } else {
        refuse_unsaveable(object);
    }
    STATSTG facts{};
    require_memory(stream->Stat(&facts, STATFLAG_NONAME));
    engine::Bytes bytes(facts.cbSize.QuadPart);
    rewind_stream(*stream);
    require_memory(stream->Read(bytes.data(), facts.cbSize.LowPart, nullptr));
    return {bytes, VT_STREAMED_OBJECT};
}

Variant loaded_object(const engine::SharedBytes& body) {
    const ComPtr<IStream> stream = new_stream();
    require_memory(stream->Write(body.data(), static_cast<ULONG>(body.size()), nullptr));
    rewind_stream(*stream);
    CLSID clsid{};
    // Like any other body of the wrong size for its type.
    if (FAILED(ReadClassStm(stream.get(), &clsid))) return interop::byte_array(body);
    rewind_stream(*stream);
    ComPtr<IUnknown> object;
    const HRESULT result = OleLoadFromStream(stream.get(), IID_IUnknown, object.put_void());
    if (result == E_OUTOFMEMORY) throw std::bad_alloc{};
    if (FAILED(result)) refuse_unloadable(result, clsid);
    const auto dispatch = object.as<IDispatch>();
    return dispatch ? Variant{dispatch.get()} : Variant{object.get()};
}

}  // namespace mqport::com
