// Work that grows with a queue or a transaction goes in batches, and may be cut short after any of them.
#include <numeric>

#include "engine/repair.hpp"
#include "engine/transport.hpp"
#include "fixtures.hpp"
#include "memory_store.hpp"
#include "storage/unit_of_work.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

/// A memory store that counts its units, and can keep what a kill after each would leave.
class WatchedStore final : public Store {
public:
    explicit WatchedStore(std::unique_ptr<Store> watched) : inner{std::move(watched)} {}
    void listen(std::function<void(QueueId)> /*listener*/) override {}
    void watch(QueueId /*queue*/) override {}
    void unwatch(QueueId /*queue*/) noexcept override {}

    const std::unique_ptr<Store> inner;
    int units = 0;
    std::function<void()> on_each = [] {};
    std::vector<std::unique_ptr<Store>>* after_each = nullptr;

private:
    void run_unit(FunctionRef<void(Unit&)> body, const Intent& intent) override {
        inner->run(body, intent);
        ++units;
        on_each();
        if (after_each != nullptr) after_each->push_back(store::copy_memory_store(*inner));
    }
};

struct LargeJob {
    static constexpr std::uint32_t size = 1300;

    LargeJob() { start(store::make_memory_store()); }
    void start(std::unique_ptr<Store> from) {
        auto watched = std::make_unique<WatchedStore>(std::move(from));
        store = watched.get();
        here = std::make_shared<Engine>(std::move(watched), Options{u"here", false, clock});
    }

    /// Each message asks for a dead letter, and has a minute to live.
    void send_all(const Text& name, const Enlistment& enlistment) const {
        Handle writer = open_queue(here, name, Access::send);
        for (const std::uint32_t tag : all()) {
            Message message = tagged(tag);
            message.journal = journal::dead_letter;
            message.time_to_be_received = 60;
            writer.send(message, enlistment);
        }
    }
    [[nodiscard]] Enlistment claim_all(const Text& name) const {
        Enlistment enlistment{std::make_shared<Transaction>(here)};
        Handle reader = open_queue(here, name, Access::receive);
        while (reader.read({.remove = true, .enlistment = enlistment})) continue;
        return enlistment;
    }
    static Tags all() {
        Tags tags(size);
        std::iota(tags.begin(), tags.end(), 0);
        return tags;
    }
    [[nodiscard]] std::uint64_t count(TextView name) const {
        const Handle active = open_queue(here, name, Access::peek);
        return queue_status(*here, name).message_count;
    }

    /// Runs `job`, then has a new process take over from a kill at its start, its middle and its end.
    void survives_kills(FunctionRef<void()> job, FunctionRef<void()> check) {
        const Text other = make_queue(*here, u"other", false);
        std::vector<std::unique_ptr<Store>> kills;
        store->after_each = &kills;
        job();
        store->after_each = nullptr;
        REQUIRE(kills.size() >= size / 256);
        for (const std::size_t index : {std::size_t{0}, kills.size() / 2, kills.size() - 1}) {
            CAPTURE(index);
            start(std::move(kills[index]));
            const int before = store->units;
            CHECK(open_queue(here, other, Access::send).is_open());
            // Opening and closing each do one batch at most.
            CHECK(store->units - before <= 4);
            check();
        }
    }

    const std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    WatchedStore* store = nullptr;
    std::shared_ptr<Engine> here;
};

}  // namespace

TEST_CASE_METHOD(LargeJob, "A repair that is taken up again touches only what was there when it began") {
    const Text from = make_queue(*here, u"from", false), to = make_queue(*here, u"to", false);
    send_all(from, {});
    RepairState state;
    const auto one_batch = [&] {
        repair(here, {.from = from, .to = to}, state, [](const RepairTally&) { return false; });
    };
    one_batch();
    const std::uint64_t first = state.tally.done;
    REQUIRE((first > 0 && first < size));
    // Nothing is held meanwhile.
    CHECK(Handle{here, from, Access::receive, ShareMode::deny_receive}.close());

    const bool is_made_again = GENERATE(false, true);
    if (is_made_again) {
        delete_queue(*here, from);
        clock->time += 1s;
        make_queue(*here, u"from", false);
    }
    send_all(from, {});
    while (!state.is_over) one_batch();
    CHECK(state.tally.done == (is_made_again ? first : size));
    Tags moved = all();
    moved.resize(state.tally.done);
    CHECK(drain(here, to) == moved);
    CHECK(drain(here, from) == all());
}

TEST_CASE_METHOD(LargeJob, "A large purge, deletion or expiry dead-letters each message once") {
    const Text name = make_queue(*here, u"large", false);
    send_all(name, {});
    const std::string job = GENERATE("purge", "delete", "expire");
    CAPTURE(job);
    std::optional<Handle> reader{std::in_place, here, name, Access::receive, ShareMode::deny_none};
    const auto run = [&] {
        if (job == "purge") return reader->purge();
        if (job == "delete") return delete_queue(*here, name);
        clock->time += 60s;
        here->apply_timers();
    };
    survives_kills(run, [&] {
        if (job != "delete") CHECK(count(name) == 0);
        CHECK(count(dead_letter_name) == size);
        CHECK((drain(here, dead_letter_name) == all()));
        CHECK(bytes_in_all_queues(*here) == 0);
    });
}

