// Each allocation of each main operation fails in turn. Every failure must be E_OUTOFMEMORY, and when the
// call at last succeeds, everything must be as if it had been made once.
#include "conformance/user_objects.hpp"
#include "support/failing_allocation.hpp"

namespace robustness {
namespace {

using namespace conformance;
using mqport::Variant;
using mqport::tests::live_allocations;
using mqport::tests::Shortage;

const std::string ledger = local("ledger");

/// Everything that an attempt needs is made beforehand, so that only the library allocates.
struct Scene : Lab {
    Scene() {
        create(admin);
        create(ledger, transactional);
        for (const char* label : {"a", "b"})
            send(orders, tracked(MQMSG_ACKNOWLEDGMENT_FULL_RECEIVE,
                                 {{"Label", label}, {"Body", "some text to carry"}}));
        send_labels(ledger, "t", single);
    }

    /// The labels in each queue. An acknowledgment has the label of its message.
    std::string state() {
        const bool exists = SUCCEEDED(try_open(orders, MQ_PEEK_ACCESS));
        return "orders: " + (exists ? labels(orders) + "; journal: " + labels(orders + ";JOURNAL") : "gone") +
               "; ledger: " + labels(ledger) + "; acks: " + labels(admin);
    }

    const QueueInfo info = create(orders, false, {{"Journal", 1}});
    const Value at_once = 0;
    const Message outgoing =
        message({{"Label", "n"}, {"Body", "some text to carry"}, {"Delivery", MQMSG_DELIVERY_RECOVERABLE}});
    Queue queue;
    Transaction transaction;
    Ptr<IDispatch> object;
    Value argument;
    std::optional<Listener> listener;
    std::optional<NoteClass> note_class;
    // Where attempts put their results.
    Message received;
    Variant result;
};

const std::string untouched = "orders: a b; journal: ; ledger: t; acks: ";
const std::string first_received = "orders: b; journal: a; ledger: t; acks: a";
std::string ledger_holding(const std::string& labels) {
    return "orders: a b; journal: ; ledger: " + labels + "; acks: ";
}

struct Operation {
    const char* name;
    void (*prepare)(Scene&);
    HRESULT (*attempt)(Scene&);
    /// Checks what the call gave, and finishes what it began.
    bool (*succeeded)(Scene&);
    std::string state = untouched;
};

void as_it_is(Scene&) {}
void open_reader(Scene& s) { s.queue = s.reader(orders); }
bool nothing_more(Scene&) { return true; }
bool got_first(Scene& s) { return get(s.received, "Label") == "a"; }
bool commits(Scene& s) { return commit(s.transaction) == S_OK; }

void send_and_receive_in_transaction(Scene& s) {
    s.transaction = begin();
    send(ledger, s.outgoing, s.transaction);
    receive(s.reader(ledger), s.transaction);
}

void enlist(Scene& s, LONG access) {
    s.queue = open(ledger, access);
    s.argument = s.transaction = begin();
}

/// Calls a member of `object` as a script would.
HRESULT invoke(Scene& s, const wchar_t* name, const Value* argument = nullptr) {
    DISPID id = 0;
    auto* names = const_cast<wchar_t*>(name);
    if (const HRESULT found = s.object->GetIDsOfNames(IID_NULL, &names, 1, 0, &id); FAILED(found))
        return found;
    DISPPARAMS given{argument ? argument->ptr() : nullptr, nullptr, argument ? 1U : 0U, 0};
    EXCEPINFO exception{};
    const HRESULT code = s.object->Invoke(id, IID_NULL, 0, DISPATCH_METHOD | DISPATCH_PROPERTYGET, &given,
                                          s.result.put(), &exception, nullptr);
    for (BSTR text : {exception.bstrSource, exception.bstrDescription, exception.bstrHelpFile})
        SysFreeString(text);
    return code == DISP_E_EXCEPTION ? exception.scode : code;
}

void manage_outgoing(Scene& s) {
    send(remote_orders, s.outgoing, single);
    s.object = manage(remote_orders);
}

void publish(Scene& s) {
    must(try_create(".\\published"));
    s.object = Ptr<IDispatch>{CLSID_MSMQQuery};
}

const Operation operations[] = {
    {"CoCreateInstance", as_it_is,
     [](Scene& s) {
         return CoCreateInstance(CLSID_MSMQMessage, nullptr, CLSCTX_ALL, IID_PPV_ARGS(&s.received));
     },
     [](Scene& s) { return get(s.received, "Priority") == 3; }},
    {"Create",
     [](Scene& s) {
         s.object = path_info(".\\published", {{"Label", "a label of some length"}});
     },
     [](Scene& s) { return invoke(s, L"Create"); },
     [](Scene&) { return get(path_info(".\\published"), "Label") == "a label of some length"; }},
    {"Update", [](Scene& s) { must(s.info->put_Quota(9)); }, [](Scene& s) { return s.info->Update(); },
     [](Scene&) { return get(queue_info(orders), "Quota") == 9; }},
    {"Delete", as_it_is, [](Scene& s) { return s.info->Delete(); }, nothing_more,
     "orders: gone; ledger: t; acks: a b"},
    {"Open", as_it_is,
     [](Scene& s) { return s.info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE, &s.queue); },
     [](Scene&) { return try_open(orders, MQ_RECEIVE_ACCESS) == MQ_ERROR_SHARING_VIOLATION; }},
    {"Close", open_reader, [](Scene& s) { return s.queue->Close(); },
     [](Scene&) { return try_open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE) == S_OK; }},
    {"Send", [](Scene& s) { s.queue = open(orders, MQ_SEND_ACCESS); },
     [](Scene& s) { return s.outgoing->Send(s.queue, nullptr); }, nothing_more,
     "orders: a b n; journal: ; ledger: t; acks: "},
    {"Send to two queues",
     [](Scene& s) {
         put_all(s.object = Destination{CLSID_MSMQDestination}, {{"FormatName", orders + "," + admin}});
     },
     [](Scene& s) { return s.outgoing->Send(s.object, nullptr); }, nothing_more,
     "orders: a b n; journal: ; ledger: t; acks: n"},
    {"Receive", open_reader,
     [](Scene& s) { return s.queue->Receive(nullptr, nullptr, nullptr, nullptr, nullptr, &s.received); },
     got_first, first_received},
    {"ReceiveCurrent by IDispatch", [](Scene& s) { s.object = s.reader(orders); },
     [](Scene& s) { return invoke(s, L"ReceiveCurrent"); },
     [](Scene& s) { return get(s.result.pdispVal, "Label") == "a"; }, first_received},
    {"PeekNext", [](Scene& s) { read(s.queue = s.reader(orders), "PeekCurrent"); },
     [](Scene& s) { return s.queue->PeekNext(nullptr, nullptr, s.at_once.ptr(), nullptr, &s.received); },
     [](Scene& s) { return get(s.received, "Label") == "b"; }},
    {"Purge", open_reader, [](Scene& s) { return s.queue->Purge(); }, nothing_more,
     "orders: ; journal: ; ledger: t; acks: a b"},
    {"Body", [](Scene& s) { s.object = s.outgoing; }, [](Scene& s) { return invoke(s, L"Body"); },
     [](Scene& s) { return Value{s.result} == "some text to carry"; }},
    {"An object as Body",
     [](Scene& s) {
         s.note_class.emplace([] { return new Note<IPersistStream>; });
         s.argument = unknown(new Note<IPersistStream>{42});
     },
     [](Scene& s) {
         const HRESULT code = s.outgoing->put_Body(*s.argument.ptr());
         return FAILED(code) ? code : s.outgoing->get_Body(s.result.put());
     },
     [](Scene& s) { return static_cast<Note<IPersistStream>*>(s.result.punkVal)->number == 42; }},

