// eod, on two stores between which a sandbox has carried messages.
#include <mq.h>

#include <mqport/testing.hpp>

#include "cli/shell.hpp"

namespace cli_test {

TEST_CASE("eod shows what each end of a stream knows") {
    const Shell here;
    const Shell far;
    far.ok({"config", "computer-name", "far"});
    far.ok({"create", "q", "--transactional"});
    {
        mqport::testing::Sandbox sandbox{"here", here.store()};
        sandbox.add_computer("far", far.store());
        sandbox.withhold_order_acks("far");
        QUEUEHANDLE queue{};
        REQUIRE(MQOpenQueue(LR"(DIRECT=OS:far\private$\q)", MQ_SEND_ACCESS, MQ_DENY_NONE, &queue) == MQ_OK);
        MQMSGPROPS nothing{};
        for (int i = 0; i < 3; ++i) CHECK(MQSendMessage(queue, &nothing, MQ_SINGLE_MESSAGE) == MQ_OK);
        CHECK(sandbox.release_order_acks("far") == 1);
        MQCloseQueue(queue);
    }

    const Json sending = here.json({"eod", R"(far\private$\q)"}).at(0);
    check_has(sending, R"({"EodNoAckCount":2,"EodLastAckTime":1893456000})");
    check_has(sending.at("EodFirstNonAck"), R"({"SeqNo":2,"PrevNo":1})");
    const std::string stream = sending["EodFirstNonAck"].at("SeqID");
    check_contains(here.ok({"eod", R"(far\private$\q)"}), "SeqID " + stream + "  SeqNo 2  PrevNo 1\n");

    const Json receiving = far.json({"eod", "q"}).at(0);
    check_has(receiving, R"({"SeqNo":3,"RejectCount":0})");
    CHECK(receiving.at("SeqID") == stream);
    check_contains(far.ok({"eod", "q"}), stream + "  3      2030-01-01T00:00:00Z  0\n");
}

}  // namespace cli_test
