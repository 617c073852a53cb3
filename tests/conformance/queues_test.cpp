// Creating, opening and deleting queues, their limits, and their names ([MS-MQMQ] 2.1).
// See also [MC-MQAC] 3.10.4.1, and [MS-MQDMPR] 3.1.7.1.5 for opening.
#include <sstream>

#include "lab.hpp"

namespace conformance {
namespace {

const std::string some_guid = "01234567-89ab-cdef-0123-456789abcdef";

}  // namespace

TEST_CASE_METHOD(Lab, "Denying receive excludes other receivers and nothing else") {
    struct Use {
        LONG access, share;
    };
    const Use sender{MQ_SEND_ACCESS, MQ_DENY_NONE}, peeker{MQ_PEEK_ACCESS, MQ_DENY_NONE};
    const Use receiver{MQ_RECEIVE_ACCESS, MQ_DENY_NONE};
    const Use sole_receiver{MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE};
    const Use denying_peeker{MQ_PEEK_ACCESS, MQ_DENY_RECEIVE_SHARE};
    const Use uses[] = {sender, peeker, receiver, sole_receiver, denying_peeker};
    // A row for the handle that is open, and a column for the one that is refused.
    const char* const refused[] = {".....", ".....", "...xx", "..xxx", "..xx."};
    create(orders);
    for (int held = 0; held < 5; ++held) {
        for (int next = 0; next < 5; ++next) {
            CAPTURE(held, next);
            const Queue queue = open(orders, uses[held].access, uses[held].share);
            CHECK_HR(try_open(orders, uses[next].access, uses[next].share),
                     refused[held][next] == 'x' ? MQ_ERROR_SHARING_VIOLATION : S_OK);
            REQUIRE_OK(queue->Close());
            CHECK_OK(try_open(orders, uses[next].access, uses[next].share));
        }
    }
}

TEST_CASE_METHOD(Lab, "Send access combines with nothing") {
    create(orders);
    CHECK_HR(try_open(orders, MQ_SEND_ACCESS, MQ_DENY_RECEIVE_SHARE), MQ_ERROR_UNSUPPORTED_ACCESS_MODE);
    for (const LONG access : {MQ_SEND_ACCESS | MQ_ADMIN_ACCESS, MQ_SEND_ACCESS | MQ_RECEIVE_ACCESS, 0, -1})
        CHECK_HR(try_open(orders, access), MQ_ERROR_UNSUPPORTED_ACCESS_MODE);
}

TEST_CASE_METHOD(TwoComputers, "Admin access opens the outgoing queue") {
    create(remote_orders);
    cut();
    send_labels(remote_orders, "a b");
    expect_reads(open(remote_orders, MQ_ADMIN_ACCESS | MQ_PEEK_ACCESS),
                 {{"Peek", "a"}, {"Receive", failure(MQ_ERROR_ACCESS_DENIED)}});
    expect_reads(open(remote_orders, MQ_ADMIN_ACCESS | MQ_RECEIVE_ACCESS), {{"Receive", "a"}});
    heal();
    CHECK(labels(remote_orders) == "b");
}

TEST_CASE_METHOD(TwoComputers, "What each kind of name may be opened for") {
    create(orders);
    create(remote_orders);
    constexpr HRESULT missing = MQ_ERROR_QUEUE_NOT_FOUND, refused = MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION;
    const std::tuple<std::string, HRESULT, HRESULT> names[] = {
        {orders, S_OK, S_OK},
        {local("missing"), missing, missing},
        {"PUBLIC=" + some_guid, missing, missing},
        {"PRIVATE=" + machine_id("localmachine") + "\\fffffff0", missing, missing},
        {remote_orders, S_OK, MQ_ERROR_REMOTE_MACHINE_NOT_AVAILABLE},
        {"DIRECT=OS:unheard-of\\orders", S_OK, MQ_ERROR_REMOTE_MACHINE_NOT_AVAILABLE},
        {orders + ',' + admin, S_OK, refused},
        {orders + ',' + local("missing"), missing, refused},
        {orders + ";JOURNAL", refused, S_OK},
        {dead_letters, refused, S_OK},
        {dead_transactions, refused, S_OK},
        {computer_journal, refused, S_OK},
        {"DL=" + some_guid, missing, refused},
        {"DL=" + some_guid + "@example.test", missing, refused},
        {"DIRECT=HTTP://host.test/msmq/private$/orders", refused, refused},
        {"DIRECT=HTTPS://host.test:8443/msmq\\private$\\orders", refused, refused},
        {"MULTICAST=234.1.1.1:8001", refused, refused},
        {"CONNECTOR=" + some_guid, refused, refused},
    };
    for (const auto& row : names) {
        CAPTURE(std::get<0>(row));
        CHECK_HR(try_open(std::get<0>(row), MQ_SEND_ACCESS), std::get<1>(row));
        CHECK_HR(try_open(std::get<0>(row), MQ_RECEIVE_ACCESS), std::get<2>(row));
    }
}

TEST_CASE_METHOD(Lab, "Deleting a queue kills its handles for good") {
    const QueueInfo info = create(orders);
    const Queue receiver = open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE);
    const Queue sender = open(orders, MQ_SEND_ACCESS);
    send_labels(orders, "old");
    REQUIRE_OK(info->Delete());
    CHECK_HR(info->Delete(), MQ_ERROR_QUEUE_NOT_FOUND);
    if (GENERATE(false, true)) {
        create(orders);
        send_labels(orders, "new");
        expect_reads(reader(orders), {{"Peek", "new"}});
    }
    const Value deleted = failure(MQ_ERROR_QUEUE_DELETED);
    expect_reads(receiver, {{"Receive", deleted}, {"PeekCurrent", deleted}, {"PeekLastByLookupId", deleted}});
    CHECK_HR(message()->Send(sender, nullptr), MQ_ERROR_QUEUE_DELETED);
    CHECK_OK(receiver->Close());
    CHECK_OK(sender->Close());
}

