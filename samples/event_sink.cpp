// An event sink as written for Visual C++, with ATL's smart types and the raw interfaces.
#include <atlbase.h>
#include <mqoai.h>
#include <stdio.h>

using _com_util::CheckError;

static const long kMessages = 2;

class CArrivals : public _DMSMQEventEvents {
public:
    CArrivals(IMSMQEvent3* event, HANDLE done) : m_event(event), m_done(done) {}

    STDMETHOD(QueryInterface)(REFIID iid, void** object) override {
        *object = iid == IID_IUnknown || iid == IID_IDispatch || iid == DIID__DMSMQEventEvents ? this : NULL;
        if (*object == NULL) return E_NOINTERFACE;
        AddRef();
        return S_OK;
    }
    STDMETHOD_(ULONG, AddRef)() override { return InterlockedIncrement(&m_references); }
    STDMETHOD_(ULONG, Release)() override {
        const ULONG left = (ULONG)InterlockedDecrement(&m_references);
        if (left == 0) delete this;
        return left;
    }
    STDMETHOD(GetTypeInfoCount)(UINT*) override { return E_NOTIMPL; }
    STDMETHOD(GetTypeInfo)(UINT, LCID, ITypeInfo**) override { return E_NOTIMPL; }
    STDMETHOD(GetIDsOfNames)(REFIID, LPOLESTR*, UINT, LCID, DISPID*) override { return E_NOTIMPL; }

    // Arrived has the id 0, and ArrivedError 1. Arguments come last first.
    STDMETHOD(Invoke)
    (DISPID id, REFIID, LCID, WORD, DISPPARAMS* arguments, VARIANT*, EXCEPINFO*, UINT*) override {
        const HRESULT hr = id == 0 ? Arrived(arguments->rgvarg[1].pdispVal) : arguments->rgvarg[1].lVal;
        if (FAILED(hr)) printf("the notification failed with 0x%08lX\n", hr);
        if (hr != S_OK) SetEvent(m_done);
        return S_OK;
    }

private:
    virtual ~CArrivals() {}

    // S_FALSE after the last message.
    HRESULT Arrived(IDispatch* source) {
        CComQIPtr<IMSMQQueue3> queue(source);
        CComPtr<IMSMQMessage3> message;
        CComBSTR label;
        HRESULT hr =
            queue->Receive(&vtMissing, &vtMissing, &vtMissing, &CComVariant(0L), &vtMissing, &message);
        if (SUCCEEDED(hr)) hr = message ? message->get_Label(&label) : MQ_ERROR_IO_TIMEOUT;
        if (FAILED(hr)) return hr;
        wprintf(L"arrived: %s\n", label.m_str);
        // A notification fires once, so ask for the next.
        return ++m_received == kMessages ? S_FALSE
                                         : queue->EnableNotification(m_event, &vtMissing, &vtMissing);
    }

    IMSMQEvent3* m_event;
    HANDLE m_done;
    LONG m_references = 0;
    long m_received = 0;
};

static void Listen(IMSMQQueueInfo3* info, HANDLE done) {
    CComPtr<IMSMQQueue3> incoming, outgoing;
    CheckError(info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &incoming));
    CheckError(info->Open(MQ_SEND_ACCESS, MQ_DENY_NONE, &outgoing));

    CComPtr<IMSMQEvent3> event;
    CheckError(event.CoCreateInstance(CLSID_MSMQEvent));
    CComPtr<IUnknown> sink = new CArrivals(event, done);
    DWORD cookie = 0;
    CheckError(AtlAdvise(event, sink, DIID__DMSMQEventEvents, &cookie));
    CheckError(incoming->EnableNotification(event, &vtMissing, &vtMissing));

    for (long i = 1; i <= kMessages; i++) {
        WCHAR label[16];
        _snwprintf_s(label, _TRUNCATE, L"alarm %ld", i);
        CComPtr<IMSMQMessage3> message;
        CheckError(message.CoCreateInstance(L"MSMQ.MSMQMessage"));
        CheckError(message->put_Label(CComBSTR(label)));
        CheckError(message->Send(outgoing, &vtMissing));
    }
    WaitForSingleObject(done, INFINITE);
    CheckError(AtlUnadvise(event, DIID__DMSMQEventEvents, cookie));
}

int wmain() {
    int status = 0;
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    HANDLE done = CreateEvent(NULL, TRUE, FALSE, NULL);
    try {
        CComPtr<IMSMQQueueInfo3> info;
        CheckError(info.CoCreateInstance(__uuidof(MSMQQueueInfo)));
        CheckError(info->put_PathName(CComBSTR(".\\private$\\sample_alarms")));
        CheckError(info->Create(&vtMissing, &vtMissing));
        Listen(info, done);
        CheckError(info->Delete());
    } catch (const _com_error& error) {
        printf("failed with 0x%08lX\n", error.Error());
        status = 1;
    }
    CloseHandle(done);
    CoUninitialize();
    return status;
}
