#include "wide_client.h"

#include <mq.h>
#include <wchar.h>

void wide_send(const wchar_t* format_name, const wchar_t* text) {
    QUEUEHANDLE queue = NULL;
    CHECK(MQOpenQueue(format_name, MQ_SEND_ACCESS, MQ_DENY_NONE, &queue) == MQ_OK);
    PROPID ids[] = {PROPID_M_LABEL, PROPID_M_BODY, PROPID_M_BODY_TYPE};
    PROPVARIANT values[] = {
        {.vt = VT_LPWSTR, .pwszVal = (LPWSTR)text},
        {.vt = VT_VECTOR | VT_UI1, .caub = {(ULONG)(wcslen(text) * sizeof *text), (UCHAR*)text}},
        {.vt = VT_UI4, .ulVal = VT_BSTR}};
    CHECK(MQSendMessage(queue, &(MQMSGPROPS){3, ids, values, NULL}, MQ_NO_TRANSACTION) == MQ_OK);
    CHECK(MQCloseQueue(queue) == MQ_OK);
}

void wide_expect(void* queue, const wchar_t* text) {
    wchar_t label[32] = L"";
    wchar_t body[32] = L"";
    PROPID ids[] = {PROPID_M_LABEL, PROPID_M_LABEL_LEN, PROPID_M_BODY};
    PROPVARIANT values[] = {{.vt = VT_LPWSTR, .pwszVal = label},
                            {.vt = VT_UI4, .ulVal = 32},
                            {.vt = VT_VECTOR | VT_UI1, .caub = {sizeof body, (UCHAR*)body}}};
    MQMSGPROPS set = {3, ids, values, NULL};
    CHECK(MQReceiveMessage(queue, 0, MQ_ACTION_RECEIVE, &set, NULL, NULL, NULL, NULL) == MQ_OK);
    CHECK(wcscmp(label, text) == 0 && values[1].ulVal == wcslen(text) + 1);
    CHECK(wcscmp(body, text) == 0);
}
