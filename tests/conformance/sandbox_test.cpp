// The test kit itself, and the cases that need other threads.
#include <functional>
#include <future>
#include <numeric>
#include <optional>

#include "lab.hpp"

namespace conformance {
namespace {

using mqport::testing::Call;

/// Runs `body` on a new thread that has joined COM.
std::future<Value> on_thread(std::function<Value()> body) {
    return std::async(std::launch::async, [body = std::move(body)] {
        must(CoInitializeEx(nullptr, COINIT_MULTITHREADED));
        const std::shared_ptr<void> leave{nullptr, [](void*) { CoUninitialize(); }};
        return body();
    });
}

/// A read on another thread, which waits for ever unless it is given a timeout.
class Waiter {
public:
    explicit Waiter(const Queue& queue, const std::string& method = "Receive", const Value& timeout = omitted)
        : queue_{queue}, outcome_{on_thread([queue = queue, method = method, timeout = timeout] {
              Value read = call(queue, method, {}, {{"ReceiveTimeout", timeout}});
              return read->vt == VT_DISPATCH && read.object() ? get(read.object(), "Label") : read;
          })} {}
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;
    // Closing ends the wait, so that a failed case does not hang.
    ~Waiter() { queue_.GetInterfacePtr()->Close(); }

    /// The label, `nothing` or the failure.
    Value outcome() {
        if (outcome_.wait_for(1min) != std::future_status::ready) return "the read never woke";
        return outcome_.get();
    }

private:
    Queue queue_;
    std::future<Value> outcome_;
};

}  // namespace

TEST_CASE("Each sandbox starts fresh, at the start of 2030", "[sandbox]") {
    for (const char* name : {"localmachine", "localmachine", "Build-7"}) {
        Lab sandbox{name};
        CHECK(std::chrono::system_clock::to_time_t(sandbox.now()) == start_time);
        expect(application(), {{"Machine", name}});
        CHECK_OK(try_create(".\\private$\\orders"));
        sandbox.advance(1h);
        CHECK(std::chrono::system_clock::to_time_t(sandbox.now()) == start_time + 3600);
    }
}

TEST_CASE_METHOD(Lab, "Misusing the sandbox throws", "[sandbox]") {
    add_computer("other");
    const std::function<void()> misuses[] = {
        [] { const Lab second; },
        [&] { add_computer("OTHER"); },
        [&] { add_computer(""); },
        [&] { add_computer("a\\b"); },
        [&] { add_alias("unknown", "alias"); },
        [&] { add_alias("other", "localmachine"); },
        [&] { set_quota("unknown", 1); },
        [&] { set_strict("unknown"); },
        [&] { (void)discards("unknown"); },
        [&] { (void)act_as("unknown"); },
        [&] { advance(-1ms); },
        [&] { cut_link("localmachine", "unknown"); },
        [&] { cut_link("other", "other"); },
        [&] { restore_link("unknown", "other"); },
        [&] { withhold_order_acks("unknown"); },
        [&] { release_order_acks("unknown"); },
        [&] { drop_order_acks("unknown"); },
        [&] { restore_order_acks("unknown"); },
        [&] { fail_next(Call::send, S_OK); },
    };
    for (const auto& misuse : misuses) {
        CAPTURE(&misuse - misuses);
        CHECK_THROWS_AS(misuse(), std::logic_error);
    }
    CHECK_THROWS_AS(Sandbox::add_computer("third", "/dev/null/store"), std::runtime_error);
    create(orders);
    on("other", [] { send_labels(orders, "a"); });
    CHECK(labels(orders) == "a");
}

TEST_CASE_METHOD(Lab, "Messages wait for a computer, or an alias, that comes later", "[sandbox]") {
    send(remote_orders, {{"Journal", MQMSG_DEADLETTER}});
    add_computer("RemoteMachine");
    CHECK(classes(remote_dead_letters) == Classes{MQMSG_CLASS_NACK_BAD_DST_Q});
    create(remote_orders);
    send_labels("DIRECT=TCP:192.0.2.7\\private$\\orders", "a");
    CHECK(labels(remote_orders) == none);
    add_alias("remotemachine", "192.0.2.7");
    CHECK(labels(remote_orders) == "a");
}

TEST_CASE_METHOD(TwoComputers, "act_as nests, and an object stays with its computer", "[sandbox]") {
    QueueInfo info;
    {
        const Acting outer = act_as("REMOTEMACHINE");
        CHECK(on("localmachine", [] { return get(application(), "Machine"); }) == "localmachine");
        CHECK_THROWS_AS(on("localmachine", [] { throw std::range_error{"from the body"}; }),
                        std::range_error);
        info = path_info(".\\private$\\orders");
    }
    expect(application(), {{"Machine", "localmachine"}});
    REQUIRE_OK(info->Create(nullptr, nullptr));
    expect(info, {{"FormatName", remote_orders}});
}

TEST_CASE_METHOD(TwoComputers, "act_as affects only the calling thread", "[sandbox][threads]") {
    const auto machine = [] { return get(application(), "Machine"); };
    const Acting acting = act_as("remotemachine");
    CHECK(on_thread(machine).get() == "localmachine");
    CHECK(on_thread([&] { return on("localmachine", machine); }).get() == "localmachine");
    CHECK(machine() == "remotemachine");
}

TEST_CASE_METHOD(TwoComputers, "A cut link stops both directions, and no other link", "[sandbox]") {
    add_computer("third");
    create(remote_orders);
    cut_link("remotemachine", "localmachine");
    send_labels(remote_orders, "out");
    on("remotemachine", [] { send_labels(admin, "back"); });
    on("third", [] { send_labels(remote_orders + ',' + admin, "third"); });
    CHECK(labels(remote_orders) + ' ' + labels(admin) == "third third");
    heal();
    CHECK(labels(remote_orders) + ' ' + labels(admin) == "third out third back");
}

TEST_CASE_METHOD(TwoComputers, "Links settle even when one of them fills its receiver", "[sandbox]") {
    create(remote_orders);
    cut();
    send(remote_orders, tracked(MQMSG_ACKNOWLEDGMENT_POS_ARRIVAL, {{"Label", "small"}}));
    send(remote_orders, {{"Label", "large"}, {"Body", Bytes(4096)}});
    const Queue acks = reader(admin);
    set_quota("remotemachine", 2);
    heal();
    expect_reads(acks, {{"Receive", "small"}});
    CHECK(labels(remote_orders) == "small");
}

TEST_CASE_METHOD(TwoComputers, "Withheld acknowledgments are released in turn, or lost", "[sandbox]") {
    create(remote_orders, transactional);
    withhold_order_acks("remotemachine");
    CHECK(release_order_acks("remotemachine") == 0);
    send_labels(remote_orders, "a b c", single);
    CHECK(release_order_acks("remotemachine", 2) == 2);
    GENERATE(true, false) ? cut() : drop_order_acks("remotemachine");
    CHECK(release_order_acks("remotemachine") == 0);
    expect(send_info(manage(remote_orders)), {{"EodNoAckCount", 1}});
}

TEST_CASE_METHOD(TwoComputers, "A timed wait moves the clock only until a message comes", "[sandbox]") {
    create(remote_orders);
    send(remote_orders, tracked(MQMSG_ACKNOWLEDGMENT_NACK_RECEIVE, {{"MaxTimeToReceive", 10}}));
    const auto before = now();
    expect(receive(reader(admin), omitted, 60'000), {{"ArrivedTime", date_at(10s)}});
    CHECK(now() - before == 10s);
}

TEST_CASE("A failed send can be tried again", "[sandbox]") {
    Lab sandbox;
    sandbox.create(orders);
    const Queue queue = open(orders, MQ_SEND_ACCESS);
    sandbox.fail_next(Call::send, MQ_ERROR_INSUFFICIENT_RESOURCES);
    CHECK_HR(message()->Send(queue, nullptr), MQ_ERROR_INSUFFICIENT_RESOURCES);
    CHECK_OK(message()->Send(queue, nullptr));
    CHECK(sandbox.contents(orders).size() == 1);
}

TEST_CASE_METHOD(Lab, "fail_next fails calls of its kind in turn, and they do nothing", "[sandbox]") {
    const QueueInfo info = create(orders), spare = path_info(".\\private$\\spare");
    const Queue queue = reader(orders), sender = open(orders, MQ_SEND_ACCESS);
    const Transaction committed = begin(), aborted = begin();
    const Ptr<IDispatch> dispenser{CLSID_MSMQTransactionDispenser};
    const Management management = manage(orders);
    send_labels(orders, "a b");
    struct Step {
        Call kind;
        std::function<Value()> attempt;
        std::string labels_after;
    };
    const Step steps[] = {
        {Call::create_queue, [&] { return call(spare, "Create"); }, "a b"},
        {Call::delete_queue, [&] { return call(spare, "Delete"); }, "a b"},
        {Call::queue_properties, [&] { return call(info, "Refresh"); }, "a b"},
        {Call::queue_properties, [&] { return call(info, "Update"); }, "a b"},
        {Call::open_queue,
         [&] {
             return call(info, "Open", {MQ_SEND_ACCESS, 0});
         },
         "a b"},
        {Call::send,
         [&] {
             return call(message({{"Label", "c"}}), "Send", {sender});
         },
         "a b c"},
        {Call::receive, [&] { return read(queue, "Receive"); }, "b c"},
        {Call::receive, [&] { return read(queue, "ReceiveLastByLookupId"); }, "b"},
        {Call::peek, [&] { return read(queue, "Peek"); }, "b"},
        {Call::purge, [&] { return call(queue, "Purge"); }, ""},
        {Call::begin_transaction, [&] { return call(dispenser, "BeginTransaction"); }, ""},
        {Call::commit, [&] { return call(committed, "Commit"); }, ""},
        {Call::abort, [&] { return call(aborted, "Abort"); }, ""},
        {Call::manage, [&] { return get(management, "MessageCount"); }, ""},
        {Call::manage, [&] { return get(application(), "PrivateQueues"); }, ""},
    };
    for (const Step& step : steps) {
        CAPTURE(&step - steps);
        fail_next(step.kind, MQ_ERROR_SERVICE_NOT_AVAILABLE);
        fail_next(step.kind, E_OUTOFMEMORY);
        CHECK(step.attempt() == failure(MQ_ERROR_SERVICE_NOT_AVAILABLE));
        CHECK(step.attempt() == failure(E_OUTOFMEMORY));
        CHECK(step.attempt()->vt != VT_ERROR);
        CHECK(labels(orders) == step.labels_after);
    }
}

TEST_CASE_METHOD(TwoComputers, "fail_next waits for its kind of call, on any computer", "[sandbox]") {
    fail_next(Call::receive, E_FAIL);
    create(remote_orders);
    send_labels(remote_orders, "a");
    expect_reads(reader(remote_orders), {{"Peek", "a"}, {"Receive", failure(E_FAIL)}, {"Receive", "a"}});
}

TEST_CASE("Objects that outlive their sandbox fail cleanly", "[sandbox]") {
    std::optional<Lab> sandbox{std::in_place};
    const QueueInfo info = sandbox->create(orders, transactional);
    const Queue queue = sandbox->reader(orders), sender = open(orders, MQ_SEND_ACCESS);
    const Transaction transaction = begin();
    const Management management = manage(orders);
    const Application computer = application();
    send_labels(orders, "a b", single);
    const Message received = receive(queue, transaction);
    sandbox.reset();
    if (GENERATE(false, true)) sandbox.emplace().create(orders);

    const Value gone = failure(MQ_ERROR_SERVICE_NOT_AVAILABLE);
    expect_reads(queue, {{"Receive", gone}, {"PeekFirstByLookupId", gone}});
    CHECK(call(received, "Send", {sender}) == gone);
    CHECK(call(info, "Open", {MQ_SEND_ACCESS, 0}) == gone);
    CHECK(call(transaction, "Commit") == gone);
    expect(management, {{"MessageCount", gone}});
    expect(computer, {{"PrivateQueues", gone}});
    expect(received, {{"Label", "a"}});
    CHECK_OK(queue->Close());
}

TEST_CASE_METHOD(TwoComputers, "A blocked read is woken by a send", "[threads]") {
    const std::string name = GENERATE(orders, remote_orders);
    create(name);
    Waiter waiter{reader(name), GENERATE("Receive", "Peek", "ReceiveCurrent", "PeekCurrent")};
    await_blocked_reads();
    advance(24h * 100);
    send_labels(name, "a");
    CHECK(waiter.outcome() == "a");
}

TEST_CASE_METHOD(Lab, "A blocked read is woken by a commit, and by an abort", "[threads]") {
    create(orders, transactional);
    const bool commits = GENERATE(true, false);
    const Transaction transaction = begin();
    send_labels(orders, "a", commits ? Value{transaction} : single);
    receive(reader(orders), transaction);
    Waiter waiter{reader(orders)};
    await_blocked_reads();
    REQUIRE_OK(commits ? commit(transaction) : abort(transaction));
    CHECK(waiter.outcome() == "a");
}

TEST_CASE("Blocked reads are ended by Close, by Delete, and with the sandbox", "[threads][sandbox]") {
    const HRESULT cause =
        GENERATE(MQ_ERROR_OPERATION_CANCELLED, MQ_ERROR_QUEUE_DELETED, MQ_ERROR_SERVICE_NOT_AVAILABLE);
    std::optional<Lab> sandbox{std::in_place};
    const QueueInfo info = sandbox->create(orders);
    const Queue queue = sandbox->reader(orders);
    Waiter receiver{queue}, peeker{queue, "Peek"};
    sandbox->await_blocked_reads(2);
    if (cause == MQ_ERROR_OPERATION_CANCELLED) must(queue->Close());
    if (cause == MQ_ERROR_QUEUE_DELETED) must(info->Delete());
    if (cause == MQ_ERROR_SERVICE_NOT_AVAILABLE) sandbox.reset();
    CHECK(receiver.outcome() == failure(cause));
    CHECK(peeker.outcome() == failure(cause));
}

TEST_CASE_METHOD(Lab, "A timed wait can be made to block until the clock is advanced", "[threads][sandbox]") {
    create(orders);
    advance_on_timed_wait(false);
    Waiter brief{reader(orders), "Peek", 1000}, patient{reader(orders), "Peek", 1001};
    await_blocked_reads(2);
    CHECK(std::chrono::system_clock::to_time_t(now()) == start_time);
    advance(1s);
    CHECK(brief.outcome() == nothing);
    send_labels(orders, "a");
    CHECK(patient.outcome() == "a");
}

TEST_CASE_METHOD(Lab, "Competing receivers get each message once", "[threads]") {
    constexpr LONG total = 200;
    create(orders);
    const Queue shared = reader(orders);
    std::vector<std::vector<LONG>> taken(4);
    std::vector<std::future<Value>> receivers;
    receivers.reserve(taken.size());
    for (auto& mine : taken) {
        // Two share a handle, and two have their own. Each stops at a negative number.
        receivers.push_back(on_thread([&mine, queue = receivers.size() < 2 ? shared : reader(orders)] {
            for (LONG number = 0;
                 (number = get(receive(queue, omitted, omitted), "AppSpecific").number()) >= 0;)
                mine.push_back(number);
            return empty;
        }));
    }
    await_blocked_reads(taken.size());
    std::vector<LONG> sent(total), received;
    std::iota(sent.begin(), sent.end(), 0);
    for (const LONG number : sent) send(orders, {{"AppSpecific", number}});
    for (std::size_t i = 0; i < taken.size(); ++i) send(orders, {{"AppSpecific", -1}});
    for (auto& receiver : receivers) receiver.get();
    for (const auto& mine : taken) {
        CHECK(std::is_sorted(mine.begin(), mine.end()));
        received.insert(received.end(), mine.begin(), mine.end());
    }
    std::sort(received.begin(), received.end());
    CHECK(received == sent);
}

}  // namespace conformance
