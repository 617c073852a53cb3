// A client as written for Visual C++: #import, properties, a receive loop and _com_error.
#include <stdio.h>
#include <tchar.h>
#include <windows.h>

#import "mqoa.dll" no_namespace

static void SendOrders(const IMSMQQueueInfoPtr& info) {
    IMSMQQueuePtr queue = info->Open(MQ_SEND_ACCESS, MQ_DENY_NONE);
    for (LONG order = 1; order <= 3; order++) {
        WCHAR label[32];
        swprintf_s(label, L"%s %ld", L"order", order);
        IMSMQMessagePtr message("MSMQ.MSMQMessage");
        message->Label = label;
        message->Body = _bstr_t(order) + " teas";
        message->Priority = order;
        message->Send(queue);
    }
    queue->Close();
}

static void ReceiveOrders(const IMSMQQueueInfoPtr& info) {
    IMSMQQueuePtr queue = info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE);
    for (;;) {
        IMSMQMessagePtr message = queue->Receive(&vtMissing, &vtMissing, &vtMissing, &_variant_t(100L));
        if (message == NULL) break;
        printf("%S, priority %ld: %s\n", (WCHAR*)message->Label, message->Priority,
               (char*)(_bstr_t)message->Body);
    }
    queue->Close();
}

int _tmain() {
    int status = 0;
    CoInitialize(NULL);
    try {
        IMSMQQueueInfoPtr info(__uuidof(MSMQQueueInfo));
        info->PathName = ".\\private$\\sample_orders";
        info->Create();
        try {
            info->Create();
        } catch (const _com_error& error) {
            if (error.Error() != MQ_ERROR_QUEUE_EXISTS) throw;
            wprintf(L"Creating it twice gives 0x%08lX: %s\n", error.Error(), (LPCWSTR)error.Description());
        }
        SendOrders(info);
        ReceiveOrders(info);
        info->Delete();
    } catch (const _com_error& error) {
        _tprintf(_T("failed with 0x%08lX: %s\n"), error.Error(), (LPCTSTR)error.Description());
        status = 1;
    }
    CoUninitialize();
    return status;
}
