// How a server finds other computers, and how often it calls them.
#include <netdb.h>

#include "scripted_peer.hpp"
#include "station.hpp"
#include "transfer/mqqb_session.hpp"
#include "transfer/server.hpp"

namespace network_tests {
namespace {

/// Stands in for DNS. "quick" is known, and every other name fails once the test lets it.
struct NameService {
    std::atomic<std::uint16_t> port_of_quick = 0;
    std::atomic<bool> is_stalled = false;
    std::atomic<int> stalled_lookups = 0;
} name_service;

}  // namespace

// The linker's --wrap sends this program's own lookups here.
extern "C" decltype(getaddrinfo) __real_getaddrinfo;
extern "C" int __wrap_getaddrinfo(const char* host, const char* /*service*/, const addrinfo* hints,
                                  addrinfo** found) {
    if (fold_case(from_utf8(host)) == u"QUICK") {
        const std::string port = std::to_string(name_service.port_of_quick);
        return __real_getaddrinfo("127.0.0.9", port.c_str(), hints, found);
    }
    ++name_service.stalled_lookups;
    eventually([] { return !name_service.is_stalled; });
    --name_service.stalled_lookups;
    return EAI_NONAME;
}

namespace {

/// A server in this process, and a listener that it knows as "quick" by DNS and as "given" by --peer.
struct StalledDns {
    StalledDns() {
        listener.listen();
        name_service.port_of_quick = listener.endpoint().port;
        name_service.is_stalled = true;
        options.listen = "127.0.0.2:0";
        options.peers = {"given=" + listener.endpoint().text()};
        options.on_listening = [](const std::string&) {};
        options.log = [this](const std::string& line) {
            if (mentions(line, "Cannot look up")) ++failures_logged;
        };
        server = std::jthread{[this](const std::stop_token& stop) {
            transfer::serve((*computer).shared_from_this(), options, stop);
        }};
    }
    ~StalledDns() {
        server = {};
        name_service.is_stalled = false;
        while (name_service.stalled_lookups != 0) std::this_thread::yield();
    }
    void send_to(const std::string& host) const {
        computer.send("DIRECT=OS:" + host + "\\private$\\q", host);
    }

    const Computer computer{":memory:"};
    const Socket listener{"127.0.0.9"};
    transfer::ServerOptions options;
    std::atomic<int> failures_logged = 0;
    std::jthread server;
};

}  // namespace

TEST_CASE_METHOD(StalledDns, "A slow lookup holds up neither other hosts nor stopping", "[threads]") {
    send_to("slow");
    REQUIRE(eventually([] { return name_service.stalled_lookups == 1; }));
    send_to("quick");
    CHECK(script::Peer::accepting(listener).next_note().label == "quick");
    server = {};
    CHECK(name_service.stalled_lookups == 1);
    CHECK(failures_logged == 0);
}

TEST_CASE_METHOD(StalledDns, "Lookups past the limit wait their turn, and addresses do not", "[threads]") {
    for (int i = 0; i < 70; ++i) send_to("slow" + std::to_string(i));
    REQUIRE(eventually([] { return name_service.stalled_lookups >= 64; }));
    send_to("given");
    CHECK(script::Peer::accepting(listener).next_note().label == "given");
    CHECK(name_service.stalled_lookups == 64);
    name_service.is_stalled = false;
    CHECK(eventually([&] { return failures_logged == 70; }));
}

TEST_CASE("A connection that carries only repeats has delivered nothing") {
    using transfer::MqqbSession, transfer::Role;
    const Computer near{":memory:"}, far{":memory:"};
    far.create("orders", true);
    set_aliases(*far, {u"there"});
    transfer::Reach reach;
    // It ends before any order acknowledgment, as it does when the receiver is full.
    const auto connection_delivers = [&] {
        MqqbSession caller{(*near).shared_from_this(), Role::initiator, u"192.0.2.2", {}};
        MqqbSession callee{(*far).shared_from_this(), Role::acceptor, u"192.0.2.1", {}};
        for (int turn = 0; turn < 3; ++turn) {
            if (caller.exchange() != nullptr) caller.exchange()->carry(routes(*near).routes.at(0));
            caller.pump({});
            callee.receive(caller.take_output(), {});
            caller.receive(callee.take_output(), {});
        }
        return caller.has_delivered_beyond(reach);
    };
    for (const char* label : {"a", "b"}) {
        near.send("DIRECT=OS:there\\private$\\orders", label, single_message);
        CHECK(connection_delivers());
        CHECK_FALSE(connection_delivers());
    }
    CHECK(far.labels("orders") == "a b");
}

TEST_CASE("A sender backs off from a full computer, and goes on once there is room", "[.served]") {
    Station alpha{"127.0.0.2"}, beta{"127.0.0.3"};
    set_computer_quota(*beta, 10);
    for (const char* label : {"a", "b"})
        alpha.open(beta.name_of("exact"), Access::send).send(labelled(label, 6000), single_message);
    beta.start();
    alpha.start({beta.endpoint});
    // Every connection after the first has "a" acknowledged again, and is closed at "b".
    alpha.server->wait_for("Trying again in 400 ms");
    CHECK(beta.receive("exact") == "a");
    CHECK(beta.comes_to_hold("exact", "b"));
}

}  // namespace network_tests