    {"BeginTransaction", [](Scene& s) { s.object = Ptr<IDispatch>{CLSID_MSMQTransactionDispenser}; },
     [](Scene& s) { return invoke(s, L"BeginTransaction"); },
     [](Scene& s) { return call(s.result.pdispVal, "Commit") == empty; }},
    {"Send in a transaction", [](Scene& s) { enlist(s, MQ_SEND_ACCESS); },
     [](Scene& s) { return s.outgoing->Send(s.queue, s.argument.ptr()); }, commits, ledger_holding("t n")},
    {"Receive in a transaction", [](Scene& s) { enlist(s, MQ_RECEIVE_ACCESS); },
     [](Scene& s) {
         return s.queue->Receive(s.argument.ptr(), nullptr, nullptr, s.at_once.ptr(), nullptr, &s.received);
     },
     [](Scene& s) { return s.received && commits(s); }, ledger_holding("")},
    {"Send to another computer",
     [](Scene& s) {
         s.add_computer("remotemachine");
         s.create(remote_orders, transactional);
         s.queue = open(remote_orders, MQ_SEND_ACCESS);
     },
     [](Scene& s) { return s.outgoing->Send(s.queue, single.ptr()); },
     [](Scene& s) {
         s.advance(1min);
         return s.labels(remote_orders) == "n" && get(manage(remote_orders), "MessageCount") == 0;
     }},
    {"Commit", send_and_receive_in_transaction, [](Scene& s) { return commit(s.transaction); }, nothing_more,
     ledger_holding("n")},
    {"Abort", send_and_receive_in_transaction, [](Scene& s) { return abort(s.transaction); }, nothing_more},
    {"The last release of a transaction", send_and_receive_in_transaction,
     [](Scene& s) { return static_cast<HRESULT>(s.transaction.Detach()->Release()); }, nothing_more},

