// mqport serve: its options, and two of it.
#include <csignal>

#include "scripted_peer.hpp"
#include "station.hpp"

namespace network_tests {
namespace {

struct TwoStations {
    TwoStations() {
        alpha.start({beta.endpoint});
        beta.start({alpha.endpoint});
    }
    // 127.0.0.1 is another computer to one that has a loopback address of its own.
    Station alpha{"127.0.0.1"}, beta{"127.0.0.3"};
};

}  // namespace

TEST_CASE("A bad option is a usage error that names it") {
    const auto [words, complaint] = GENERATE(table<std::vector<std::string>, std::string>({
        {{"--listen", "nowhere"}, "--listen cannot be \"nowhere\""},
        {{"--listen", "127.0.0.2:65536"}, "--listen cannot be"},
        {{"--listen", "0.0.0.0:0"}, "Without --allow"},
        {{"--listen", "127.0.0.2:0", "--allow", "10.0.0.0/33"}, "--allow cannot be"},
        {{"--listen", "127.0.0.2:0", "--peer", "billing"}, "--peer cannot be"},
        {{"--listen", "127.0.0.2:0", "--peer", "a=127.0.0.3", "--peer", "A=127.0.0.4"},
         "has an address already"},
    }));
    std::vector<std::string> all{support::command_path(), "serve"};
    all.insert(all.end(), words.begin(), words.end());
    const support::Outcome outcome = support::run_program(all);
    CAPTURE(outcome.errors);
    CHECK(outcome.status == 2);
    CHECK(mentions(outcome.errors, complaint));
}

TEST_CASE("A store takes one server, which stops cleanly and frees it", "[.served]") {
    Station station{"127.0.0.2"};
    station.start();
    const support::Outcome second = station.command({"serve", "--listen", "127.0.0.3:0"});
    CHECK(second.status == 1);
    CHECK(mentions(second.errors, "already has a server"));
    CHECK(computer_settings(*station).addresses == std::vector<Text>{u"127.0.0.2"});
    station.server->signal(SIGTERM);
    CHECK(station.server->finish().status == 0);
    CHECK_NOTHROW(station.start());
}

TEST_CASE("Only the allowed networks get in", "[.served]") {
    Station station{"127.0.0.2"};
    station.start({}, {"--allow", "127.0.1.7/24", "--allow", "127.0.0.8"});
    CHECK_NOTHROW(script::Peer::connecting("127.0.1.200", station.endpoint));
    CHECK_NOTHROW(script::Peer::connecting("127.0.0.8", station.endpoint));
    CHECK_THROWS(script::Peer::connecting("127.0.0.9", station.endpoint));
    station.server->wait_for("no --allow covers it");
}

TEST_CASE("Messages wait for a server, and status says so", "[.served]") {
    Station alpha{"127.0.0.2"}, beta{"127.0.0.3"};
    const std::string queue = "DIRECT=OS:Beta\\private$\\plain";
    set_computer_name(*beta, u"beta");
    set_aliases(*beta, {u"here"});
    alpha.send(queue, "patient");
    CHECK(mentions(alpha.command({"status", queue}).output, "No mqport serve is running"));
    alpha.start({}, {"--peer", "BETA=" + beta.endpoint.text()});
    alpha.server->wait_for("Cannot connect to " + beta.endpoint.text());
    CHECK(mentions(alpha.command({"status", queue}).output, "has no connection"));
    beta.start();
    CHECK(beta.comes_to_hold("plain", "patient"));
    CHECK(queue_status(*alpha, named(queue)).state == QueueState::connected);
    REQUIRE(alpha.comes_to_hold(queue, "", Access::admin_peek));
    alpha.kill();
    CHECK(eventually([&] { return queue_status(*alpha, named(queue)).state == QueueState::inactive; }));
}

TEST_CASE("What was sent to a computer's address before it had it is delivered there", "[.served]") {
    Station station{"127.0.0.2"};
    Message message = labelled("early");
    message.journal = journal::copy;
    station.open(station.name_of("exact"), Access::send).send(message, single_message);
    station.start();
    CHECK(station.comes_to_hold("exact", "early"));
    CHECK(station.receive("exact") == "early");
    CHECK(station.comes_to_hold("DIRECT=OS:here\\SYSTEM$;JOURNAL", "early"));
}

TEST_CASE_METHOD(TwoStations, "A message to several queues is acknowledged across the network", "[.served]") {
    beta.create("other");
    const std::string both = beta.name_of("plain") + "," + beta.name_of("other");
    Message message = labelled("copy", max_message_size - 1000);
    message.acknowledge = ack::received;
    message.admin_queue = named(alpha.name_of("plain"));
    const Id id = alpha.open(both, Access::send).send(message).id;
    REQUIRE(beta.comes_to_hold("other", "copy"));
    const Message copy = *beta.open("other", Access::receive).read({.remove = true});
    CHECK((copy.body == message.body && copy.id == id));
    CHECK(to_utf8(copy.destination) == both);
    CHECK(to_utf8(copy.destination_queue) == beta.name_of("other"));

    REQUIRE(alpha.comes_to_hold("plain", "copy"));
    const Message reply = alpha.contents("plain").at(0);
    CHECK((reply.message_class == MessageClass::ack_receive && reply.correlation_id == id));
    CHECK(to_utf8(reply.response_destination) == both);
}

TEST_CASE_METHOD(TwoStations, "A transactional message's fate comes back to its sender", "[.served]") {
    Message message = labelled("tracked");
    message.journal = journal::copy | journal::dead_letter;
    for (const char* queue : {"exact", "missing"})
        alpha.open(beta.name_of(queue), Access::send).send(message, single_message);
    CHECK(alpha.comes_to_hold("DIRECT=OS:here\\SYSTEM$;DEADXACT", "tracked"));
    CHECK(eventually([&] { return send_info(*alpha, named(beta.name_of("exact"))).no_read_count == 1; }));
    CHECK(beta.receive("exact") == "tracked");
    CHECK(alpha.comes_to_hold("DIRECT=OS:here\\SYSTEM$;JOURNAL", "tracked"));
}

TEST_CASE_METHOD(TwoStations, "Pause and Resume work from any process", "[.served]") {
    const std::string held = beta.name_of("plain");
    alpha.send(held, "first");
    REQUIRE(beta.comes_to_hold("plain", "first"));
    REQUIRE(alpha.command({"pause", held}).status == 0);
    alpha.send(held, "second");
    alpha.send(beta.name_of("exact"), "later", single_message);
    REQUIRE(beta.comes_to_hold("exact", "later"));
    CHECK(beta.labels("plain") == "first");
    REQUIRE(alpha.command({"resume", held}).status == 0);
    CHECK(beta.comes_to_hold("plain", "first second"));
}

}  // namespace network_tests
