/* Reads and manages the queue "xq" of the computer "far" through the C API. It prints a line for each step.
 */
#include <mq.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const wchar_t far_queue[] = L"DIRECT=OS:far\\private$\\xq";

static void show(const char* step, HRESULT result) { printf("%s %08X\n", step, (unsigned)result); }

static HRESULT receive(QUEUEHANDLE queue, ITransaction* transaction) {
    return MQReceiveMessage(queue, 0, MQ_ACTION_RECEIVE, NULL, NULL, NULL, NULL, transaction);
}

static void show_count(void) {
    MGMTPROPID id = PROPID_MGMT_QUEUE_MESSAGE_COUNT;
    MQPROPVARIANT value = {.vt = VT_NULL};
    MQMGMTPROPS properties = {1, &id, &value, NULL};
    const HRESULT result = MQMgmtGetInfo(L"FAR", L"QUEUE=DIRECT=OS:far\\private$\\xq", &properties);
    show("count", FAILED(result) ? result : (HRESULT)value.ulVal);
}

int main(void) {
    QUEUEHANDLE there = NULL;
    QUEUEHANDLE here = NULL;
    ITransaction* transaction = NULL;
    const HRESULT opened = MQOpenQueue(far_queue, MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &there);
    show("open", opened);
    show_count();
    if (FAILED(opened)) return 0;
    if (FAILED(MQOpenQueue(L"DIRECT=OS:.\\private$\\xq", MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &here)) ||
        FAILED(MQBeginTransaction(&transaction))) {
        return 1;
    }
    show("there", receive(there, transaction));
    show("here", receive(here, transaction));
    show("commit", transaction->lpVtbl->Commit(transaction, FALSE, 0, 0));
    show("ended", receive(here, transaction));
    transaction->lpVtbl->Release(transaction);

    fflush(stdout);
    if (fork() == 0) {
        printf("inherited %s\n", FAILED(receive(there, MQ_SINGLE_MESSAGE)) ? "refused" : "used");
        MQOpenQueue(far_queue, MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &there);
        show("child", receive(there, MQ_SINGLE_MESSAGE));
        fflush(stdout);
        _exit(0);
    }
    wait(NULL);
    show_count();

    /* Exit must give this message back. */
    static ITransaction* unfinished;
    MQBeginTransaction(&unfinished);
    show("unfinished", receive(there, unfinished));
    return 0;
}
