// What poison-message handling relies on: [MS-MQRR] 2.2.5.3 and 3.1.4.10.
#include <future>

#include "props.hpp"

namespace capi {
namespace {

struct Jobs : Lab {
    Jobs() {
        create(jobs, transactional);
        send_labels(jobs, "a b c", single);
    }
    /// In a transaction of its own, or in none.
    static void move(const std::string& from, const std::string& to, ULONGLONG id,
                     bool in_transaction = false) {
        const auto transaction = in_transaction ? begin_in_c() : nullptr;
        must(MQMoveMessage(Opened{from, MQ_RECEIVE_ACCESS}, Opened{to, MQ_MOVE_ACCESS}, id, transaction));
        if (transaction) must(transaction->Commit(FALSE, 0, 0));
    }
    static ULONGLONG first_of(const std::string& name) {
        return first_lookup_id(Opened{name, MQ_PEEK_ACCESS});
    }
    static std::string aborts_and_moves(const std::string& name) {
        Props read;
        read.want({PROPID_M_ABORT_COUNT, PROPID_M_MOVE_COUNT});
        must(MQReceiveMessageByLookupId(Opened{name, MQ_PEEK_ACCESS}, 0, MQ_LOOKUP_PEEK_FIRST, read, nullptr,
                                        nullptr, nullptr));
        return read[PROPID_M_ABORT_COUNT] + ", " + read[PROPID_M_MOVE_COUNT];
    }

