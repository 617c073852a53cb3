// Small classes that record how they were called.
#pragma once

#include <comkit/error_info.hpp>
#include <idl/dispatch_tables.hpp>
#include <string>
#include <vector>

namespace fakes {

using mqport::ComPtr;
using mqport::Implements;
using mqport::Variant;

/// A VARIANT's type and value, as text that a table can hold.
inline std::string show(const VARIANT& value) {
    switch (value.vt) {
        case VT_EMPTY: return "empty";
        case VT_I2: return "i2:" + std::to_string(value.iVal);
        case VT_I4: return "i4:" + std::to_string(value.lVal);
        case VT_BOOL: return "bool:" + std::to_string(value.boolVal);
        case VT_ERROR: return value.scode == DISP_E_PARAMNOTFOUND ? "omitted" : "error";
        case VT_DISPATCH: return value.pdispVal ? "dispatch" : "null dispatch";
        case VT_UNKNOWN: return value.punkVal ? "unknown" : "null unknown";
        case VT_BSTR: {
            std::string text = "bstr:";
            for (const wchar_t c : mqport::view_of(value.bstrVal)) text += static_cast<char>(c);
            return text;
        }
        default: return "type " + std::to_string(value.vt);
    }
}

template <class Value>
HRESULT give(Value* out, std::type_identity_t<Value> value) {
    if (!out) return E_INVALIDARG;
    *out = value;
    return S_OK;
}

class Collection final : public Implements<IMSMQCollection> {
public:
    explicit Collection(bool* destroyed = nullptr) : destroyed_{destroyed} {}
    ~Collection() override {
        if (destroyed_) *destroyed_ = true;
    }