TEST_CASE_METHOD(LargeJob, "A large commit is whole to readers from the moment that it is decided") {
    const Text from = make_queue(*here, u"from", true), to = make_queue(*here, u"to", true);
    send_all(from, {.single_message = true});
    const Enlistment enlistment = claim_all(from);
    send_all(to, enlistment);
    survives_kills(
        [&] { enlistment.transaction->commit(); },
        [&] {
            Handle reader = open_queue(here, to, Access::peek);
            const Message last = reader.read({.seek = Seek::lookup_last}).value();
            CHECK((last.app_specific == size - 1 && last.last_in_transaction && !last.first_in_transaction));
            CHECK(reader.read({}).value().first_in_transaction);
            CHECK(count(from) == 0);
            CHECK((drain(here, to) == all()));
        });
}

TEST_CASE_METHOD(LargeJob, "A large transaction that aborts, or whose owner dies, is undone whole") {
    const Text name = make_queue(*here, u"large", true);
    send_all(name, {.single_message = true});
    const Enlistment enlistment = claim_all(name);
    send_all(name, enlistment);
    const bool dies = GENERATE(false, true);
    if (dies) start(store::copy_memory_store(*store->inner));
    survives_kills([&] { dies ? void(here->apply_timers()) : enlistment.transaction->abort(); },
                   [&] {
                       const Message last =
                           open_queue(here, name, Access::peek).read({.seek = Seek::lookup_last}).value();
                       CHECK((last.app_specific == size - 1 && last.abort_count == 1));
                       CHECK((drain(here, name) == all()));
                   });
}

TEST_CASE_METHOD(LargeJob, "A call does not chase timers that fall due while it runs") {
    const Text name = make_queue(*here, u"trickle", false), other = make_queue(*here, u"other", false);
    Handle writer = open_queue(here, name, Access::send), bystander = open_queue(here, other, Access::send);
    Message message;
    for (message.time_to_be_received = 1; message.time_to_be_received <= 100; ++message.time_to_be_received)
        writer.send(message);
    clock->time += 1s;
    store->on_each = [&] { clock->time += 1s; };
    const int before = store->units;
    bystander.send({});
    writer.send({});
    CHECK(store->units - before <= 8);
}

TEST_CASE_METHOD(LargeJob, "In strict mode, a large commit that its queue would discard fails whole") {
    const Text name = make_queue(*here, u"small", true, 100);
    here->set_strict(true);
    const Enlistment enlistment{std::make_shared<Transaction>(here)};
    send_all(name, enlistment);
    CHECK(error_of([&] { enlistment.transaction->commit(); }) == Errc::insufficient_resources);
    CHECK(count(name) == 0);
}

TEST_CASE_METHOD(LargeJob, "A long list of destinations is stored once, and goes with its last message") {
    const Text acks = make_queue(*here, u"acks", false);
    std::vector<Text> names;
    Text list;
    for (int i = 0; i < 100; ++i) {
        names.push_back(make_queue(*here, from_utf8("queue" + std::to_string(i)), true));
        list += (list.empty() ? u"" : u",") + names.back();
    }
    const auto stored_bytes = [&](Table table, std::uint64_t group) {
        std::size_t bytes = 0;
        here->run([&](UnitOfWork& work) {
            if (const auto entry = work.unit.first_from({table, group})) bytes = entry->value.size();
        });
        return bytes;
    };
    Message message = tagged(1);
    message.acknowledge = ack::received;
    message.admin_queue = acks;
    for (const bool commits : {false, true}) {
        const Enlistment enlistment{std::make_shared<Transaction>(here)};
        open_queue(here, list, Access::send).send(message, enlistment);
        commits ? enlistment.transaction->commit() : enlistment.transaction->abort();
        CHECK((stored_bytes(Table::shared_names, 0) > 2 * list.size()) == commits);
    }
    const QueueId first_queue = 6;
    CHECK(
        (stored_bytes(Table::messages, first_queue) > 0 && stored_bytes(Table::messages, first_queue) < 500));
    CHECK(queue_status(*here, names[0]).bytes > 2 * list.size());

    claim_all(names[0]).transaction->abort();
    for (const Text& name : names)
        REQUIRE(open_queue(here, name, Access::receive).read({.remove = true})->destination == list);
    CHECK(open_queue(here, acks, Access::peek).read({})->response_destination == list);
    CHECK(drain(here, acks).size() == names.size());
    CHECK(stored_bytes(Table::shared_names, 0) + stored_bytes(Table::shared_names, 1) == 0);
}

TEST_CASE_METHOD(LargeJob, "Empty outgoing queues are not among the routes") {
    for (const char16_t* name : {u"DIRECT=OS:there\\a", u"DIRECT=OS:there\\b"})
        open_queue(here, name, Access::send).send({});
    CHECK(routes(*here).routes.size() == 2);
    open_queue(here, u"DIRECT=OS:there\\a", Access::admin_receive).purge();
    CHECK(busy_outgoing_queues(*here) == std::vector{routes(*here).routes.at(0).queue});
    CHECK(routes(*here).routes.size() == 1);
}

}  // namespace mqport::test
