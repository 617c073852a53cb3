#include "transfer/link.hpp"

#include "fixtures.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

struct TwoComputers {
    std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    std::shared_ptr<Engine> here = start_engine(u"here", clock);
    std::shared_ptr<Engine> there = start_engine(u"there", clock);
    Peer peer{there->computer_id(), u"there"};

    [[nodiscard]] Route route() const { return routes(*here).routes.at(0); }
};

}  // namespace

TEST_CASE_METHOD(TwoComputers, "A link that fills its receiver reports what moved, then falls quiet",
                 "[link]") {
    const Text name = make_queue(*there, u"orders", true);
    set_computer_quota(*there, 1);
    Handle writer = open_queue(here, name, Access::send);
    for (const std::uint32_t tag : {1, 2, 3, 4, 5}) {
        Message message = tagged(tag);
        message.body = Bytes(200);
        writer.send(message, {.single_message = true});
    }
    transfer::Link link{{here, u"here"}, {there, u"there"}, clock->time};
    const auto policy = GENERATE(transfer::AckPolicy::deliver, transfer::AckPolicy::withhold);
    const auto pump = [&] {
        for (const Route& each : routes(*here).routes) link.carry(each);
        return link.pump(clock->time, policy, false);
    };

    for (const Tags& batch : {Tags{1, 2}, Tags{3, 4}, Tags{5}}) {
        CHECK(pump());
        CHECK_FALSE(pump());
        CHECK(drain(there, name) == batch);
    }
}

TEST_CASE_METHOD(TwoComputers, "A session takes over from one that ends after it began", "[link]") {
    const Text name = make_queue(*there, u"orders", false);
    open_queue(here, name, Access::send).send(tagged(1));
    transfer::Exchange older{here, peer, clock->time};
    transfer::Exchange newer{here, peer, clock->time};
    older.carry(route());
    newer.carry(route());
    REQUIRE(older.take_departures(64).size() == 1);
    older.drop_routes();

    CHECK(queue_status(*here, name).state == QueueState::connected);
    const auto repeated = newer.take_departures(64);
    REQUIRE(repeated.size() == 1);
    newer.confirm({&repeated[0].ticket, 1});

    // Were the queue forgotten, its id would pass to this one, whose messages are for someone else.
    tidy(*here);
    open_queue(here, u"DIRECT=OS:elsewhere\\private$\\secrets", Access::send).send(tagged(2));
    CHECK(newer.take_departures(64).empty());
}

TEST_CASE_METHOD(TwoComputers, "A stream goes on to a computer that has replaced its receiver", "[link]") {
    const Text name = make_queue(*there, u"orders", true);
    Handle writer = open_queue(here, name, Access::send);
    for (const std::uint32_t tag : {1, 2, 3}) writer.send(tagged(tag), {.single_message = true});
    {
        // Only the first message is acknowledged, so the second names it as its predecessor.
        transfer::Exchange session{here, peer, clock->time};
        session.carry(route());
        const Sequence first = session.take_departures(64).at(0).transmission.sequence.value();
        session.receive(transfer::OrderAck{first.id, first.number});
    }

    there = start_engine(u"there", clock);
    make_queue(*there, u"orders", true);
    transfer::Link link{{here, u"here"}, {there, u"there"}, clock->time};
    link.carry(route());
    link.pump(clock->time, transfer::AckPolicy::deliver, false);
    CHECK(drain(there, name) == Tags{2, 3});
    CHECK(queue_status(*here, name).message_count == 0);
}

}  // namespace mqport::test
