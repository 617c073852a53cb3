// COM objects as a client writes them: an event sink, and a class that saves itself to a stream.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "lab.hpp"

namespace conformance {

using mqport::ComPtr;

template <class First, class... Others>
class UserObject : public First, public Others... {
public:
    virtual ~UserObject() = default;

    STDMETHODIMP QueryInterface(REFIID iid, void** object) noexcept override {
        *object = iid == IID_IUnknown || iid == __uuidof(First) ? static_cast<First*>(this) : nullptr;
        ((*object = iid == __uuidof(Others) ? static_cast<Others*>(this) : *object), ...);
        if (!*object) return E_NOINTERFACE;
        AddRef();
        return S_OK;
    }
    STDMETHODIMP_(ULONG) AddRef() noexcept override { return ++references_; }
    STDMETHODIMP_(ULONG) Release() noexcept override {
        const ULONG left = --references_;
        if (left == 0) delete this;
        return left;
    }
    ULONG references() const { return references_; }

private:
    std::atomic<ULONG> references_ = 0;
};

/// An IDispatch with no members.
template <class Interface>
struct Memberless : Interface {
    STDMETHODIMP GetTypeInfoCount(UINT*) override { return E_NOTIMPL; }
    STDMETHODIMP GetTypeInfo(UINT, LCID, ITypeInfo**) override { return E_NOTIMPL; }
    STDMETHODIMP GetIDsOfNames(REFIID, LPOLESTR*, UINT, LCID, DISPID*) override { return DISP_E_UNKNOWNNAME; }
    STDMETHODIMP Invoke(DISPID, REFIID, LCID, WORD, DISPPARAMS*, VARIANT*, EXCEPINFO*, UINT*) override {
        return DISP_E_MEMBERNOTFOUND;
    }
};

struct Heard {
    DISPID id = DISPID_UNKNOWN;
    /// Only for comparing: it holds no reference.
    IUnknown* queue = nullptr;
    HRESULT error = S_OK;
    LONG cursor = -1;
    std::thread::id thread = {};
};
inline constexpr DISPID arrived = 0, arrived_error = 1;

class Sink final : public Memberless<UserObject<_DMSMQEventEvents>> {
public:
    /// Runs on the library's thread before the event is recorded.
    std::function<void(const Queue&)> handler;

    STDMETHODIMP Invoke(DISPID id, REFIID, LCID, WORD flags, DISPPARAMS* given, VARIANT*, EXCEPINFO*,
                        UINT*) override {
        if (flags != DISPATCH_METHOD || given->cArgs != (id == arrived ? 2 : 3)) return DISP_E_BADPARAMCOUNT;
        const auto argument = [&](UINT index) {
            return Value{mqport::Variant{given->rgvarg[given->cArgs - 1 - index]}};
        };
        IDispatch* const queue = argument(0).object();
        if (handler) handler(Queue{queue});
        const Heard heard{id, IUnknownPtr{queue}, id == arrived ? S_OK : argument(1).number(),
                          argument(given->cArgs - 1).number(), std::this_thread::get_id()};
        const std::lock_guard lock{mutex_};
        heard_.push_back(heard);
        changed_.notify_all();
        return S_OK;
    }

    /// Waits for the oldest event that has not been taken yet.
    Heard next() {
        std::unique_lock lock{mutex_};
        if (!changed_.wait_for(lock, 120s, [&] { return !heard_.empty(); }))
            throw std::runtime_error{"no event came"};
        const Heard heard = heard_.front();
        heard_.pop_front();
        return heard;
    }

    std::size_t untaken() {
        const std::lock_guard lock{mutex_};
        return heard_.size();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Heard> heard_;
};

/// An MSMQEvent with one sink connected.
struct Listener {
    Listener() {
        must(IConnectionPointContainerPtr { event } -> FindConnectionPoint(DIID__DMSMQEventEvents, &point));
        must(point->Advise(sink.get(), &cookie));
    }

    HRESULT arm(const Queue& queue, const Value& cursor = omitted, const Value& timeout = omitted) const {
        return queue->EnableNotification(event, cursor.ptr(), timeout.ptr());
    }

    /// Returns once every event that is due has been delivered and its notification is gone. Events come in
    /// turn, so it waits for a later one of its own.
    static void drain() {
        const Listener marker;
        const Queue journal = open(computer_journal, MQ_PEEK_ACCESS);
        must(marker.arm(journal, omitted, 0));
        marker.sink->next();
    }

    Ptr<IMSMQEvent3> event{CLSID_MSMQEvent};
    IConnectionPointPtr point;
    ComPtr<Sink> sink{new Sink};
    DWORD cookie = 0;
};

inline constexpr CLSID note_class{0x01020304, 0x0506, 0x0708, {9, 10, 11, 12, 13, 14, 15, 16}};

template <class Persistent>
struct NoteBase : UserObject<Persistent> {};
template <>
struct NoteBase<IPersistStreamInit> : UserObject<IPersistStreamInit> {
    STDMETHODIMP InitNew() override { return S_OK; }
};

/// Saves one number. `Persistent` is IPersistStream or IPersistStreamInit.
template <class Persistent>
class Note final : public NoteBase<Persistent> {
public:
    explicit Note(BYTE initial = 0) : number{initial} {}

    BYTE number;
    HRESULT save_result = S_OK;

    STDMETHODIMP GetClassID(CLSID* clsid) override {
        *clsid = note_class;
        return S_OK;
    }
    STDMETHODIMP IsDirty() override { return S_OK; }
    STDMETHODIMP Load(IStream* stream) override {
        ULONG size = 0;
        return SUCCEEDED(stream->Read(&number, 1, &size)) && size == 1 ? S_OK : STG_E_READFAULT;
    }
    STDMETHODIMP Save(IStream* stream, BOOL) override {
        return FAILED(save_result) ? save_result : stream->Write(&number, 1, nullptr);
    }
    STDMETHODIMP GetSizeMax(ULARGE_INTEGER*) override { return E_NOTIMPL; }
};

/// While it lives, `make` creates the objects of note_class.
class NoteClass {
public:
    explicit NoteClass(std::function<IUnknown*()> make) {
        const ComPtr<Factory> factory{new Factory};
        factory->make = std::move(make);
        must(CoRegisterClassObject(note_class, factory.get(), CLSCTX_INPROC_SERVER, REGCLS_MULTIPLEUSE,
                                   &cookie_));
    }
    NoteClass(const NoteClass&) = delete;
    NoteClass& operator=(const NoteClass&) = delete;
    ~NoteClass() { CoRevokeClassObject(cookie_); }

private:
    struct Factory final : UserObject<IClassFactory> {
        std::function<IUnknown*()> make;
        STDMETHODIMP CreateInstance(IUnknown*, REFIID iid, void** object) override {
            return ComPtr<IUnknown> { make() } -> QueryInterface(iid, object);
        }
        STDMETHODIMP LockServer(BOOL) override { return S_OK; }
    };
    DWORD cookie_ = 0;
};

inline Value unknown(IUnknown* object) { return Value{mqport::Variant{object}}; }

}  // namespace conformance
