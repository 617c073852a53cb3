// Which of the machine's own addresses and names mean this computer.
#include "engine/transport.hpp"
#include "fixtures.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

struct OnMachine {
    OnMachine() { make_queue(*here, u"inbox", false); }
    bool arrives(const Text& host, const Text& queue = u"inbox") const {
        open_queue(here, u"DIRECT=" + host + u"\\private$\\" + queue, Access::send).send(tagged(1));
        return !drain(here, u"DIRECT=OS:.\\private$\\inbox").empty();
    }

    const std::shared_ptr<Engine> here = std::make_shared<Engine>(
        store::open(":memory:"),
        Options{u"till", false, nullptr, [] {
                    return std::vector<std::string>{"192.0.2.7", "till.shop.example", "host7.shop.example"};
                }});
};

}  // namespace

TEST_CASE_METHOD(OnMachine,
                 "The machine's address is local, and its DNS name if it starts with the computer's") {
    CHECK(arrives(u"TCP:192.0.2.7"));
    CHECK(arrives(u"OS:192.0.2.7"));
    CHECK(arrives(u"OS:Till.Shop.Example"));
    CHECK_FALSE(arrives(u"TCP:192.0.2.8"));
    CHECK_FALSE(arrives(u"OS:till.depot.example"));
    CHECK_FALSE(arrives(u"OS:host7.shop.example"));
}

TEST_CASE_METHOD(OnMachine, "The machine's address is not local once a server has given the store one") {
    become_server(*here, {u"127.0.0.2"});
    CHECK_FALSE(arrives(u"TCP:192.0.2.7"));
}

TEST_CASE_METHOD(OnMachine,
                 "A message for a queue that the store lacks waits, and can still be taken out later") {
    const Text name = u"DIRECT=TCP:192.0.2.7\\private$\\later";
    open_queue(here, name, Access::send).send(tagged(1));
    make_queue(*here, u"later", false);
    CHECK(queue_status(*here, name).is_outgoing);
    CHECK(open_queue(here, name, Access::admin_receive).read({.remove = true}).has_value());

    open_queue(here, name, Access::send).send(tagged(2));
    CHECK_FALSE(queue_status(*here, name).is_outgoing);
    CHECK(drain(here, name) == Tags{2});
}

}  // namespace mqport::test