    {"Init",
     [](Scene& s) {
         s.object = Management{CLSID_MSMQManagement};
         s.argument = orders;
     },
     [](Scene& s) {
         return Management { s.object } -> Init(nullptr, nullptr, s.argument.ptr());
     },
     [](Scene& s) { return get(s.object, "MessageCount") == 2; }},
    {"Pause", manage_outgoing, [](Scene& s) { return invoke(s, L"Pause"); },
     [](Scene& s) { return get(s.object, "State") == MQ_QUEUE_STATE_ONHOLD; }},
    {"EodGetSendInfo", manage_outgoing, [](Scene& s) { return invoke(s, L"EodGetSendInfo"); },
     [](Scene& s) { return get(s.result.pdispVal, "EodNextSeq.SeqNo") == 1; }},
    {"PrivateQueues", [](Scene& s) { s.object = application(); },
     [](Scene& s) { return invoke(s, L"PrivateQueues"); },
     [](Scene& s) { return Value{s.result}.elements().size() == 3; }},
    {"Item",
     [](Scene& s) {
         manage_outgoing(s);
         s.object = send_info(s.object);
         s.argument = "EodNoAckCount";
     },
     [](Scene& s) { return invoke(s, L"Item", &s.argument); }, [](Scene& s) { return Value{s.result} == 0; }},
    {"An enumeration",
     [](Scene& s) {
         manage_outgoing(s);
         s.object = send_info(s.object);
     },
     [](Scene& s) {
         const HRESULT code = invoke(s, L"_NewEnum");
         Variant elements[11];
         return FAILED(code) ? code : IEnumVARIANTPtr { s.result.punkVal } -> Next(11, elements, nullptr);
     },
     nothing_more},

    {"Advise", [](Scene& s) { must(s.listener.emplace().point->Unadvise(s.listener->cookie)); },
     [](Scene& s) { return s.listener->point->Advise(s.listener->sink.get(), &s.listener->cookie); },
     [](Scene& s) { return s.listener->sink->references() == 2; }},
    {"EnumConnections", [](Scene& s) { s.listener.emplace(); },
     [](Scene& s) {
         IEnumConnectionsPtr connections;
         return s.listener->point->EnumConnections(&connections);
     },
     [](Scene& s) { return s.listener->sink->references() == 2; }},
    {"EnableNotification",
     [](Scene& s) {
         open_reader(s);
         s.listener.emplace();
     },
     [](Scene& s) { return s.listener->arm(s.queue); },
     [](Scene& s) {
         Listener::drain();
         return s.listener->sink->untaken() == 1 && s.listener->sink->next().id == arrived;
     }},
    {"LookupQueue", publish, [](Scene& s) { return invoke(s, L"LookupQueue"); },
     [](Scene& s) { return get(s.result.pdispVal, "Next.PathName") == "localmachine\\published"; }},
    {"Next",
     [](Scene& s) {
         publish(s);
         s.object = call(s.object, "LookupQueue").object();
     },
     [](Scene& s) { return invoke(s, L"Next"); },
     [](Scene& s) { return get(s.result.pdispVal, "PathName") == "localmachine\\published"; }},
};

/// The library's thread lets go of a notification a moment after delivering it.
bool returns_to(std::ptrdiff_t blocks) {
    SetErrorInfo(0, nullptr);
    for (int i = 0; i < 30'000 && live_allocations() > blocks; ++i) std::this_thread::sleep_for(1ms);
    return live_allocations() <= blocks;
}

/// Makes no assertion, since those allocate. Gives the first fault, or nothing.
std::string first_fault(const Operation& operation, Shortage shortage) {
    std::optional<Scene> scene;
    operation.prepare(scene.emplace());
    std::string fault;
    const auto inspect = [&](HRESULT code, bool allocation_failed) {
        if (code == E_OUTOFMEMORY && allocation_failed) return;
        if (fault.empty()) {
            if (code != S_OK) {
                fault = "it gave " + mqport::hresult_name(code) + ": " + error_text(code);
            } else if (!operation.succeeded(*scene)) {
                fault = "its result is wrong";
            } else if (const std::string state = scene->state(); state != operation.state) {
                fault = "it left " + state;
            }
        }
        // The call got by without that allocation, so the next attempt needs a fresh start.
        scene.reset();
        if (allocation_failed) operation.prepare(scene.emplace());
    };
    const std::size_t failures = mqport::tests::fail_each_allocation(
        shortage, [&] { return operation.attempt(*scene); }, inspect);
    return failures == 0 ? "no allocation failed" : fault;
}

}  // namespace

TEST_CASE("Running out of memory at any point loses and leaks nothing", "[allocation]") {
    {
        // What the library keeps for the life of the process is made here, before anything is counted.
        const Scene first;
        Listener::drain();
    }
    for (const Operation& operation : operations) {
        for (const Shortage shortage : {Shortage::brief, Shortage::lasting}) {
            CAPTURE(operation.name, shortage);
            const std::ptrdiff_t before = live_allocations();
            const std::string fault = first_fault(operation, shortage);
            const bool leaked = fault.empty() && !returns_to(before);
            // NOLINTNEXTLINE(readability-container-size-empty): a failure should print the fault.
            CHECK(fault == std::string{});
            CHECK_FALSE(leaked);
        }
    }
}

}  // namespace robustness