    /// Echoes its key, except that an empty one fails with a description and Null fails without.
    STDMETHODIMP Item(VARIANT* key, VARIANT* out) noexcept override {
        if (key->vt == VT_EMPTY) return mqport::report_error(MQ_ERROR_INVALID_PARAMETER, "No key.", L"Fake");
        return key->vt == VT_NULL ? E_FAIL : VariantCopy(out, key);
    }
    STDMETHODIMP get_Count(LONG* out) noexcept override { return give(out, -1); }
    STDMETHODIMP _NewEnum(IUnknown** out) noexcept override {
        return QueryInterface(IID_IUnknown, reinterpret_cast<void**>(out));
    }

private:
    bool* destroyed_;
};

/// Has a put, putrefs, and object and Boolean results.
class Destination final : public Implements<IMSMQDestination, IMSMQPrivateDestination> {
public:
    STDMETHODIMP Open() noexcept override { return MQ_INFORMATION_PROPERTY; }
    STDMETHODIMP Close() noexcept override { return S_OK; }
    STDMETHODIMP get_IsOpen(VARIANT_BOOL* out) noexcept override { return give(out, VARIANT_TRUE); }
    STDMETHODIMP get_IADs(IDispatch** out) noexcept override { return give(out, ComPtr{held}.detach()); }
    STDMETHODIMP putref_IADs(IDispatch* object) noexcept override {
        held = object;
        return S_OK;
    }
    STDMETHODIMP get_ADsPath(BSTR*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP put_ADsPath(BSTR) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_PathName(BSTR* out) noexcept override { return give(out, SysAllocString(path.c_str())); }
    STDMETHODIMP put_PathName(BSTR text) noexcept override {
        path = mqport::view_of(text);
        return S_OK;
    }
    STDMETHODIMP get_FormatName(BSTR*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP put_FormatName(BSTR) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_Destinations(IDispatch**) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP putref_Destinations(IDispatch*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_Properties(IDispatch**) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_Handle(VARIANT* out) noexcept override { return VariantCopy(out, &handle); }
    STDMETHODIMP put_Handle(VARIANT value) noexcept override { return VariantCopy(&handle, &value); }

    ComPtr<IDispatch> held;
    std::wstring path;
    Variant handle;
};

/// Has a chain of versions, and typed parameters.
class Event final : public Implements<IMSMQEvent3, IMSMQPrivateEvent> {
public:
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return give(out, nullptr); }
    STDMETHODIMP get_Hwnd(LONG* out) noexcept override { return give(out, 0); }
    STDMETHODIMP FireArrivedEvent(IMSMQQueue* queue, LONG cursor) noexcept override {
        return FireArrivedErrorEvent(queue, S_OK, cursor);
    }
    STDMETHODIMP FireArrivedErrorEvent(IMSMQQueue* queue, HRESULT status, LONG cursor) noexcept override {
        seen = {queue ? 1 : 0, status, cursor};
        return S_OK;
    }

    std::vector<LONG> seen;
};

/// Offers one of two interfaces whose DISPIDs overlap.
class Management final : public Implements<IMSMQQueueManagement, IMSMQOutgoingQueueManagement> {
public:
    STDMETHODIMP Init(VARIANT* machine, VARIANT* path, VARIANT* format) noexcept override {
        seen = show(*machine) + ", " + show(*path) + ", " + show(*format);
        return S_OK;
    }
    STDMETHODIMP get_FormatName(BSTR*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_Machine(BSTR*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_MessageCount(LONG* out) noexcept override { return give(out, 1); }
    STDMETHODIMP get_ForeignStatus(LONG*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_QueueType(LONG*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_IsLocal(VARIANT_BOOL*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_TransactionalStatus(LONG*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_BytesInQueue(VARIANT*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_JournalMessageCount(LONG* out) noexcept override { return give(out, 2); }
    STDMETHODIMP get_BytesInJournal(VARIANT*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP EodGetReceiveInfo(VARIANT*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP get_State(LONG* out) noexcept override { return give(out, 3); }
    STDMETHODIMP get_NextHops(VARIANT*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP EodGetSendInfo(IMSMQCollection** out) noexcept override {
        return give(out, ComPtr{info}.detach());
    }
    STDMETHODIMP Resume() noexcept override { return E_NOTIMPL; }
    STDMETHODIMP Pause() noexcept override { return E_NOTIMPL; }
    STDMETHODIMP EodResend() noexcept override { return E_NOTIMPL; }

    bool outgoing = false;
    std::string seen;
    ComPtr<Collection> info = mqport::make<Collection>();

private:
    bool offers(REFIID listed) const noexcept override {
        return (listed == IID_IMSMQOutgoingQueueManagement) == outgoing;
    }
};

inline DISPID id_of(IDispatch* object, std::wstring name) {
    LPOLESTR names = name.data();
    DISPID id = 12345;
    object->GetIDsOfNames(IID_NULL, &names, 1, 0, &id);
    return id;
}

/// One Invoke and all that it gave back. `arguments` is rgvarg: named ones, then the others last to first.
struct Call {
    Call(IDispatch* object, DISPID id, WORD flags, std::vector<Variant> arguments = {},
         std::vector<DISPID> names = {}) {
        DISPPARAMS given{arguments.data(), names.data(), static_cast<UINT>(arguments.size()),
                         static_cast<UINT>(names.size())};
        EXCEPINFO exception{};
        exception.scode = E_UNEXPECTED;
        code = object->Invoke(id, IID_NULL, 0, flags, &given, &result, &exception, &bad_argument);
        scode = exception.scode;
        source.attach(exception.bstrSource);
        description.attach(exception.bstrDescription);
    }

    HRESULT code;
    Variant result;
    UINT bad_argument = 99;
    SCODE scode;
    mqport::Bstr source;
    mqport::Bstr description;
};

inline std::string read(IDispatch* object, const wchar_t* name) {
    const Call call{object, id_of(object, name), DISPATCH_PROPERTYGET};
    return call.code == S_OK ? show(call.result) : "failed";
}

}  // namespace fakes
