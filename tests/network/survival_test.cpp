// Exactly once, while servers are killed and the link is cut. MQPORT_TEST_MESSAGES and MQPORT_TEST_FAULTS
// set the size.
#include <random>

#include "station.hpp"

namespace network_tests {

TEST_CASE("Transactional messages arrive once and in order through kills and cuts", "[.served][survival]") {
    const int faults = setting("MQPORT_TEST_FAULTS", 9),
              each = setting("MQPORT_TEST_MESSAGES", 2700) / faults;
    Station sender{"127.0.0.2"}, receiver{"127.0.0.3"};
    Relay link{sender.endpoint.address, receiver.endpoint};
    const auto start_sender = [&] { sender.start({link.endpoint()}); };
    const auto start_receiver = [&] { receiver.start({sender.endpoint}); };
    start_receiver();
    start_sender();
    Handle out = sender.open(receiver.name_of("exact"), Access::send),
           in = receiver.open("exact", Access::receive);
    const auto arrived = [&] {
        return static_cast<int>(queue_status(*receiver, named("exact")).message_count);
    };

    const auto unacknowledged = [&] {
        return queue_status(*sender, named(receiver.name_of("exact"))).message_count;
    };

    std::mt19937 random{1801};
    int sent = 0, faults_in_mid_flow = 0;
    for (int fault = 0; fault < faults; ++fault) {
        const Enlistment transaction = sender.begin();
        for (int i = 0; i < each; ++i) out.send(labelled(std::to_string(sent++), 1024), transaction);
        transaction.transaction->commit();
        // Some of this batch has arrived, and its order acknowledgment has not gone back.
        const int enough = sent - each + 1 + static_cast<int>(random() % (each / 2));
        REQUIRE(eventually([&] { return arrived() >= enough; }));
        faults_in_mid_flow += unacknowledged() > 0;
        if (fault % 3 == 0) {
            link.cut();
        } else if (fault % 3 == 1) {
            sender.kill();
            start_sender();
        } else {
            receiver.kill();
            start_receiver();
        }
    }
    REQUIRE(eventually([&] { return unacknowledged() == 0; }));
    CHECK(faults_in_mid_flow > 0);
    REQUIRE(arrived() == sent);
    int in_place = 0;
    for (auto next = in.read({}); next;
         next = in.read({.seek = Seek::lookup_next, .lookup_id = next->lookup_id})) {
        if (to_utf8(next->label) == std::to_string(in_place)) ++in_place;
    }
    CHECK(in_place == sent);
    WARN(sent << " messages, " << faults << " faults, " << faults_in_mid_flow
              << " with messages unacknowledged");
}

}  // namespace network_tests
