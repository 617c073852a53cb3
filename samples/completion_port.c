/* A receiver as written for Windows in C: overlapped receives, a completion port and a pool of threads. */
#define UNICODE
#define _UNICODE
#include <Mq.h>
#include <Windows.h>
#include <stdio.h>
#include <stdlib.h>
#include <tchar.h>

enum { WORKERS = 2, MESSAGES = 4 };

typedef struct {
    OVERLAPPED overlapped; /* First, so that a completion leads back to its request. */
    MSGPROPID ids[2];
    MQPROPVARIANT values[2];
    MQMSGPROPS properties;
    WCHAR label[MQ_MAX_MSG_LABEL_LEN];
} REQUEST;

static QUEUEHANDLE g_incoming;
static HANDLE g_port;
static volatile LONG g_received;

static void Check(HRESULT hr, LPCSTR call) {
    if (SUCCEEDED(hr)) return;
    _tprintf(_T("%S failed with 0x%08lX\n"), call, hr);
    exit(1);
}

static void StartReceive(REQUEST* request) {
    ZeroMemory(request, sizeof(REQUEST));
    request->ids[0] = PROPID_M_LABEL_LEN;
    request->values[0].vt = VT_UI4;
    request->values[0].ulVal = ARRAYSIZE(request->label);
    request->ids[1] = PROPID_M_LABEL;
    request->values[1].vt = VT_LPWSTR;
    request->values[1].pwszVal = request->label;
    request->properties.cProp = 2;
    request->properties.aPropID = request->ids;
    request->properties.aPropVar = request->values;
    Check(MQReceiveMessage(g_incoming, INFINITE, MQ_ACTION_RECEIVE, &request->properties,
                           &request->overlapped, NULL, NULL, MQ_NO_TRANSACTION),
          "MQReceiveMessage");
}

static DWORD WINAPI Worker(LPVOID unused) {
    DWORD bytes;
    ULONG_PTR key;
    LPOVERLAPPED overlapped;
    UNREFERENCED_PARAMETER(unused);
    for (;;) {
        GetQueuedCompletionStatus(g_port, &bytes, &key, &overlapped, INFINITE);
        if (overlapped == NULL) return 0;
        Check(MQGetOverlappedResult(overlapped), "A receive");
        _tprintf(_T("received %s\n"), ((REQUEST*)overlapped)->label);
        if (InterlockedIncrement(&g_received) < MESSAGES) continue;
        for (int i = 0; i < WORKERS; i++) PostQueuedCompletionStatus(g_port, 0, 0, NULL);
    }
}

static void SendJobs(LPCWSTR formatName) {
    QUEUEHANDLE outgoing;
    WCHAR label[16];
    MSGPROPID id = PROPID_M_LABEL;
    MQPROPVARIANT value;
    MQMSGPROPS properties = {1, &id, &value, NULL};
    value.vt = VT_LPWSTR;
    value.pwszVal = label;
    Check(MQOpenQueue(formatName, MQ_SEND_ACCESS, MQ_DENY_NONE, &outgoing), "MQOpenQueue");
    for (int i = 1; i <= MESSAGES; i++) {
        _stprintf_s(label, _countof(label), _T("job %d"), i);
        Check(MQSendMessage(outgoing, &properties, MQ_NO_TRANSACTION), "MQSendMessage");
    }
    MQCloseQueue(outgoing);
}

int _tmain(int argc, TCHAR* argv[]) {
    static REQUEST requests[MESSAGES];
    HANDLE workers[WORKERS];
    TCHAR computer[MAX_COMPUTERNAME_LENGTH + 1];
    WCHAR pathName[512], formatName[512];
    DWORD computerLength = ARRAYSIZE(computer), formatNameLength = ARRAYSIZE(formatName);
    QUEUEPROPID id = PROPID_Q_PATHNAME;
    MQPROPVARIANT value;
    MQQUEUEPROPS properties = {1, &id, &value, NULL};

    if (!GetComputerName(computer, &computerLength))
        Check(HRESULT_FROM_WIN32(GetLastError()), "GetComputerName");
    swprintf_s(pathName, ARRAYSIZE(pathName), L"%s\\private$\\%s", computer,
               argc > 1 ? argv[1] : L"sample_jobs");
    value.vt = VT_LPWSTR;
    value.pwszVal = pathName;
    Check(MQCreateQueue(NULL, &properties, formatName, &formatNameLength), "MQCreateQueue");
    Check(MQOpenQueue(formatName, MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &g_incoming), "MQOpenQueue");

    g_port = CreateIoCompletionPort(g_incoming, NULL, 0, WORKERS);
    if (g_port == NULL) Check(HRESULT_FROM_WIN32(GetLastError()), "CreateIoCompletionPort");
    for (int i = 0; i < WORKERS; i++) workers[i] = CreateThread(NULL, 0, Worker, NULL, 0, NULL);
    for (int i = 0; i < MESSAGES; i++) StartReceive(&requests[i]);
    SendJobs(formatName);

    WaitForMultipleObjects(WORKERS, workers, TRUE, INFINITE);
    printf("%ld jobs came through %S\n", g_received, pathName);
    for (int i = 0; i < WORKERS; i++) CloseHandle(workers[i]);
    MQCloseQueue(g_incoming);
    CloseHandle(g_port);
    Check(MQDeleteQueue(formatName), "MQDeleteQueue");
    return 0;
}
