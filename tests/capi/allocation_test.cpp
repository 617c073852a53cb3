// Each allocation of each function fails in turn. Every failure must be E_OUTOFMEMORY, and when the call at
// last succeeds, everything must be as if it had been made once.
#include "props.hpp"
#include "support/failing_allocation.hpp"

namespace capi {
namespace {

using mqport::tests::Shortage;

/// Everything that an attempt needs is made beforehand, so that only the library allocates.
struct Starved : Lab {
    Starved() {
        must(try_create(".\\published"));
        for (const char* label : {"a", "b"}) send(orders, {{"Label", label}, {"Body", "some text to carry"}});
        first = first_lookup_id(source);
    }

    const QueueInfo info = create(orders);
    const std::wstring name = wide(orders), object = L"QUEUE=" + name;
    const Opened sender{orders, MQ_SEND_ACCESS}, source{orders, MQ_RECEIVE_ACCESS},
        aside{orders + ";s", MQ_MOVE_ACCESS};
    Props set;
    ULONGLONG first = 0;
    HANDLE made = nullptr;
    OVERLAPPED overlapped{};
    WCHAR buffer[99]{};
    DWORD length = 99;
};

struct Attempt {
    const char* name;
    void (*prepare)(Props&);
    HRESULT (*make)(Starved&);
    const char* labels = "a b";
};

void no_properties(Props&) {}
void whole_message(Props& set) { set.buffer(PROPID_M_LABEL, 9).bytes(PROPID_M_BODY, Bytes(99)); }

const Attempt attempts[] = {
    {"MQCreateQueue", [](Props& set) { set.text(PROPID_Q_PATHNAME, ".\\private$\\a new queue"); },
     [](Starved& s) { return MQCreateQueue(nullptr, s.set, s.buffer, &s.length); }},
    {"MQGetQueueProperties",
     [](Props& set) {
         set.want({PROPID_Q_PATHNAME, PROPID_Q_TYPE, PROPID_Q_LABEL});
     },
     [](Starved& s) { return MQGetQueueProperties(s.name.c_str(), s.set); }},
    {"MQSetQueueProperties", [](Props& set) { set.text(PROPID_Q_LABEL, "a label that is long enough"); },
     [](Starved& s) { return MQSetQueueProperties(s.name.c_str(), s.set); }},
    {"MQOpenQueue", no_properties,
     [](Starved& s) {
         const HRESULT result = MQOpenQueue(s.name.c_str(), MQ_PEEK_ACCESS, MQ_DENY_NONE, &s.made);
         return FAILED(result) ? result : MQCloseQueue(s.made);
     }},
    {"MQCreateCursor", no_properties, [](Starved& s) { return MQCreateCursor(s.source, &s.made); }},
    {"MQSendMessage", [](Props& set) { set.text(PROPID_M_LABEL, "n").bytes(PROPID_M_BODY, Bytes(99)); },
     [](Starved& s) { return MQSendMessage(s.sender, s.set, nullptr); }, "a b n"},
    {"MQReceiveMessage", whole_message, [](Starved& s) { return take(s.source, s.set); }, "b"},
    {"MQReceiveMessage, overlapped", whole_message,
     [](Starved& s) {
         return MQReceiveMessage(s.source, INFINITE, MQ_ACTION_RECEIVE, s.set, &s.overlapped, nullptr,
                                 nullptr, nullptr);
     },
     "b"},
    {"MQMoveMessage", no_properties,
     [](Starved& s) { return MQMoveMessage(s.source, s.aside, s.first, nullptr); }, "b"},
    {"MQPurgeQueue", no_properties, [](Starved& s) { return MQPurgeQueue(s.source); }, ""},
    {"MQMgmtGetInfo",
     [](Props& set) {
         set.want({PROPID_MGMT_QUEUE_PATHNAME, PROPID_MGMT_QUEUE_SUBQUEUE_NAMES,
                   PROPID_MGMT_QUEUE_EOD_SOURCE_INFO});
     },
     [](Starved& s) { return MQMgmtGetInfo(nullptr, s.object.c_str(), s.set); }},
    {"MQLocateBegin and MQLocateNext",
     [](Props& set) {
         set.want({PROPID_Q_PATHNAME, PROPID_Q_INSTANCE});
     },
     [](Starved& s) {
         MQQUEUEPROPS* set = s.set;
         MQCOLUMNSET columns{set->cProp, set->aPropID};
         DWORD count = set->cProp;
         HRESULT result = MQLocateBegin(nullptr, nullptr, &columns, nullptr, &s.made);
         if (FAILED(result)) return result;
         result = MQLocateNext(s.made, &count, set->aPropVar);
         MQLocateEnd(s.made);
         return result;
     }},
    {"MQPortCreateDistributionList", no_properties,
     [](Starved& s) { return MQPortCreateDistributionList(s.name.c_str(), s.buffer, &s.length); }},
};

}  // namespace

TEST_CASE("Running out of memory in the C API loses and leaks nothing", "[allocation]") {
    const Shortage shortage = GENERATE(Shortage::brief, Shortage::lasting);
    for (const Attempt& attempt : attempts) {
        CAPTURE(attempt.name, shortage);
        // The first round makes whatever the library keeps for good.
        std::ptrdiff_t leaked = 0;
        std::size_t failures = 0, surprises = 0;
        for (int round = 0; round < 2; ++round) {
            SetErrorInfo(0, nullptr);
            leaked = -mqport::tests::live_allocations();
            {
                Starved scene;
                attempt.prepare(scene.set);
                bool is_done = false;
                failures = mqport::tests::fail_each_allocation(
                    shortage, [&] { return is_done ? MQ_OK : attempt.make(scene); },
                    [&](HRESULT result, bool /*failed*/) {
                        is_done = result == MQ_OK;
                        surprises += !is_done && result != E_OUTOFMEMORY;
                    });
                surprises += !is_done || scene.labels(orders) != attempt.labels;
            }
            SetErrorInfo(0, nullptr);
            leaked += mqport::tests::live_allocations();
        }
        CHECK(failures > 0);
        CHECK(surprises == 0);
        CHECK(leaked == 0);
    }
}

}  // namespace capi
