// What a message counts for: its packet of [MS-MQMQ] 2.2.19 and 2.2.20.
#include "lab.hpp"

namespace conformance {

TEST_CASE_METHOD(Lab, "A message counts for its packet, with a SID in its SecurityHeader") {
    const std::string meter = get(create("DIRECT=OS:localmachine\\meter"), "FormatName").text();
    send(meter, {{"Body", Bytes(20)}, {"Label", "reading 01"}});
    // The base header, the user header with a GUID, the security header, and the properties.
    CHECK(get(manage(meter), "BytesInQueue").big_number() == 16 + (48 + 16) + (16 + 28) + (56 + 22 + 20 + 2));

    create(orders, transactional);
    send(orders, {}, single);
    // OS:localmachine\private$\orders has 31 characters.
    CHECK(get(manage(orders), "BytesInQueue").big_number() == 16 + (48 + 2 + 64 + 2) + 20 + (16 + 28) + 56);
}

TEST_CASE_METHOD(TwoComputers,
                 "A message that awaits its final acknowledgment counts against its sender's quota") {
    create(remote_orders, transactional);
    const bool is_quota_set_first = GENERATE(true, false);
    const auto send_one = [] {
        return try_send(remote_orders, tracked(0, {{"Body", Bytes(20'000)}}), single);
    };
    if (is_quota_set_first) set_quota("localmachine", 50);
    for (int i = 0; i < 2; ++i) REQUIRE_OK(send_one());
    if (!is_quota_set_first) set_quota("localmachine", 50);
    CHECK_HR(send_one(), MQ_ERROR_INSUFFICIENT_RESOURCES);

    const Queue queue = reader(remote_orders);
    receive(queue);
    CHECK_OK(send_one());
    while (receive(queue)) continue;
    CHECK(get(application(), "BytesInAllQueues").big_number() == 0);
}

}  // namespace conformance
