/* For each line "DELIVERY COUNT" of its input, prints the microseconds that so many sends and receives take.
 */
#include <mq.h>
#include <windows.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BODY_SIZE = 1024, NAME_LENGTH = 256 };

static void check(HRESULT hr, const char* call) {
    if (SUCCEEDED(hr)) return;
    fprintf(stderr, "%s failed with 0x%08X\n", call, (unsigned)hr);
    exit(1);
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void exchange(QUEUEHANDLE sender, QUEUEHANDLE receiver, UCHAR delivery) {
    static UCHAR sent[BODY_SIZE] = "An order";
    static UCHAR received[BODY_SIZE];
    MSGPROPID out_ids[] = {PROPID_M_BODY, PROPID_M_DELIVERY};
    MQPROPVARIANT out_values[] = {{.vt = VT_VECTOR | VT_UI1, .caub = {BODY_SIZE, sent}},
                                  {.vt = VT_UI1, .bVal = delivery}};
    MQMSGPROPS outgoing = {2, out_ids, out_values, NULL};
    MSGPROPID in_ids[] = {PROPID_M_BODY, PROPID_M_BODY_SIZE};
    MQPROPVARIANT in_values[] = {{.vt = VT_VECTOR | VT_UI1, .caub = {BODY_SIZE, received}}, {.vt = VT_UI4}};
    MQMSGPROPS incoming = {2, in_ids, in_values, NULL};

    check(MQSendMessage(sender, &outgoing, MQ_NO_TRANSACTION), "MQSendMessage");
    check(MQReceiveMessage(receiver, 0, MQ_ACTION_RECEIVE, &incoming, NULL, NULL, NULL, MQ_NO_TRANSACTION),
          "MQReceiveMessage");
    check(memcmp(sent, received, BODY_SIZE) == 0 ? MQ_OK : MQ_ERROR, "Comparing the bodies");
}

int main(void) {
    QUEUEPROPID id = PROPID_Q_PATHNAME;
    MQPROPVARIANT path = {.vt = VT_LPWSTR, .pwszVal = L".\\private$\\bench"};
    MQQUEUEPROPS properties = {1, &id, &path, NULL};
    WCHAR name[NAME_LENGTH];
    DWORD length = NAME_LENGTH;
    QUEUEHANDLE sender = NULL;
    QUEUEHANDLE receiver = NULL;
    char line[64];

    check(MQCreateQueue(NULL, &properties, name, &length), "MQCreateQueue");
    check(MQOpenQueue(name, MQ_SEND_ACCESS, MQ_DENY_NONE, &sender), "MQOpenQueue");
    check(MQOpenQueue(name, MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &receiver), "MQOpenQueue");
    while (fgets(line, sizeof line, stdin) != NULL) {
        char* rest = NULL;
        const UCHAR delivery = (UCHAR)strtol(line, &rest, 10);
        const double started = microseconds();
        for (long left = strtol(rest, NULL, 10); left > 0; --left) exchange(sender, receiver, delivery);
        printf("%f\n", microseconds() - started);
        fflush(stdout);
    }
    return 0;
}
