// MQMgmtGetInfo, MQMgmtAction and the properties of computers.
// See "Exactly-once figures" in docs/c-api.md, and [MC-MQAC] 3.3.
#include "props.hpp"

namespace capi {
namespace {

/// The values, separated by " | ", or the name of the failure.
std::string managed(const std::string& object, std::initializer_list<PROPID> ids,
                    LPCWSTR computer = nullptr) {
    Props info;
    const HRESULT result = MQMgmtGetInfo(computer, wide(object).c_str(), info.want(ids));
    if (FAILED(result)) return mqport::hresult_name(result);
    std::string joined;
    for (const PROPID id : ids) joined += (joined.empty() ? "" : " | ") + info[id];
    return joined;
}

const std::initializer_list<PROPID> identity{PROPID_MGMT_QUEUE_PATHNAME,     PROPID_MGMT_QUEUE_TYPE,
                                             PROPID_MGMT_QUEUE_LOCATION,     PROPID_MGMT_QUEUE_XACT,
                                             PROPID_MGMT_QUEUE_FOREIGN,      PROPID_MGMT_QUEUE_STATE,
                                             PROPID_MGMT_QUEUE_MESSAGE_COUNT};

}  // namespace

TEST_CASE_METHOD(TwoComputers, "The exactly-once figures are SEQUENCE_INFO, and zero where COM has Null") {
    create(remote_orders, transactional);
    withhold_order_acks("remotemachine");
    send_labels(remote_orders, "one two three", single);
    const std::string queue = "QUEUE=" + remote_orders;
    const std::string id =
        std::to_string(get(send_info(manage(remote_orders)), "EodFirstNonAck.SeqID").big_number());
    const std::initializer_list<PROPID> sequences{
        PROPID_MGMT_QUEUE_EOD_FIRST_NON_ACK, PROPID_MGMT_QUEUE_EOD_LAST_NON_ACK,
        PROPID_MGMT_QUEUE_EOD_NEXT_SEQ, PROPID_MGMT_QUEUE_EOD_LAST_ACK};
    CHECK(managed(queue, sequences) == id + " 1 0 | " + id + " 3 2 | " + id + " 4 3 | 0 0 0");
    CHECK(managed(queue, identity) == "NULL | PRIVATE | REMOTE | UNKNOWN | UNKNOWN | CONNECTED | UI4 3");
    CHECK(managed(queue, {PROPID_MGMT_QUEUE_NEXTHOPS, PROPID_MGMT_QUEUE_EOD_SOURCE_INFO}) ==
          "[remotemachine] | NULL");

    release_order_acks("remotemachine");
    CHECK(managed(queue, sequences) == id + " 2 1 | " + id + " 3 2 | " + id + " 4 3 | " + id + " 1 0");
    CHECK(managed(queue, {PROPID_MGMT_QUEUE_EOD_NO_ACK_COUNT, PROPID_MGMT_QUEUE_EOD_NO_READ_COUNT,
                          PROPID_MGMT_QUEUE_EOD_LAST_ACK_COUNT, PROPID_MGMT_QUEUE_EOD_LAST_ACK_TIME,
                          PROPID_MGMT_QUEUE_EOD_RESEND_INTERVAL, PROPID_MGMT_QUEUE_EOD_RESEND_TIME,
                          PROPID_MGMT_QUEUE_EOD_RESEND_COUNT}) ==
          "UI4 2 | UI4 0 | UI4 1 | I4 1893456000 | UI4 30 | I4 1893456030 | UI4 0");

    REQUIRE_OK(MQMgmtAction(nullptr, wide(queue).c_str(), QUEUE_ACTION_EOD_RESEND));
    CHECK(managed(queue, {PROPID_MGMT_QUEUE_EOD_SOURCE_INFO}, L"remotemachine") ==
          "[[" + remote_orders + "], [" + machine_id("localmachine") + "], [" + id +
              "], [3], [1893456000], [2]]");
    restore_order_acks("remotemachine");
    CHECK(managed(queue, {PROPID_MGMT_QUEUE_EOD_FIRST_NON_ACK}) == "0 0 0");
}

TEST_CASE_METHOD(Lab, "A local queue must be active, and has no sending figures") {
    create(orders, false, {{"Journal", 1}});
    const std::string queue = "queue=" + orders;
    CHECK(managed(queue, identity) == "MQ_ERROR_QUEUE_NOT_ACTIVE");
    send_labels(orders, "a b c");
    receive(reader(orders));
    CHECK(managed(queue, identity) ==
          "localmachine\\private$\\orders | PRIVATE | LOCAL | NO | NO | LOCAL CONNECTION | UI4 2");
    const std::uint64_t bytes = get(manage(orders), "BytesInQueue").big_number();
    CHECK(managed(queue, {PROPID_MGMT_QUEUE_FORMATNAME, PROPID_MGMT_QUEUE_BYTES_IN_QUEUE,
                          PROPID_MGMT_QUEUE_BYTES_IN_JOURNAL, PROPID_MGMT_QUEUE_JOURNAL_MESSAGE_COUNT}) ==
          orders + " | UI4 " + std::to_string(bytes) + " | UI4 " + std::to_string(bytes / 2) + " | UI4 1");
    CHECK(managed(queue, {PROPID_MGMT_QUEUE_EOD_FIRST_NON_ACK, PROPID_MGMT_QUEUE_NEXTHOPS}) == "NULL | NULL");
    CHECK(managed(queue, {PROPID_MGMT_QUEUE_CONNECTION_HISTORY}) == "MQ_ERROR_UNSUPPORTED_OPERATION");
    CHECK(managed(queue, {99}) == "MQ_ERROR_ILLEGAL_PROPID");
    CHECK(managed(orders, identity) == "MQ_ERROR_INVALID_PARAMETER");
    CHECK(managed(queue, identity, L"elsewhere") == "MQ_ERROR_MACHINE_NOT_FOUND");
    CHECK_HR(MQMgmtAction(nullptr, wide(queue).c_str(), QUEUE_ACTION_PAUSE), MQ_ERROR_INVALID_PARAMETER);
}

TEST_CASE_METHOD(TwoComputers, "An action holds messages back until its opposite") {
    const auto [object, stop, go] = GENERATE(table<std::wstring, LPCWSTR, LPCWSTR>({
        {wide("QUEUE=" + remote_orders), QUEUE_ACTION_PAUSE, QUEUE_ACTION_RESUME},
        {MO_MACHINE_TOKEN, MACHINE_ACTION_DISCONNECT, L"connect"},
    }));
    create(remote_orders);
    const Opened sender{remote_orders, MQ_SEND_ACCESS};
    REQUIRE_OK(MQMgmtAction(nullptr, object.c_str(), stop));
    send_labels(remote_orders, "held");
    REQUIRE_OK(MQMgmtAction(nullptr, MO_MACHINE_TOKEN, MACHINE_ACTION_TIDY));
    CHECK_HR(MQMgmtAction(nullptr, object.c_str(), L"DANCE"), MQ_ERROR_INVALID_PARAMETER);
    CHECK(labels(remote_orders) == none);
    REQUIRE_OK(MQMgmtAction(nullptr, object.c_str(), go));
    CHECK(labels(remote_orders) == "held");
}

TEST_CASE_METHOD(TwoComputers, "A computer describes itself") {
    send_labels(admin, "one");
    const std::string bytes = std::to_string(get(manage(admin), "BytesInQueue").big_number());
    CHECK(managed("MACHINE", {PROPID_MGMT_MSMQ_ACTIVEQUEUES, PROPID_MGMT_MSMQ_PRIVATEQ,
                              PROPID_MGMT_MSMQ_DSSERVER, PROPID_MGMT_MSMQ_CONNECTED, PROPID_MGMT_MSMQ_TYPE,
                              PROPID_MGMT_MSMQ_BYTES_IN_ALL_QUEUES}) ==
          "[" + admin + "] | [localmachine\\private$\\admin] | \\\\localmachine | CONNECTED | mqport | I8 " +
              bytes);

    Props by_name, by_id, own;
    REQUIRE_OK(MQGetMachineProperties(L"REMOTEMACHINE", nullptr, by_name.want({PROPID_QM_MACHINE_ID})));
    CHECK(by_name[PROPID_QM_MACHINE_ID] == machine_id("remotemachine"));
    REQUIRE_OK(MQGetMachineProperties(nullptr, by_name.at(PROPID_QM_MACHINE_ID).puuid,
                                      by_id.want({PROPID_QM_PATHNAME})));
    CHECK(by_id[PROPID_QM_PATHNAME] == "remotemachine");
    CHECK_HR(MQGetMachineProperties(nullptr, nullptr, Props{}.want({PROPID_QM_ENCRYPTION_PK})),
             MQ_ERROR_ENCRYPTION_PROVIDER_NOT_SUPPORTED);
    REQUIRE_OK(MQGetPrivateComputerInformation(nullptr, own.want({PROPID_PC_VERSION, PROPID_PC_DS_ENABLED})));
    CHECK(own.at(PROPID_PC_VERSION).ulVal == 0x04011770);
    CHECK(own[PROPID_PC_DS_ENABLED] == "BOOL -1");
}

}  // namespace capi
