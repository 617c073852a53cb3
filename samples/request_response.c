/* A request and its response through the C API. Every buffer starts too small, and grows when told to. */
#include <mq.h>
#include <windows.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_LENGTH = 256 };

typedef struct {
    char* body;
    WCHAR* response_queue;
    WCHAR* destination;
    UCHAR id[PROPID_M_MSGID_SIZE];
    UCHAR correlation_id[PROPID_M_CORRELATIONID_SIZE];
} Message;

static void check(HRESULT hr, const char* call) {
    if (SUCCEEDED(hr)) return;
    fprintf(stderr, "%s failed with 0x%08X\n", call, (unsigned)hr);
    exit(1);
}

static void* grown(void* buffer, size_t size) {
    void* larger = realloc(buffer, size);
    if (larger == NULL) check(MQ_ERROR_INSUFFICIENT_RESOURCES, "realloc");
    return larger;
}

static void create_queue(WCHAR* path_name, WCHAR format_name[NAME_LENGTH]) {
    QUEUEPROPID id = PROPID_Q_PATHNAME;
    MQPROPVARIANT value = {.vt = VT_LPWSTR, .pwszVal = path_name};
    MQQUEUEPROPS properties = {1, &id, &value, NULL};
    DWORD length = NAME_LENGTH;
    check(MQCreateQueue(NULL, &properties, format_name, &length), "MQCreateQueue");
}

/* Fills in the message's id. */
static void send_to(const WCHAR* format_name, Message* message) {
    MSGPROPID ids[] = {PROPID_M_BODY, PROPID_M_MSGID, PROPID_M_CORRELATIONID, PROPID_M_RESP_QUEUE};
    MQPROPVARIANT values[] = {
        {.vt = VT_VECTOR | VT_UI1, .caub = {(ULONG)strlen(message->body), (UCHAR*)message->body}},
        {.vt = VT_VECTOR | VT_UI1, .caub = {PROPID_M_MSGID_SIZE, message->id}},
        {.vt = VT_VECTOR | VT_UI1, .caub = {PROPID_M_CORRELATIONID_SIZE, message->correlation_id}},
        {.vt = VT_LPWSTR, .pwszVal = message->response_queue},
    };
    MQMSGPROPS properties = {message->response_queue != NULL ? 4 : 3, ids, values, NULL};
    QUEUEHANDLE queue = NULL;
    check(MQOpenQueue(format_name, MQ_SEND_ACCESS, MQ_DENY_NONE, &queue), "MQOpenQueue");
    check(MQSendMessage(queue, &properties, MQ_NO_TRANSACTION), "MQSendMessage");
    check(MQCloseQueue(queue), "MQCloseQueue");
}

static void receive_from(const WCHAR* format_name, Message* message) {
    enum { BODY, BODY_SIZE, RESPONSE, RESPONSE_LEN, DESTINATION, DESTINATION_LEN, ID, CORRELATION_ID, COUNT };
    MSGPROPID ids[COUNT] = {PROPID_M_BODY,           PROPID_M_BODY_SIZE,        PROPID_M_RESP_QUEUE,
                            PROPID_M_RESP_QUEUE_LEN, PROPID_M_DEST_FORMAT_NAME, PROPID_M_DEST_FORMAT_NAME_LEN,
                            PROPID_M_MSGID,          PROPID_M_CORRELATIONID};
    MQPROPVARIANT values[COUNT] = {
        [BODY] = {.vt = VT_VECTOR | VT_UI1},
        [BODY_SIZE] = {.vt = VT_UI4, .ulVal = 4},
        [RESPONSE] = {.vt = VT_LPWSTR},
        [RESPONSE_LEN] = {.vt = VT_UI4, .ulVal = 4},
        [DESTINATION] = {.vt = VT_LPWSTR},
        [DESTINATION_LEN] = {.vt = VT_UI4, .ulVal = 4},
        [ID] = {.vt = VT_VECTOR | VT_UI1, .caub = {PROPID_M_MSGID_SIZE, message->id}},
        [CORRELATION_ID] = {.vt = VT_VECTOR | VT_UI1,
                            .caub = {PROPID_M_CORRELATIONID_SIZE, message->correlation_id}},
    };
    MQMSGPROPS properties = {COUNT, ids, values, NULL};
    QUEUEHANDLE queue = NULL;
    HRESULT hr = MQ_OK;
    check(MQOpenQueue(format_name, MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &queue), "MQOpenQueue");
    for (;;) {
        /* A name that is absent has the length 0, so each buffer gets one element more. */
        message->body = grown(message->body, values[BODY_SIZE].ulVal + 1);
        message->response_queue =
            grown(message->response_queue, ++values[RESPONSE_LEN].ulVal * sizeof(WCHAR));
        message->destination = grown(message->destination, ++values[DESTINATION_LEN].ulVal * sizeof(WCHAR));
        values[BODY].caub.pElems = (UCHAR*)message->body;
        values[BODY].caub.cElems = values[BODY_SIZE].ulVal;
        values[RESPONSE].pwszVal = message->response_queue;
        values[DESTINATION].pwszVal = message->destination;
        hr = MQReceiveMessage(queue, 1000, MQ_ACTION_RECEIVE, &properties, NULL, NULL, NULL,
                              MQ_NO_TRANSACTION);
        if (hr != MQ_ERROR_BUFFER_OVERFLOW && hr != MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL) break;
        printf("   still queued: the body needs %u bytes, and PROPID_M_DEST_FORMAT_NAME %u WCHARs\n",
               (unsigned)values[BODY_SIZE].ulVal, (unsigned)values[DESTINATION_LEN].ulVal);
    }
    check(hr, "MQReceiveMessage");
    message->body[values[BODY_SIZE].ulVal] = '\0';
    check(MQCloseQueue(queue), "MQCloseQueue");
}

static void free_buffers(Message* message) {
    free(message->body);
    free(message->response_queue);
    free(message->destination);
}

static void answer_one(const WCHAR* requests) {
    Message request = {0};
    Message response = {.body = "two teas cost 5.40"};
    receive_from(requests, &request);
    printf("   request \"%s\", sent to %ls\n", request.body, request.destination);
    memcpy(response.correlation_id, request.id, sizeof request.id);
    send_to(request.response_queue, &response);
    free_buffers(&request);
}

int main(void) {
    WCHAR requests[NAME_LENGTH];
    WCHAR responses[NAME_LENGTH];
    Message request = {.body = "price of two teas?", .response_queue = responses};
    Message response = {0};

    puts("Request and response through the C API");
    create_queue(L".\\private$\\sample_requests", requests);
    create_queue(L".\\private$\\sample_responses", responses);
    send_to(requests, &request);
    answer_one(requests);
    receive_from(responses, &response);
    printf("   response \"%s\", which %s the request's id\n", response.body,
           memcmp(response.correlation_id, request.id, sizeof request.id) == 0 ? "carries" : "lacks");
    free_buffers(&response);
    check(MQDeleteQueue(requests), "MQDeleteQueue");
    check(MQDeleteQueue(responses), "MQDeleteQueue");
    return 0;
}
