// The SQLite store on a disk that fails, fills up and loses power.
#include <future>

#include "faulty_disk.hpp"
#include "fixture.hpp"
#include "sqlite/database.hpp"
#include "sqlite/sqlite_store.hpp"

namespace store_tests {
namespace {

using Io = FaultyDisk::Io;

/// With a log so small that a short run goes round it, folding and checkpointing on the way.
Computer start_on(const fs::path& directory) {
    return Computer{store::open_sqlite_store(directory, {.log_size = 32 << 10, .has_fold_thread = false})};
}

/// Those whose labels end in 2 are too large for that log.
Message sized_by_label(const std::string& label) {
    return labelled(label, label.ends_with('2') ? 17'000 : 5000);
}

enum class Expect {
    absent,
    present,
    either,
    /// A receive failed with an unknown outcome. Its process puts the message back, unless the power goes.
    returning,
};
/// What a client has been told of each message, by label.
using Account = std::map<std::string, Expect>;

/// Does a little of everything, carries on after failures, and keeps an account.
class Client {
public:
    explicit Client(fs::path directory) : directory_{std::move(directory)} {}

    void work() {
        attempt([&] { computer_.emplace(start_on(directory_)); });
        if (!computer_) return;
        attempt([&] { computer_->create("plain"); });
        attempt([&] { computer_->create("exact", true); });
        for (const std::string round : {"a", "b"}) {
            send("plain", round + "1", {});
            send("plain", round + "2", {});
            send("exact", round + "3", single_message);
            receive();
            exchange(round + "4");
        }
    }

    /// Once the disk is well again, the same connection must work.
    void resume_and_stop() {
        if (!computer_) computer_.emplace(start_on(directory_));
        computer_->create("fresh");
        computer_->send("fresh", "resumed");
        REQUIRE(computer_->receive("fresh") == "resumed");
        computer_.reset();
    }

    Account account;

private:
    enum class Outcome { done, failed, unknown };

    Outcome attempt(FunctionRef<void()> call) {
        try {
            call();
            return Outcome::done;
        } catch (const UnknownOutcome&) {
            return Outcome::unknown;
        } catch (const Error& error) {
            // The first two follow from an earlier failure.
            if (error.code() == Errc::queue_not_found || error.code() == Errc::transaction_sequence)
                return Outcome::failed;
            INFO(error.what());
            REQUIRE((error.code() == Errc::message_storage_failed ||
                     error.code() == Errc::insufficient_resources));
            REQUIRE(mentions(error.what(), directory_.string()));
            return Outcome::failed;
        }
    }

    void settle(const std::string& label, Outcome outcome, Expect if_done, Expect if_failed) {
        if (outcome != Outcome::unknown) account[label] = outcome == Outcome::done ? if_done : if_failed;
    }

    void send(const std::string& queue, const std::string& label, const Enlistment& enlistment) {
        std::optional<Handle> handle;
        attempt([&] {
            handle.emplace((**computer_).shared_from_this(), named(queue), Access::send, ShareMode{});
        });
        if (!handle) return;
        account[label] = Expect::either;
        const Outcome outcome = attempt([&] { handle->send(sized_by_label(label), enlistment); });
        settle(label, outcome, Expect::present, Expect::absent);
    }

    void receive() {
        std::string label;
        Expect before{};
        const auto note = [&](const StoredMessage& message) {
            label = to_utf8(message.unpack().label);
            before = std::exchange(account.at(label), Expect::either);
            return true;
        };
        const Outcome outcome = attempt([&] {
            computer_->open("plain", Access::receive).read_stored({.remove = true, .may_remove = note});
        });
        if (label.empty()) return;
        settle(label, outcome, Expect::absent, before);
        if (outcome == Outcome::unknown && before == Expect::present) account[label] = Expect::returning;
    }

    /// Receives one message and sends another, in one transaction.
    void exchange(const std::string& label) {
        Enlistment transaction;
        std::string taken;
        account[label] = Expect::absent;
        const Outcome staged = attempt([&] {
            transaction = computer_->begin();
            taken = computer_->receive("exact", transaction);
            computer_->open("exact", Access::send).send(sized_by_label(label), transaction);
        });
        if (staged != Outcome::done || taken == "nothing") return;
        const Expect before = std::exchange(account.at(taken), Expect::either);
        account[label] = Expect::either;
        const Outcome outcome = attempt([&] { transaction.transaction->commit(); });
        settle(taken, outcome, Expect::absent, before);
        settle(label, outcome, Expect::present, Expect::absent);
    }

    fs::path directory_;
    std::optional<Computer> computer_;
};

/// Opens the store afresh, and describes whatever disagrees with the account.
std::string discrepancies(const fs::path& directory, const Account& account, bool lost_power) {
    std::string wrong;
    std::multiset<std::string> found;
    const Computer computer = start_on(directory);
    for (const QueueStatus& queue : all_queue_statuses(*computer)) {
        const auto messages = computer.contents(to_utf8(queue.format_name));
        if (messages.size() != queue.message_count) wrong += " a count is wrong;";
        for (const Message& message : messages) {
            const std::string label = to_utf8(message.label);
            if (!account.contains(label) || message.body != sized_by_label(label).body)
                wrong += " " + label + " is strange;";
            found.insert(label);
        }
    }
    for (const auto& [label, expected] : account) {
        const bool is_needed = expected == Expect::present || (expected == Expect::returning && !lost_power);
        if (is_needed && !found.contains(label)) wrong += " " + label + " is lost;";
        if (found.count(label) > (expected == Expect::absent ? 0U : 1U)) wrong += " " + label + " is extra;";
    }
    const store::sqlite::Database database{directory / "store.db"};
    store::sqlite::Statement check{database, "PRAGMA integrity_check"};
    if (!check.run() || check.bytes(0) != "ok") wrong += " the database is damaged;";
    return wrong.empty() ? "none" : wrong;
}

struct PowerCut {
    Image image;
    Account account;
};

void require_survival(const std::vector<PowerCut>& cuts, const fs::path& directory) {
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
        CAPTURE(cut);
        install(cuts[cut].image, directory);
        const FaultyDisk disk{directory};
        REQUIRE(discrepancies(directory, cuts[cut].account, true) == "none");
    }
}

}  // namespace

TEST_CASE("Whichever disk operation fails, nothing is lost and work resumes", "[sqlite][faults]") {
    const bool keeps_failing = GENERATE(false, true);
    const support::TemporaryDirectory place;
    int failing = 0;
    for (bool was_reached = true; was_reached; ++failing) {
        CAPTURE(keeps_failing, failing);
        install({}, place.path());
        FaultyDisk disk{place.path()};
        disk.evicts = keeps_failing;
        int operations = 0;
        disk.fails = [&](Io) { return keeps_failing ? operations++ >= failing : operations++ == failing; };
        Client client{place.path()};
        client.work();
        was_reached = operations > failing;
        disk.fails = [](Io) { return false; };
        client.resume_and_stop();
        REQUIRE(discrepancies(place.path(), client.account, false) == "none");
    }
    CHECK(failing > 100);
}

TEST_CASE("A power cut at any moment loses no acknowledged send and undoes no receive", "[sqlite][faults]") {
    const support::TemporaryDirectory place;
    std::vector<PowerCut> cuts;
    std::mt19937 luck{1};
    {
        FaultyDisk disk{place.path()};
        Client client{place.path()};
        disk.fails = [&](Io io) {
            if (io == Io::flush) cuts.push_back({disk.after_power_cut(), client.account});
            cuts.push_back({disk.after_power_cut(&luck), client.account});
            return false;
        };
        client.work();
        cuts.push_back({disk.after_power_cut(), client.account});
        disk.fails = [](Io) { return false; };
        CHECK(std::ranges::count(client.account, Expect::present, &Account::value_type::second) == 4);
    }
    require_survival(cuts, place.path());
}

TEST_CASE("Nor does a power cut that follows a failed flush", "[sqlite][faults]") {
    const bool evicts = GENERATE(false, true);
    const support::TemporaryDirectory place;
    std::mt19937 luck{2};
    int failing = 0;
    for (bool was_reached = true; was_reached; ++failing) {
        CAPTURE(evicts, failing);
        int flushes = 0;
        std::vector<PowerCut> cuts;
        {
            install({}, place.path());
            FaultyDisk disk{place.path()};
            disk.evicts = evicts;
            Client client{place.path()};
            disk.fails = [&](Io io) {
                if (io != Io::flush) return false;
                // The repair takes the next few.
                if (flushes > failing && flushes <= failing + 4)
                    cuts.push_back({disk.after_power_cut(&luck), client.account});
                return flushes++ == failing;
            };
            client.work();
            cuts.push_back({disk.after_power_cut(), client.account});
            disk.fails = [](Io) { return false; };
        }
        was_reached = flushes > failing;
        require_survival(cuts, place.path());
    }
    CHECK(failing > 20);
}

TEST_CASE("Threads that share flushes each return only once their send is on disk",
          "[sqlite][faults][threads]") {
    const support::TemporaryDirectory place;
    std::vector<PowerCut> cuts;
    {
        FaultyDisk disk{place.path()};
        const Computer computer = start_on(place.path());
        computer.create("plain");
        std::mutex mutex;
        Account account;
        const auto record = [&](const std::string& label, Expect expected) {
            const std::lock_guard lock{mutex};
            account[label] = expected;
        };
        disk.fails = [&](Io io) {
            const std::lock_guard lock{mutex};
            if (io == Io::flush) cuts.push_back({disk.after_power_cut(), account});
            return false;
        };
        std::vector<std::future<void>> threads;
        for (const char* name : {"a", "b", "c", "d"}) {
            threads.push_back(std::async(std::launch::async, [&, name] {
                Handle queue = computer.open("plain", Access::send);
                for (int i = 0; i < 8; ++i) {
                    const std::string label = name + std::to_string(i);
                    record(label, Expect::either);
                    queue.send(sized_by_label(label));
                    record(label, Expect::present);
                }
            }));
        }
        for (auto& thread : threads) thread.get();
        disk.fails = [](Io) { return false; };
        cuts.push_back({disk.after_power_cut(), account});
    }
    require_survival(cuts, place.path());
}

TEST_CASE("Express sends skip the flush, yet a power cut brings back none of their ids", "[sqlite][faults]") {
    const support::TemporaryDirectory place;
    const auto send_express = [](const Computer& computer) {
        computer.open("plain", Access::send).send({});
        return computer.contents("plain").back();
    };
    Image image;
    Message lost;
    {
        const FaultyDisk disk{place.path()};
        const Computer computer = start_on(place.path());
        computer.create("plain");
        for (int i = 0; i < 5; ++i) lost = send_express(computer);
        image = disk.after_power_cut();
    }
    install(image, place.path());
    const Computer computer{place.path()};
    CHECK(computer.contents("plain").size() < 5);
    const Message next = send_express(computer);
    CHECK(next.lookup_id > lost.lookup_id);
    CHECK(ordinal_of(next.id) > ordinal_of(lost.id));
}

TEST_CASE("A full disk refuses sends, keeps what it has, and takes more once there is room",
          "[sqlite][faults]") {
    const support::TemporaryDirectory place;
    FaultyDisk disk{place.path()};
    const Computer computer = start_on(place.path());
    computer.create("plain");
    Handle queue = computer.open("plain", Access::send);
    Account account;
    const auto send = [&] {
        const std::string label = std::to_string(account.size());
        account[label] = Expect::absent;
        queue.send(sized_by_label(label));
        account[label] = Expect::present;
    };
    for (int i = 0; i < 10; ++i) send();

    disk.fails = [](Io io) { return io == Io::extend; };
    const auto error = error_from([&] {
        for (int i = 0; i < 100; ++i) send();
    });
    REQUIRE(error);
    CHECK(error->code() == Errc::insufficient_resources);
    CHECK(mentions(error->what(), "has no room"));
    CHECK(fails_with(Errc::insufficient_resources, send));

    disk.fails = [](Io) { return false; };
    for (int i = 0; i < 10; ++i) send();
    CHECK(discrepancies(place.path(), account, false) == "none");
}

TEST_CASE("A full disk can be drained, whoever filled it", "[sqlite][faults]") {
    const bool has_neighbour = GENERATE(false, true), can_shrink = GENERATE(false, true);
    CAPTURE(has_neighbour, can_shrink);
    const support::TemporaryDirectory place;
    if (!can_shrink) fixture::load(fixture::dump_file(1), place.path());
    FaultyDisk disk{place.path()};
    const Computer computer = start_on(place.path());
    computer.create("full", true);
    disk.capacity = disk.used() + 600'000;
    // The neighbour takes whatever is free, after each call.
    const auto after_call = [&] { disk.capacity = has_neighbour ? disk.used() : disk.capacity; };
    Handle sender = computer.open("full", Access::send);
    int sent = 0;
    const auto fill = [&] {
        for (;; ++sent) {
            if (sent >= 80) after_call();
            sender.send(sized_by_label(std::to_string(sent)), single_message);
        }
    };
    REQUIRE(fails_with(Errc::insufficient_resources, fill));
    REQUIRE(sent > 60);

    // A program that starts only now can do it too.
    const Computer late = start_on(place.path());
    for (int received = 0; received < sent; ++received) {
        const Enlistment transaction = late.begin();
        REQUIRE(late.receive("full", transaction) == std::to_string(received));
        after_call();
        transaction.transaction->commit();
        after_call();
    }
    if (!has_neighbour) {
        for (int i = 0; i < 40; ++i) sender.send(sized_by_label("again"), single_message);
        CHECK(computer.contents("full").size() == 40);
    }
}

TEST_CASE("A failed flush is an unknown outcome, and nobody writes before reopening", "[sqlite][faults]") {
    const support::TemporaryDirectory place;
    FaultyDisk disk{place.path()};
    const Computer computer = start_on(place.path()), other = start_on(place.path());
    computer.create("plain");
    Handle queue = computer.open("plain", Access::send), others = other.open("plain", Access::send);
    queue.send(labelled("safe"));

    disk.fails = [](Io io) { return io == Io::flush; };
    CHECK_THROWS_AS(queue.send(labelled("doubtful")), UnknownOutcome);

    int writes = 0;
    disk.fails = [&](Io io) {
        writes += io == Io::write || io == Io::extend || io == Io::truncate;
        return io == Io::open;
    };
    for (Handle* handle : {&queue, &others})
        CHECK(fails_with(Errc::message_storage_failed, [&] { handle->send({}); }));
    CHECK(writes == 0);

    disk.fails = [](Io) { return false; };
    others.send(labelled("next"));
    queue.send(labelled("last"));
    CHECK(computer.labels("plain") == "safe doubtful next last");
}

}  // namespace store_tests