    const std::string jobs = local("jobs"), retry = jobs + ";retry";
};

std::string resolved(const std::string& path) {
    std::array<WCHAR, 100> name{};
    DWORD length = name.size();
    const HRESULT result = MQPathNameToFormatName(wide(path).c_str(), name.data(), &length);
    return FAILED(result) ? mqport::hresult_name(result)
                          : std::string(name.begin(), name.begin() + length - 1);
}

}  // namespace

TEST_CASE_METHOD(Jobs, "A moved message keeps its lookup id, and returns to its old place") {
    const bool in_transaction = GENERATE(false, true);
    const ULONGLONG id = first_of(jobs);
    move(jobs, retry, id, in_transaction);
    CHECK(first_of(retry) == id);
    expect(only(retry), {{"LookupId", std::to_string(id)}});

    const Queue passed = reader(jobs);
    expect_reads(passed, {{"PeekCurrent", "b"}});
    move(retry, jobs, id, in_transaction);
    CHECK(first_of(jobs) == id);
    CHECK(labels(jobs) == "a b c");
    expect_reads(passed, {{"PeekNext", "c"}, {"PeekNext", nothing}});
}

TEST_CASE_METHOD(Jobs, "A message that moves back wakes a blocked receiver", "[threads]") {
    const ULONGLONG id = first_of(jobs);
    move(jobs, retry, id);
    const Queue queue = reader(jobs);
    REQUIRE_OK(queue->Purge());
    auto waiting = std::async(std::launch::async, [&] { return receive(queue, omitted, LONG{-1}); });
    await_blocked_reads();
    move(retry, jobs, id);
    expect(waiting.get(), {{"Label", "a"}});
}

TEST_CASE_METHOD(Jobs, "MOVE_COUNT counts moves, and a move resets ABORT_COUNT") {
    for (int i = 0; i < 3; ++i) must(take(Opened{jobs, MQ_RECEIVE_ACCESS}, nullptr, begin_in_c()));
    CHECK(aborts_and_moves(jobs) == "UI4 3, UI4 0");
    const ULONGLONG id = first_of(jobs);
    move(jobs, retry, id, true);
    CHECK(aborts_and_moves(retry) == "UI4 0, UI4 1");
    move(retry, jobs, id);
    CHECK(aborts_and_moves(jobs) == "UI4 0, UI4 2");
}

TEST_CASE_METHOD(Jobs, "A queue's count and bytes include its subqueues, which keep it active") {
    const auto figures = [&] {
        Props info;
        info.want({PROPID_MGMT_QUEUE_MESSAGE_COUNT, PROPID_MGMT_QUEUE_BYTES_IN_QUEUE});
        must(MQMgmtGetInfo(nullptr, wide("QUEUE=" + jobs).c_str(), info));
        return info[PROPID_MGMT_QUEUE_MESSAGE_COUNT] + ", " + info[PROPID_MGMT_QUEUE_BYTES_IN_QUEUE];
    };
    const std::string before = figures();
    const Value bytes = get(manage(jobs), "BytesInQueue");
    for (const std::string& to : {retry, retry, jobs + ";poison"}) move(jobs, to, first_of(jobs));
    CHECK(figures() == before);
    expect(manage(jobs), {{"MessageCount", 3}, {"BytesInQueue", bytes}});
    expect(manage(retry), {{"MessageCount", 2}});
    expect(application(), {{"BytesInAllQueues", bytes}});
}

TEST_CASE_METHOD(Jobs, "A message that a transaction holds is locked against a receive by id, or a move") {
    const ULONGLONG id = first_of(jobs);
    const Opened queue{jobs, MQ_RECEIVE_ACCESS}, aside{retry, MQ_MOVE_ACCESS};
    const auto holder = begin_in_c();
    GENERATE(true, false) ? must(take(queue, nullptr, holder))
                          : must(MQMoveMessage(queue, aside, id, holder));
    const auto take_by_id = [&] {
        return MQReceiveMessageByLookupId(queue, id, MQ_LOOKUP_RECEIVE_CURRENT, nullptr, nullptr, nullptr,
                                          nullptr);
    };
    CHECK_HR(take_by_id(), MQ_ERROR_MESSAGE_LOCKED_UNDER_TRANSACTION);
    CHECK_HR(MQMoveMessage(queue, aside, id, nullptr), MQ_ERROR_MESSAGE_LOCKED_UNDER_TRANSACTION);
    CHECK(read(reader(jobs), "ReceiveByLookupId", {std::to_string(id)}) ==
          failure(MQ_ERROR_MESSAGE_LOCKED_UNDER_TRANSACTION));
    REQUIRE_OK(holder->Commit(FALSE, 0, 0));
    CHECK_HR(take_by_id(), MQ_ERROR_MESSAGE_NOT_FOUND);
}

TEST_CASE_METHOD(Jobs, "A subqueue's path resolves before it is opened, and a missing queue's does not") {
    CHECK(resolved(".\\private$\\JOBS;retry") == retry);
    CHECK(resolved(".\\private$\\jobs;") == "MQ_ERROR_ILLEGAL_QUEUE_PATHNAME");
    CHECK(resolved(".\\private$\\other;retry") == "MQ_ERROR_QUEUE_NOT_FOUND");
    move(jobs, retry, first_of(jobs));
    expect(path_info(".\\private$\\jobs;retry"), {{"FormatName", retry}});
    expect(manage_path(".\\private$\\jobs;retry"), {{"MessageCount", 1}});

    REQUIRE_OK(queue_info(jobs)->Delete());
    CHECK(resolved(".\\private$\\jobs") == "MQ_ERROR_QUEUE_NOT_FOUND");
    expect(path_info(".\\private$\\jobs"), {{"FormatName", jobs}});
}

TEST_CASE_METHOD(Lab, "MQ_SINGLE_MESSAGE receives from a queue that is not transactional") {
    create(orders);
    send_labels(orders, "a b");
    CHECK_HR(take(Opened{orders, MQ_RECEIVE_ACCESS}, nullptr, begin_in_c()), MQ_ERROR_TRANSACTION_USAGE);
    CHECK_OK(take(Opened{orders, MQ_RECEIVE_ACCESS}, nullptr, MQ_SINGLE_MESSAGE));
    expect(receive(reader(orders), single), {{"Label", "b"}});
    CHECK(labels(orders) == none);
}

}  // namespace capi
