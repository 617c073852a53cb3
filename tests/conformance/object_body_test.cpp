// Objects as bodies, and the stream that they save themselves to.
// See "Bodies" in docs/objects.md.
#include "user_objects.hpp"

namespace conformance {
namespace {

using PlainNote = Note<IPersistStream>;

IStreamPtr stream_of(std::string_view text) {
    IStreamPtr stream;
    must(CreateStreamOnHGlobal(nullptr, TRUE, &stream));
    must(stream->Write(text.data(), static_cast<ULONG>(text.size()), nullptr));
    return stream;
}

HRESULT seek(IStream* stream, LONGLONG move, DWORD origin = STREAM_SEEK_SET) {
    return stream->Seek({.QuadPart = move}, origin, nullptr);
}

std::string rest_of(IStream* stream) {
    std::string text(64, '?');
    ULONG size = 0;
    must(stream->Read(text.data(), 64, &size));
    return text.substr(0, size);
}

}  // namespace

TEMPLATE_TEST_CASE("An object's state travels, not the object", "", PlainNote, Note<IPersistStreamInit>) {
    TwoComputers lab;
    lab.create(remote_orders);
    const NoteClass registered{[] { return new TestType; }};
    const ComPtr<TestType> original{new TestType{42}};
    const Message sent = message({{"Body", unknown(original.get()).by_reference()}});
    CHECK(original->references() == 1);
    original->number = 0;
    send(remote_orders, sent);

    const Message received = lab.only(remote_orders);
    expect(received, {{"BodyLength", 17}});
    const Value body = get(received, "Body"), again = get(received, "Body");
    REQUIRE(body->vt == VT_UNKNOWN);
    CHECK(static_cast<TestType*>(body->punkVal)->number == 42);
    CHECK(body->punkVal != again->punkVal);
}

TEST_CASE_METHOD(Lab, "An object that offers IDispatch comes back as one") {
    struct Scriptable final : Memberless<UserObject<IDispatch, IPersistStream>> {
        Message owner;
        // The message's lock must not be held here.
        STDMETHODIMP Load(IStream*) override { return owner->put_Priority(1); }
        STDMETHODIMP Save(IStream*, BOOL) override { return owner->put_Priority(2); }
        STDMETHODIMP IsDirty() override { return S_OK; }
        STDMETHODIMP GetSizeMax(ULARGE_INTEGER*) override { return E_NOTIMPL; }
        STDMETHODIMP GetClassID(CLSID* clsid) override {
            *clsid = note_class;
            return S_OK;
        }
    };
    const Message subject = message();
    const auto make = [&]() -> IDispatch* {
        auto* made = new Scriptable;
        made->owner = subject;
        return made;
    };
    const NoteClass registered{make};
    REQUIRE_OK(subject->put_Body(mqport::Variant{make()}));
    expect(subject, {{"Priority", 2}});
    CHECK(get(subject, "Body")->vt == VT_DISPATCH);
    expect(subject, {{"Priority", 1}});
}

TEST_CASE_METHOD(Lab, "An object that cannot be saved leaves the body as it was") {
    struct StorageOnly final : UserObject<IClassFactory> {
        STDMETHODIMP QueryInterface(REFIID iid, void** object) noexcept override {
            return UserObject::QueryInterface(iid == IID_IPersistStorage ? IID_IUnknown : iid, object);
        }
        STDMETHODIMP CreateInstance(IUnknown*, REFIID, void**) override { return E_NOTIMPL; }
        STDMETHODIMP LockServer(BOOL) override { return E_NOTIMPL; }
    };
    const Message subject = message({{"Body", "kept"}});
    const ComPtr<PlainNote> failing{new PlainNote};
    failing->save_result = STG_E_CANTSAVE;
    CHECK_HR(put(subject, "Body", unknown(failing.get())), STG_E_CANTSAVE);
    CHECK_HR(put(subject, "Body", unknown(new StorageOnly)), MQ_ERROR_UNSUPPORTED_OPERATION);
    CHECK_HR(put(subject, "Body", unknown(message())), E_INVALIDARG);
    CHECK_HR(put(subject, "Body", unknown(nullptr)), E_INVALIDARG);
    expect(subject, {{"Body", "kept"}});
}

TEST_CASE_METHOD(Lab, "A body whose class cannot load it is kept for a later try") {
    create(orders);
    send(orders, {{"Body", unknown(new PlainNote{7})}});
    const Message received = receive(reader(orders));
    mqport::Variant body;
    const mqport::testing::Hr unregistered{received->get_Body(body.put())};
    CHECK(unregistered == REGDB_E_CLASSNOTREG);
    CHECK(mentions(unregistered.text(), "{01020304-0506-0708-090A-0B0C0D0E0F10}"));
    {
        const NoteClass unsuitable{[] { return new Sink; }};
        CHECK_HR(received->get_Body(body.put()), E_NOINTERFACE);
    }
    send(orders, received);
    const NoteClass registered{[] { return new PlainNote; }};
    REQUIRE_OK(only(orders)->get_Body(body.put()));
    CHECK(static_cast<PlainNote*>(body.punkVal)->number == 7);
}

TEST_CASE("A saved object is its little-endian CLSID and then its state") {
    const NoteClass registered{[] { return new PlainNote; }};
    const IStreamPtr stream = stream_of("");
    REQUIRE_OK(OleSaveToStream(ComPtr<PlainNote>{new PlainNote{'!'}}.get(), stream));
    must(seek(stream, 0));
    CHECK(rest_of(stream) == "\4\3\2\1\6\5\x8\7\x9\xA\xB\xC\xD\xE\xF\x10!");
    for (const auto& [size, result] :
         {std::pair{17U, S_OK}, {16U, STG_E_READFAULT}, {15U, STG_E_READFAULT}}) {
        must(stream->SetSize({.QuadPart = size}));
        must(seek(stream, 0));
        IPersistStreamPtr loaded;
        CHECK_HR(OleLoadFromStream(stream, IID_PPV_ARGS(&loaded)), result);
        CHECK(static_cast<bool>(loaded) == SUCCEEDED(result));
    }
}

TEST_CASE("A memory stream seeks, grows and shares its bytes with its clones") {
    const IStreamPtr stream = stream_of("abc");
    CHECK(Ptr<ISequentialStream>{stream});
    IStreamPtr clone;
    must(stream->Clone(&clone));
    must(seek(stream, 1, STREAM_SEEK_END));
    CHECK(rest_of(stream).empty());
    must(stream->Write("z", 1, nullptr));
    CHECK(rest_of(clone) == std::string{'\0', 'z'});
    must(seek(stream, -4, STREAM_SEEK_CUR));
    ULARGE_INTEGER taken{}, written{};
    must(stream->CopyTo(clone, {.QuadPart = 2}, &taken, &written));
    CHECK((taken.QuadPart == 2 && written.QuadPart == 2));
    CHECK(rest_of(stream) == std::string{'\0', 'z', 'b', 'c'});

    CHECK_HR(seek(stream, -8, STREAM_SEEK_END), STG_E_INVALIDFUNCTION);
    CHECK_HR(seek(stream, 0, 3), STG_E_INVALIDFUNCTION);
    CHECK_HR(stream->SetSize({.QuadPart = 1ULL << 32}), STG_E_MEDIUMFULL);
    must(seek(stream, 0xFFFFFFFF));
    CHECK_HR(stream->Write("z", 1, nullptr), STG_E_MEDIUMFULL);
    for (const HRESULT result :
         {stream->Read(nullptr, 1, nullptr), stream->Write(nullptr, 1, nullptr), stream->Clone(nullptr),
          stream->Stat(nullptr, 0), stream->CopyTo(nullptr, {}, nullptr, nullptr)})
        CHECK_HR(result, STG_E_INVALIDPOINTER);
    STATSTG facts{};
    must(stream->Stat(&facts, STATFLAG_DEFAULT));
    CHECK(facts.cbSize.QuadPart == 7);
    CHECK_HR(CreateStreamOnHGlobal(&facts, TRUE, &clone), E_INVALIDARG);
}

}  // namespace conformance
