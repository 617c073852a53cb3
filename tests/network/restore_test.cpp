// Served stores that are put back from a plain copy. MQPORT_TEST_MESSAGES sets the size, in hundreds.
#include "station.hpp"

namespace network_tests {
namespace {

/// A computer that keeps its store open only while its server runs.
struct Restorable : support::SharedStore {
    explicit Restorable(const std::string& address) : reservation{address} {
        open().create("exact", true);
        open().create("plain");
    }
    [[nodiscard]] Computer open() const { return Computer{location()}; }

    void start(const Restorable& other) {
        const Endpoint peer = other.reservation.endpoint();
        server
            .emplace(std::vector<std::string>{support::command_path(), "serve", "--store", location(),
                                              "--listen", reservation.endpoint().text(), "--peer",
                                              peer.address + "=" + peer.text()})
            .wait_for("listening");
    }
    void back_up() {
        stop_and_run(R"(cp -a "$0" "$2")", R"sh("$(pg_config --bindir)/pg_dump" -cf "$2" -n "$1" "$0")sh");
    }
    void restore() {
        stop_and_run(R"(rm -r "$0" && cp -a "$2" "$0")",
                     R"sh("$(pg_config --bindir)/psql" -Xq -v ON_ERROR_STOP=1 -f "$2" "$0")sh");
    }
    void stop_and_run(const char* for_directory, const char* for_postgres) {
        server.reset();
        const std::size_t schema = location().find("&schema=");
        const bool is_postgres = schema != std::string::npos;
        const support::Outcome outcome = support::run_program(
            {"/bin/sh", "-c", is_postgres ? for_postgres : for_directory, location().substr(0, schema),
             is_postgres ? location().substr(location().rfind('=') + 1) : "", backups.path() / "backup"});
        REQUIRE(outcome.errors.empty());
        REQUIRE(outcome.status == 0);
    }

    const Socket reservation;
    const support::TemporaryDirectory backups;
    std::optional<support::Subprocess> server;
};

struct ServedPair {
    ServedPair() {
        receiver.start(sender);
        sender.start(receiver);
    }
    static std::string far(const std::string& queue) { return "DIRECT=TCP:127.0.0.3\\private$\\" + queue; }

    Restorable sender{"127.0.0.2"}, receiver{"127.0.0.3"};
};

}  // namespace

TEST_CASE_METHOD(ServedPair,
                 "A COM client's messages arrive once and in order, also after each computer is restored",
                 "[.served][restore]") {
    const int count = setting("MQPORT_TEST_MESSAGES", 200);
    int sent = 0;
    const auto send_and_check = [&] {
        const support::Outcome client =
            support::run_program({support::command_path(), "run", SEND_AND_WATCH, far("exact"),
                                  std::to_string(sent), std::to_string(count)},
                                 {.environment = {"MQPORT_STORE=" + sender.location()}});
        REQUIRE(client.errors.empty());
        CHECK(std::stoi(client.output) > 0);

        const Computer there = receiver.open();
        Handle queue = there.open("exact", Access::receive);
        CHECK(queue_status(*there, named("exact")).message_count == static_cast<std::uint64_t>(count));
        const int all = sent + count;
        for (auto next = queue.read({}); next && to_utf8(next->label) == std::to_string(sent); ++sent)
            next = queue.read({.seek = Seek::lookup_next, .lookup_id = next->lookup_id});
        REQUIRE(sent == all);
        queue.purge();
    };

    send_and_check();
    sender.back_up();
    receiver.back_up();
    receiver.start(sender);
    sender.start(receiver);
    send_and_check();
    sender.restore();
    sender.start(receiver);
    send_and_check();
    receiver.restore();
    receiver.start(sender);
    send_and_check();
}

TEST_CASE_METHOD(ServedPair, "A restored sender uses no id again, even before its server is up",
                 "[.served][restore]") {
    sender.open().send(far("plain"), "0");
    REQUIRE(eventually([&] { return sender.open().labels(far("plain"), Access::admin_peek).empty(); }));
    sender.back_up();
    std::string expected = "0";
    for (const char* label : {"1", "2", "3"}) {
        sender.open().send(far("plain"), label);
        sender.start(receiver);
        expected += std::string{" "} + label;
        REQUIRE(eventually([&] { return receiver.open().labels("plain") == expected; }));
        sender.restore();
    }
    std::set<Id> ids;
    for (const Message& message : receiver.open().contents("plain")) ids.insert(message.id);
    CHECK(ids.size() == 4);
}

}  // namespace network_tests
