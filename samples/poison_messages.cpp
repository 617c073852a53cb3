// Poison messages, handled as WCF handles them. Two workers compete for jobs. A job that fails is tried again
// at once a few times, then rests in the subqueue ;retry, and after a few such cycles goes to ;poison.
#include <mq.h>
#include <windows.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

namespace {

constexpr ULONG tries_in_a_cycle = 3, cycles = 3;
constexpr DWORD rest_in_milliseconds = 50;
const std::wstring jobs = L"DIRECT=OS:.\\private$\\sample_poison_jobs";

void check(HRESULT result, const char* call) {
    if (SUCCEEDED(result)) return;
    std::fprintf(stderr, "%s failed with 0x%08X\n", call, static_cast<unsigned>(result));
    std::quick_exit(1);
}

struct Queue {
    Queue(const std::wstring& name, DWORD access) {
        check(MQOpenQueue(name.c_str(), access, MQ_DENY_NONE, &handle), "MQOpenQueue");
    }
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue() { MQCloseQueue(handle); }
    QUEUEHANDLE handle = nullptr;
};

struct Job {
    ULONGLONG lookup_id = 0;
    ULONG failures_to_come = 0, aborts = 0, moves = 0;

    /// Each cycle ends with a move out and a move back.
    [[nodiscard]] ULONG cycle() const { return moves / 2; }
    [[nodiscard]] ULONG failures() const { return cycle() * tries_in_a_cycle + aborts; }
};

/// False if nothing came.
bool read(const Queue& queue, DWORD action, ITransaction* transaction, Job& job) {
    MSGPROPID ids[] = {PROPID_M_LOOKUPID, PROPID_M_APPSPECIFIC, PROPID_M_ABORT_COUNT, PROPID_M_MOVE_COUNT};
    MQPROPVARIANT values[4] = {};
    for (MQPROPVARIANT& value : values) value.vt = VT_NULL;
    MQMSGPROPS properties = {4, ids, values, nullptr};
    const HRESULT result =
        MQReceiveMessage(queue.handle, 10, action, &properties, nullptr, nullptr, nullptr, transaction);
    if (result == MQ_ERROR_IO_TIMEOUT) return false;
    check(result, "MQReceiveMessage");
    job = {values[0].uhVal.QuadPart, values[1].ulVal, values[2].ulVal, values[3].ulVal};
    return true;
}

/// False if the other worker has moved or finished the job first.
bool move(const Queue& from, const Queue& to, const Job& job) {
    for (;; Sleep(1)) {
        const HRESULT result = MQMoveMessage(from.handle, to.handle, job.lookup_id, MQ_SINGLE_MESSAGE);
        if (result == MQ_ERROR_MESSAGE_LOCKED_UNDER_TRANSACTION) continue;
        if (result == MQ_ERROR_MESSAGE_NOT_FOUND) return false;
        check(result, "MQMoveMessage");
        return true;
    }
}

std::atomic<int> unsettled = 0;

void work() {
    const Queue queue{jobs, MQ_RECEIVE_ACCESS}, retry{jobs + L";retry", MQ_MOVE_ACCESS},
        poison{jobs + L";poison", MQ_MOVE_ACCESS};
    while (unsettled > 0) {
        ITransaction* transaction = nullptr;
        check(MQBeginTransaction(&transaction), "MQBeginTransaction");
        Job job;
        const bool has_job = read(queue, MQ_ACTION_RECEIVE, transaction, job);
        const bool has_tries_left = job.aborts < tries_in_a_cycle;
        const bool succeeds = has_job && has_tries_left && job.failures() >= job.failures_to_come;
        check(succeeds ? transaction->Commit(FALSE, 0, 0) : transaction->Abort(nullptr, FALSE, FALSE),
              "ending it");
        transaction->Release();

        if (succeeds) {
            std::printf("job %u: done after %u failures\n", job.failures_to_come, job.failures());
            --unsettled;
        } else if (!has_tries_left) {
            const bool is_last_cycle = job.cycle() + 1 >= cycles;
            if (move(queue, is_last_cycle ? poison : retry, job) && is_last_cycle) --unsettled;
        }
    }
}

void bring_back_rested_jobs() {
    const Queue retry{jobs + L";retry", MQ_RECEIVE_ACCESS}, queue{jobs, MQ_MOVE_ACCESS};
    for (Job job; unsettled > 0;) {
        if (!read(retry, MQ_ACTION_PEEK_CURRENT, MQ_NO_TRANSACTION, job)) continue;
        Sleep(rest_in_milliseconds);
        move(retry, queue, job);
    }
}

void create_queue() {
    WCHAR path[] = L".\\private$\\sample_poison_jobs", name[256];
    QUEUEPROPID ids[] = {PROPID_Q_PATHNAME, PROPID_Q_TRANSACTION};
    MQPROPVARIANT values[2] = {};
    values[0].vt = VT_LPWSTR;
    values[0].pwszVal = path;
    values[1].vt = VT_UI1;
    values[1].bVal = MQ_TRANSACTIONAL;
    MQQUEUEPROPS properties = {2, ids, values, nullptr};
    DWORD length = 256;
    check(MQCreateQueue(nullptr, &properties, name, &length), "MQCreateQueue");
}

/// A job is named for how often it will fail.
void send_job(ULONG failures) {
    MSGPROPID id = PROPID_M_APPSPECIFIC;
    MQPROPVARIANT value = {};
    value.vt = VT_UI4;
    value.ulVal = failures;
    MQMSGPROPS properties = {1, &id, &value, nullptr};
    check(MQSendMessage(Queue{jobs, MQ_SEND_ACCESS}.handle, &properties, MQ_SINGLE_MESSAGE), "MQSendMessage");
    ++unsettled;
}

}  // namespace

int main() {
    create_queue();
    for (const ULONG failures : {0, 2, 4, 100}) send_job(failures);
    { const std::jthread first{work}, second{work}, timer{bring_back_rested_jobs}; }
    const Queue poison{jobs + L";poison", MQ_RECEIVE_ACCESS};
    for (Job job; read(poison, MQ_ACTION_RECEIVE, MQ_NO_TRANSACTION, job);)
        std::printf("job %u: poison, after %u moves\n", job.failures_to_come, job.moves);
    check(MQDeleteQueue(jobs.c_str()), "MQDeleteQueue");
}
