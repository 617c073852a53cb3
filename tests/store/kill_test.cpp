// Senders and transactional receivers are killed at random, and then every message is accounted for.
// MQPORT_TEST_KILLS sets how many kills there are.
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <random>
#include <thread>

#include "harness.hpp"
#include "sqlite/sqlite_store.hpp"

namespace store_tests {
namespace {

/// What the workers were told, in memory that outlives them. A message's label is its index.
struct Ledger {
    enum class Fate : std::uint8_t { uncommitted, in_doubt, sent, forwarded };
    struct Row {
        std::atomic<Fate> fate;
        /// The index of the first message of its transaction.
        std::atomic<std::uint32_t> first;
        std::atomic<std::uint32_t> ordinal;
        std::atomic<std::uint64_t> lookup_id;
    };
    std::atomic<std::uint32_t> used;
    std::atomic<std::uint32_t> sends;
    std::atomic<std::uint32_t> forwards;
    std::array<Row, 4'000'000> rows;
};
using Fate = Ledger::Fate;

std::shared_ptr<Ledger> map_ledger() {
    void* memory = mmap(nullptr, sizeof(Ledger), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    return {static_cast<Ledger*>(memory), [](Ledger* ledger) { munmap(ledger, sizeof(Ledger)); }};
}

/// Some bodies span several pages.
Message numbered(std::uint32_t index) {
    return labelled(std::to_string(index), index % 16 == 0 ? 9000 : 100);
}
std::uint32_t index_of(const Message& message) {
    return static_cast<std::uint32_t>(std::stoul(to_utf8(message.label)));
}

/// Recoverable sends to "plain", and single messages and transactions to "in".
[[noreturn]] void keep_sending(const Computer& computer, Ledger& ledger, std::mt19937& random) {
    Handle plain = computer.open("plain", Access::send), in = computer.open("in", Access::send);
    for (;; ++ledger.sends) {
        const auto kind = random() % 4;
        const bool is_transaction = kind >= 2;
        const std::uint32_t count = is_transaction ? 3 : 1, first = ledger.used.fetch_add(count);
        const auto record = [&](Fate from, Fate to) {
            // A receiver may have forwarded it already.
            for (std::uint32_t i = first; i < first + count; ++i) {
                Fate expected = from;
                ledger.rows.at(i).fate.compare_exchange_strong(expected, to);
            }
        };
        const Enlistment enlistment =
            is_transaction ? computer.begin() : Enlistment{.single_message = kind == 1};
        if (!is_transaction) record(Fate::uncommitted, Fate::in_doubt);
        for (std::uint32_t i = first; i < first + count; ++i) {
            ledger.rows.at(i).first = first;
            ledger.rows.at(i).ordinal = ordinal_of((kind == 0 ? plain : in).send(numbered(i), enlistment).id);
        }
        if (kind == 3) continue;
        record(Fate::uncommitted, Fate::in_doubt);
        if (is_transaction) enlistment.transaction->commit();
        record(Fate::in_doubt, Fate::sent);
    }
}

/// Moves messages from "in" to "out", up to three to a transaction, and aborts now and then.
[[noreturn]] void keep_forwarding(const Computer& computer, Ledger& ledger, std::mt19937& random) {
    Handle in = computer.open("in", Access::receive), out = computer.open("out", Access::send);
    for (;;) {
        const Enlistment enlistment = computer.begin();
        std::vector<std::uint32_t> taken;
        for (auto wanted = 1 + random() % 3; wanted > 0; --wanted) {
            const auto message =
                in.read({.remove = true, .timeout = taken.empty() ? infinite : 0, .enlistment = enlistment});
            if (!message) break;
            taken.push_back(index_of(*message));
            ledger.rows.at(taken.back()).lookup_id = message->lookup_id;
            out.send(*message, enlistment);
        }
        if (random() % 5 == 0) continue;
        enlistment.transaction->commit();
        for (const std::uint32_t index : taken) ledger.rows.at(index).fate = Fate::forwarded;
        ++ledger.forwards;
    }
}

/// Describes the first thing that is wrong, if any.
std::string audit(const Computer& computer, const Ledger& ledger) {
    std::vector<std::string> places(ledger.used);
    for (const std::string queue : {"plain", "in", "out"}) {
        const Handle exclusive = computer.open(queue, Access::receive, ShareMode::deny_receive);
        const auto messages = computer.contents(queue);
        if (queue_status(*computer, named(queue)).message_count != messages.size())
            return queue + " miscounts";
        for (const Message& message : messages) {
            const std::uint32_t index = index_of(message);
            if (!places.at(index).empty()) return std::to_string(index) + " is there twice";
            if (message.body != numbered(index).body) return std::to_string(index) + " has changed";
            places[index] = queue;
        }
    }
    std::set<std::uint64_t> ordinals, lookup_ids;
    for (std::uint32_t index = 0; index < places.size(); ++index) {
        const Ledger::Row& row = ledger.rows[index];
        const bool is_there = !places[index].empty();
        const std::string which = std::to_string(index);
        if (row.fate == Fate::uncommitted && is_there) return which + " was never committed";
        if (row.fate >= Fate::sent && !is_there) return which + " is lost";
        if (row.fate == Fate::forwarded && places[index] != "out") return which + " had its receive undone";
        if (row.ordinal != 0 && is_there == places[row.first].empty())
            return which + " is half a transaction";
        if (row.ordinal != 0 && !ordinals.insert(row.ordinal).second) return which + " reuses an id";
        if (row.lookup_id != 0 && !lookup_ids.insert(row.lookup_id).second)
            return which + " reuses a lookup id";
    }
    return "all accounted for";
}

/// For a child: the next process that it forks is the first of a new PID namespace, as in a container.
bool unshare_pids() { return unshare(CLONE_NEWPID) == 0 || unshare(CLONE_NEWUSER | CLONE_NEWPID) == 0; }

/// For a child: returns in a process whose id is 1, and which dies when the child does.
void enter_container(const Line& line) {
    if (!unshare_pids()) throw std::runtime_error{"cannot make a PID namespace"};
    if (fork() != 0) {
        wait(nullptr);
        _exit(1);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    line.say("contained as " + std::to_string(getpid()));
}

void kill_at_random(FunctionRef<std::unique_ptr<Store>()> connect, bool in_containers) {
    const int kills = setting("MQPORT_TEST_KILLS", 100);
    for (const std::string queue : {"plain", "in", "out"})
        Computer{connect()}.create(queue, queue != "plain");
    const auto ledger = map_ledger();
    std::mt19937 random{20300101};

    std::array<std::unique_ptr<Child>, 4> workers;
    // While a killed worker's Child is kept, the process that it forked lives on.
    std::list<std::unique_ptr<Child>> departed;
    const auto start = [&](std::size_t slot) {
        std::mt19937 own{random()};
        workers[slot] = std::make_unique<Child>([&](const Line& line) {
            if (in_containers) enter_container(line);
            const Computer computer{connect()};
            if (own() % 3 == 0) fork_survivor(line);
            (slot % 2 == 0 ? keep_sending : keep_forwarding)(computer, *ledger, own);
        });
        if (in_containers) REQUIRE(workers[slot]->hear() == "contained as 1");
    };
    const auto kill = [&](std::size_t slot) {
        if (!workers[slot]->kill()) FAIL("a worker ended by itself: " << workers[slot]->hear());
        // A container ends a moment after the process that made it.
        if (in_containers) REQUIRE(workers[slot]->hear().empty());
        departed.push_back(std::move(workers[slot]));
        if (departed.size() > 20) departed.pop_front();
    };

    for (std::size_t slot = 0; slot < workers.size(); ++slot) start(slot);
    for (int done = 0; done < kills; ++done) {
        CAPTURE(done);
        const std::uint32_t sends = ledger->sends, forwards = ledger->forwards;
        // Half the kills wait for proof that nobody is stuck. The others often land on a worker that is
        // starting.
        if (random() % 2 == 0) {
            REQUIRE(eventually([&] { return ledger->sends > sends && ledger->forwards > forwards; }));
        }
        std::this_thread::sleep_for(std::chrono::microseconds{random() % 10'000});
        const std::size_t slot = random() % workers.size();
        kill(slot);
        start(slot);
    }
    for (std::size_t slot = 0; slot < workers.size(); ++slot) kill(slot);

    const Computer computer{connect()};
    REQUIRE(eventually([&] {
        return !error_from(
            [&] { const Handle sole = computer.open("in", Access::receive, ShareMode::deny_receive); });
    }));
    CAPTURE(kills, ledger->used.load(), ledger->forwards.load());
    CHECK(audit(computer, *ledger) == "all accounted for");
}

}  // namespace

TEST_CASE("Killing senders and receivers at random loses and repeats nothing", "[.shared][kill]") {
    const support::SharedStore place;
    kill_at_random([&] { return store::open(place.location()); }, false);
}

TEST_CASE("Nor does it in containers, or in the middle of folding", "[sqlite][kill]") {
    const bool can_contain =
        Child{[](const Line& line) { line.say(unshare_pids() ? "yes" : "no"); }}.hear() == "yes";
    if (!can_contain) WARN("This system allows no PID namespaces, so the processes share one.");
    const support::TemporaryDirectory place;
    // The larger messages do not fit in this log, and the index is often rebuilt.
    const store::SqliteTuning tuning{.log_size = 16 << 10, .index_size = 32 << 10};
    kill_at_random([&] { return store::open_sqlite_store(place.path(), tuning); }, can_contain);
}

}  // namespace store_tests
