// What sender.cpp and receiver.cpp share.
#pragma once

#include <comdef.h>
#include <mqoai.h>
#include <windows.h>

#include <cstdio>

inline void check(HRESULT hr) {
    IErrorInfo* details = nullptr;
    if (FAILED(hr)) throw _com_error(hr, GetErrorInfo(0, &details) == S_OK ? details : nullptr);
}

// Whichever program starts first creates the queue.
inline IMSMQQueue3Ptr open_greetings(MQACCESS access) {
    IMSMQQueueInfo3Ptr info;
    check(info.CreateInstance(CLSID_MSMQQueueInfo));
    check(info->put_PathName(_bstr_t(L".\\private$\\greetings")));
    const HRESULT created = info->Create(&vtMissing, &vtMissing);
    if (created != MQ_ERROR_QUEUE_EXISTS) check(created);
    IMSMQQueue3Ptr queue;
    check(info->Open(access, MQ_DENY_NONE, &queue));
    return queue;
}

// Returns the program's exit status.
template <class Body>
int run_with_com(Body body) {
    int status = 0;
    CoInitialize(nullptr);
    try {
        body();
    } catch (const _com_error& error) {
        const _bstr_t why = error.Description();
        std::fprintf(stderr, "0x%08X: %s\n", static_cast<unsigned>(error.Error()),
                     why.length() != 0 ? static_cast<const char*>(why) : "the call failed");
        status = 1;
    }
    CoUninitialize();
    return status;
}