TEST_CASE_METHOD(TwoComputers, "Purge spares a held message until its transaction aborts") {
    const bool commits = GENERATE(true, false);
    create(orders, transactional);
    send(orders, tracked(MQMSG_ACKNOWLEDGMENT_FULL_RECEIVE), single);
    const Queue queue = reader(orders);
    const Transaction transaction = begin();
    receive(queue, transaction);
    REQUIRE_OK(queue->Purge());
    CHECK(labels(admin) == none);
    REQUIRE_OK(commits ? commit(transaction) : abort(transaction));
    CHECK(labels(orders) == none);
    CHECK(classes(admin) == Classes{commits ? MQMSG_CLASS_ACK_RECEIVE : MQMSG_CLASS_NACK_Q_PURGED});
}

TEST_CASE_METHOD(Lab, "A quota counts kilobytes of 1,024, and only stops later arrivals") {
    const QueueInfo info = create(orders, false, {{"Quota", 1000}});
    send(orders, {{"Label", "fits"}, {"Body", Bytes(1'010'000)}});
    send(orders, {{"Label", "over"}, {"Body", Bytes(15'000)}});
    send_labels(orders, "small");
    put_all(info, {{"Quota", 1}});
    REQUIRE_OK(info->Update());
    send_labels(orders, "late");
    CHECK(labels(orders) == "fits small");
    REQUIRE_OK(reader(orders)->Purge());
    send_labels(orders, "room");
    CHECK(labels(orders) == "room");
}

TEST_CASE_METHOD(TwoComputers, "The sending computer's quota fails the Send") {
    create(orders);
    cut();
    set_quota("localmachine", 10);
    const Message large = message({{"Body", Bytes(4000)}});
    for (const auto& queue : {orders, remote_orders}) CHECK_OK(try_send(queue, large));
    for (const auto& queue : {orders, remote_orders})
        CHECK_HR(try_send(queue, large), MQ_ERROR_INSUFFICIENT_RESOURCES);
    set_quota("localmachine", INFINITE);
    CHECK_OK(try_send(orders, large));
    CHECK(contents(orders).size() == 2);
}

TEST_CASE_METHOD(TwoComputers, "A message is at most 4 MB with its headers") {
    constexpr std::size_t limit = 0x400000;
    const std::string queue = GENERATE(orders, remote_orders);
    create(queue);
    for (const Message& large :
         {tracked(every_ack, {{"Body", Bytes(limit)}}), tracked(every_ack, {{"Body", Bytes(limit * 2)}}),
          message({{"Body", Bytes(limit / 2)}, {"Extension", Bytes(limit / 2)}})}) {
        CHECK_HR(try_send(queue, large), MQ_ERROR_INSUFFICIENT_RESOURCES);
        expect(large, {{"Id", Bytes(20)}});
    }
    CHECK(labels(queue) + labels(admin) + labels(dead_letters) == none);
    const Bytes largest(limit - 4096, 0x5A);
    send(queue, {{"Body", largest}});
    expect(only(queue), {{"Body", largest}});
}

TEST_CASE_METHOD(Lab, "A queue's properties start at their defaults") {
    advance(5s);
    REQUIRE_OK(try_create(".\\private$\\orders"));
    CHECK_HR(try_create(".\\PRIVATE$\\Orders"), MQ_ERROR_QUEUE_EXISTS);
    for (const QueueInfo& info : {path_info(".\\private$\\orders"), queue_info(orders)}) {
        expect(info, {{"Label", ""}, {"Quota", -1}, {"JournalQuota", -1}, {"Journal", 0}, {"PrivLevel", 1}});
        expect(info, {{"BasePriority", 0}, {"Authenticate", 0}, {"MulticastAddress", ""}});
        expect(info, {{"IsTransactional", i2(0)}, {"IsTransactional2", false}, {"IsWorldReadable2", false}});
        expect(info, {{"FormatName", orders}, {"CreateTime", date_at(5s)}, {"ModifyTime", date_at(5s)}});
        expect(info, {{"ServiceTypeGuid", "{00000000-0000-0000-0000-000000000000}"},
                      {"PathNameDNS", "localmachine\\private$\\orders"}});
    }
}

TEST_CASE_METHOD(Lab, "Puts reach the queue only by Create or Update") {
    const Properties given{{"Label", L"注文"},
                           {"Quota", 10},
                           {"JournalQuota", 20},
                           {"Journal", 1},
                           {"BasePriority", -5},
                           {"PrivLevel", 0},
                           {"Authenticate", 1},
                           {"MulticastAddress", "234.1.1.1:8001"},
                           {"ServiceTypeGuid", "{01234567-0123-4567-8901-234567890123}"}};
    const QueueInfo info = create(orders, transactional, given);
    const QueueInfo loaded = queue_info(orders), not_yet_loaded = queue_info(orders);
    expect(loaded, given);
    expect(loaded, {{"IsTransactional", i2(1)}, {"IsTransactional2", true}});

    put_all(info, {{"Label", "changed"}});
    expect(queue_info(orders), given);
    advance(9s);
    REQUIRE_OK(info->Update());
    expect(not_yet_loaded, {{"Label", "changed"}, {"Quota", 10}});
    expect(loaded, given);
    REQUIRE_OK(loaded->Refresh());
    expect(loaded, {{"Label", "changed"}, {"CreateTime", date_at(0s)}, {"ModifyTime", date_at(9s)}});
}

TEST_CASE_METHOD(Lab, "PathName and FormatName replace each other") {
    create(orders, false, {{"Label", "orders"}});
    create(admin, false, {{"Label", "admin"}});
    const QueueInfo info = path_info(".\\private$\\orders");
    expect(info, {{"Label", "orders"}});
    put_all(info, {{"FormatName", admin}});
    expect(info, {{"Label", "admin"}});
    put_all(info, {{"PathName", ".\\private$\\orders"}});
    expect(info, {{"FormatName", orders}, {"Label", "orders"}});
    put_all(info, {{"FormatName", local("missing")}});
    expect(info, {{"PathName", ""}});
    CHECK_HR(info->Refresh(), MQ_ERROR_QUEUE_NOT_FOUND);
}

TEST_CASE_METHOD(Lab, "A queue property out of range is refused") {
    const std::tuple<const char*, Value, Value> limits[] = {
        {"BasePriority", 32767, 32768},
        {"BasePriority", -32768, -32769},
        {"Journal", 1, 2},
        {"Authenticate", 1, 2},
        {"PrivLevel", 2, 3},
        {"Label", std::string(124, 'x'), std::string(125, 'x')},
        {"MulticastAddress", "239.1.1.1:1", "240.1.1.1:1"},
    };
    const QueueInfo info = path_info(".\\private$\\orders");
    for (const auto& [name, last, beyond] : limits) {
        put_all(info, {{name, last}});
        check_value(name, failure(put(info, name, beyond)), failure(MQ_ERROR_ILLEGAL_PROPERTY_VALUE));
        expect(info, {{name, last}});
    }
}

TEST_CASE_METHOD(TwoComputers, "Another computer's queues cannot be created or deleted") {
    create(remote_orders);
    const std::string path = "remotemachine\\private$\\orders";
    CHECK_HR(try_create(path + '2'), MQ_ERROR_ILLEGAL_QUEUE_PATHNAME);
    CHECK_HR(try_create("remotemachine\\public"), MQ_ERROR_MACHINE_NOT_FOUND);
    CHECK_HR(path_info(path)->Delete(), MQ_ERROR_ILLEGAL_QUEUE_PATHNAME);
    CHECK_HR(queue_info(remote_orders)->Delete(), MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION);
    CHECK(call(path_info(path), "Open", {MQ_SEND_ACCESS, 0}) == failure(MQ_ERROR_ILLEGAL_QUEUE_PATHNAME));
    expect(path_info("remotemachine\\public"), {{"FormatName", "DIRECT=OS:remotemachine\\public"}});
    CHECK(labels(remote_orders) == none);
}

TEST_CASE_METHOD(Lab, "Names are taken as people type them") {
    create(orders);
    add_alias("localmachine", "192.0.2.1");
    const Queue queue = reader(orders);
    for (const char* path :
         {".\\private$\\orders", ".\\PRIVATE$\\Orders", "LocalMachine\\Private$\\ORDERS",
          "localhost\\private$\\orders", "  .\\private$\\orders\t", ".\\private$\\orders\r\n"}) {
        CAPTURE(path);
        const Value sender = call(path_info(path), "Open", {MQ_SEND_ACCESS, 0});
        CHECK_OK(message({{"Label", "a"}})->Send(sender.object(), nullptr));
        expect_reads(queue, {{"Receive", "a"}});
    }
    for (const char* name :
         {"direct=os:.\\private$\\orders", "Direct=Os:LOCALMACHINE\\Private$\\Orders",
          "DIRECT=TCP:127.0.0.1\\private$\\orders", "direct=tcp:192.0.2.1\\private$\\orders",
          " DIRECT=OS:.\\private$\\orders \r\n"}) {
        CAPTURE(name);
        send_labels(name, "a");
        expect_reads(queue, {{"Receive", "a"}});
    }
}

TEST_CASE_METHOD(Lab, "A queue name may hold spaces, slashes and any script") {
    const std::pair<std::wstring, std::wstring> names[] = {
        {L"two words", L"TWO WORDS"},
        {L"app/Orders.svc", L"APP/orders.SVC"},
        {L"größe-ÉTÉ-очередь", L"GRÖßE-été-ОЧЕРЕДЬ"},
        {L"注文\U0001F4E6", L"注文\U0001F4E6"},
        {std::wstring(124, L'q'), std::wstring(124, L'Q')},
    };
    for (const auto& [name, other_case] : names) {
        const QueueInfo info = path_info(L".\\private$\\" + name);
        must(info->Create(nullptr, nullptr));
        expect(info, {{"FormatName", L"DIRECT=OS:localmachine\\private$\\" + name}});
        CHECK_OK(try_open(L"DIRECT=OS:.\\private$\\" + other_case, MQ_RECEIVE_ACCESS));
    }
}

TEST_CASE_METHOD(Lab, "A malformed path name creates nothing") {
    std::vector<std::wstring> paths{L"",         L"orders",        L".",  L".\\",
                                    L"\\orders", L".\\private$\\", L"\\", L"\\\\.\\orders",
                                    L".\\a\\b",  L".\\SYSTEM$"};
    for (const std::wstring& name : std::vector<std::wstring>{L"a\\b",
                                                              L"a;b",
                                                              L"a+b",
                                                              L"a,b",
                                                              L"a\"b",
                                                              L"a\tb",
                                                              L"a\nb",
                                                              {L"\0b", 2},
                                                              std::wstring(125, L'q'),
                                                              std::wstring(63, L'\U0001F4E6')})
        paths.push_back(L".\\private$\\" + name);
    for (const Value path : paths) {
        CAPTURE(path);
        CHECK_HR(try_create(path), MQ_ERROR_ILLEGAL_QUEUE_PATHNAME);
    }
    CHECK(get(application(), "PrivateQueues").elements().empty());
}

TEST_CASE_METHOD(Lab, "A malformed format name opens nothing") {
    create(orders);
    const std::string names[] = {"",
                                 ".\\private$\\orders",
                                 "DIRECT=",
                                 "DIRECT=OS:",
                                 "DIRECT=OS:host",
                                 "DIRECT=OS:\\orders",
                                 "DIRECT=FTP:host\\orders",
                                 "DIRECT=OS:host\\private$\\",
                                 "DIRECT=OS:host\\a+b",
                                 "DIRECT=OS:.\\SYSTEM$",
                                 "DIRECT=OS:.\\SYSTEM$;OTHER",
                                 "PUBLIC=1234",
                                 "PUBLIC={" + some_guid + '}',
                                 "PRIVATE=" + some_guid,
                                 "PRIVATE=" + some_guid + "\\xyz",
                                 "PRIVATE=" + some_guid + "\\123456789",
                                 "DL=list",
                                 "MULTICAST=223.1.1.1:8001",
                                 "MULTICAST=240.1.1.1:8001",
                                 "MULTICAST=234.1.1.1",
                                 orders + ',',
                                 orders + ",," + orders,
                                 orders + ',' + orders + ";JOURNAL",
                                 orders + ',' + dead_letters};
    for (const std::string& name : names) {
        CAPTURE(name);
        CHECK_HR(try_open(name, MQ_SEND_ACCESS), MQ_ERROR_ILLEGAL_FORMATNAME);
    }
    CHECK(get(application(), "ActiveQueues").elements().empty());
}

TEST_CASE_METHOD(Lab, "A public queue has a PUBLIC name, apart from its private namesake") {
    const std::string direct = "DIRECT=OS:localmachine\\orders";
    create(orders);
    const QueueInfo info = create(direct, false, {{"Journal", MQ_JOURNAL}});
    const std::string name = get(path_info(".\\Orders"), "FormatName").text();
    CHECK(bare_guid(name) == "public=" + bare_guid(get(info, "QueueGuid")));
    CHECK(name.size() == ("PUBLIC=" + some_guid).size());
    send_labels(name, "a");
    CHECK(labels(orders) == none);
    expect_reads(reader(direct), {{"Receive", "a"}});
    for (const auto& journal : {name + ";JOURNAL", direct + ";journal"})
        expect_reads(open(journal, MQ_PEEK_ACCESS), {{"Peek", "a"}});
}

TEST_CASE_METHOD(Lab, "A PRIVATE name reaches a private queue and its journal") {
    create(orders, false, {{"Journal", MQ_JOURNAL}});
    // COM does not show a queue's number, so the low ones are tried.
    std::vector<std::string> found;
    for (int number = 0; number < 256; ++number) {
        std::ostringstream text;
        text << "PRIVATE=" << machine_id("localmachine") << '\\' << std::hex << number;
        const std::string name = text.str();
        if (try_open(name, MQ_SEND_ACCESS) == S_OK) found.push_back(name);
    }
    REQUIRE(found.size() == 1);
    send_labels(found[0], "a");
    expect_reads(reader(orders), {{"Receive", "a"}});
    expect_reads(open(found[0] + ";JOURNAL", MQ_PEEK_ACCESS), {{"Peek", "a"}});
}

TEST_CASE_METHOD(Lab, "A system queue has a direct name and a MACHINE name, to read and purge") {
    create(orders);
    create(local("strict"), transactional);
    send(orders, {{"Label", "JOURNAL"}, {"Journal", MQMSG_JOURNAL}});
    receive(reader(orders));
    send(local("strict"), {{"Label", "DEADLETTER"}, {"Journal", MQMSG_DEADLETTER}});
    send(orders, {{"Label", "DEADXACT"}, {"Journal", MQMSG_DEADLETTER}}, single);
    for (const std::string suffix : {"JOURNAL", "DEADLETTER", "DEADXACT"}) {
        const std::string direct = "direct=os:.\\system$;" + suffix;
        const Queue by_machine =
            open("MACHINE=" + machine_id("localmachine") + ';' + suffix, MQ_RECEIVE_ACCESS);
        expect_reads(by_machine, {{"Peek", suffix}});
        expect_reads(open(direct, MQ_PEEK_ACCESS), {{"Peek", suffix}});
        CHECK_HR(queue_info(direct)->Delete(), MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION);
        CHECK_OK(by_machine->Purge());
        CHECK(labels(system_queue("localmachine", suffix)) == none);
    }
}

TEST_CASE_METHOD(Lab, "A destination is named by path or format name, and opens on demand") {
    create(orders);
    const Destination destination{CLSID_MSMQDestination};
    put_all(destination, {{"PathName", ".\\private$\\orders"}});
    expect(destination, {{"FormatName", orders}, {"IsOpen", false}});
    REQUIRE_OK(message({{"Label", "a"}})->Send(destination, nullptr));
    expect(destination, {{"IsOpen", true}});
    REQUIRE_OK(destination->Close());
    put_all(destination, {{"FormatName", local("missing")}});
    CHECK_HR(destination->Open(), MQ_ERROR_QUEUE_NOT_FOUND);
    expect(destination, {{"PathName", ""}, {"IsOpen", false}});
    CHECK(labels(orders) == "a");
}

}  // namespace conformance
