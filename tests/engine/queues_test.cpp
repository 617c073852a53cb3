#include "calls.hpp"
#include "fixtures.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

struct OneComputer {
    std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    std::shared_ptr<Engine> engine = start_engine(u"here", clock);
    Text name = make_queue(*engine, u"orders", true);

    [[nodiscard]] Handle open(Access access) const { return open_queue(engine, name, access); }
    [[nodiscard]] Enlistment begin() const { return {std::make_shared<Transaction>(engine)}; }
    void send(const Message& message) const { open(Access::send).send(message, {.single_message = true}); }

    /// Enough new queues to take every id that has been freed. Each holds one message, tagged 99.
    [[nodiscard]] std::vector<Text> make_successors() const {
        std::vector<Text> names;
        for (const char16_t* each : {u"orders", u"a", u"b"}) {
            names.push_back(make_queue(*engine, each, true));
            open_queue(engine, names.back(), Access::send).send(tagged(99), {.single_message = true});
        }
        return names;
    }
    void check_untouched(const std::vector<Text>& successors) const {
        for (const Text& each : successors) {
            CHECK(queue_status(*engine, each).message_count == 1);
            CHECK(drain(engine, each) == Tags{99});
        }
        CHECK(bytes_in_all_queues(*engine) == 0);
    }
};

}  // namespace

TEST_CASE_METHOD(OneComputer, "A transaction keeps its order, whether its sends fit in memory or not",
                 "[queues]") {
    const std::size_t body_size = GENERATE(0, 100'000);
    const bool commits = GENERATE(true, false);
    const std::array names{name, make_queue(*engine, u"other", true)};
    const Enlistment transaction = begin();
    Dice dice{body_size};
    std::array<Tags, 2> expected;
    for (std::uint32_t tag = 0; tag < 60; ++tag) {
        const std::size_t which = dice.percent(20) ? 1 : 0;
        Message message = tagged(tag);
        message.body = Bytes(body_size);
        open_queue(engine, names[which], Access::send).send(message, transaction);
        if (commits) expected[which].push_back(tag);
    }
    commits ? transaction.transaction->commit() : transaction.transaction->abort();

    for (const std::size_t which : {0, 1}) {
        Tags tags;
        Handle reader = open_queue(engine, names[which], Access::receive);
        while (const auto message = reader.read({.remove = true})) {
            tags.push_back(message->app_specific);
            CHECK(message->first_in_transaction == (tags.size() == 1));
            CHECK(message->last_in_transaction == (tags.size() == expected[which].size()));
        }
        CHECK(tags == expected[which]);
    }
    CHECK_FALSE(in_unit(*engine, [](UnitOfWork& work) {
        return work.unit.first_from({Table::holdings, work.owner}).has_value();
    }));
}

TEST_CASE_METHOD(OneComputer, "A change calls every watcher, and the takers one after another", "[queues]") {
    constexpr QueueId queue = 4;
    std::string called;
    std::list<Subscription> subscriptions;
    for (const char who : std::string{"abcXY"}) {
        subscriptions.emplace_back(
            *engine, queue, [&called, who] { called += who; },
            who < 'a' ? Interest::watcher : Interest::taker);
    }
    send(tagged(1));
    CHECK(std::exchange(called, {}) == "XYa");
    subscriptions.pop_front();
    CHECK(std::exchange(called, {}) == "b");
    open(Access::receive).close();
    CHECK(called == "XYbc");
}

TEST_CASE_METHOD(OneComputer, "Handles to a deleted queue never reach its successors", "[queues]") {
    Handle writer = open(Access::send);
    Handle reader{engine, name, Access::receive, ShareMode::deny_receive};
    Handle journal = open_queue(engine, name + u";JOURNAL", Access::receive);
    Handle subqueue = open_queue(engine, name + u";sub", Access::receive);
    delete_queue(*engine, name);
    // The subqueue and the journal outlive their parent's id.
    const bool frees_parent = GENERATE(false, true);
    if (frees_parent) {
        writer.close();
        reader.close();
    }
    const auto successors = make_successors();

    const Errc expected = frees_parent ? Errc::invalid_handle : Errc::queue_deleted;
    CHECK(error_of([&] { writer.send(tagged(1), {.single_message = true}); }) == expected);
    CHECK(error_of([&] { reader.read({.remove = true}); }) == expected);
    CHECK(error_of([&] { journal.read({.remove = true}); }) == Errc::queue_deleted);
    CHECK(error_of([&] { subqueue.purge(); }) == Errc::queue_deleted);
    for (Handle* each : {&writer, &reader, &journal, &subqueue}) each->close();
    check_untouched(successors);
}

TEST_CASE_METHOD(OneComputer, "A transaction on a deleted queue never reaches its successors", "[queues]") {
    const bool commits = GENERATE(true, false);
    CAPTURE(commits);
    send(tagged(1));
    send(tagged(2));
    const Enlistment work = begin();
    {
        Handle reader = open(Access::receive);
        REQUIRE(reader.read({.remove = true, .enlistment = work}));
        reader.move(reader.read({}).value().lookup_id, open_queue(engine, name + u";sub", Access::move),
                    work);
        open(Access::send).send(tagged(3), work);
    }
    delete_queue(*engine, name);
    const auto successors = make_successors();

    commits ? work.transaction->commit() : work.transaction->abort();
    CHECK(discarded(*engine, name, MessageClass::bad_destination_queue) == (commits ? 1 : 0));
    CHECK(discarded(*engine, name, MessageClass::queue_deleted) == (commits ? 0 : 2));
    CHECK(discarded(*engine, name + u";sub", MessageClass::queue_deleted) == (commits ? 1 : 0));
    check_untouched(successors);
}

TEST_CASE_METHOD(OneComputer, "A re-created queue repeats no lookup id and inherits no timer", "[queues]") {
    Message brief = tagged(1);
    brief.time_to_be_received = 5;
    send(brief);
    const std::uint64_t old_id = open(Access::peek).read({}).value().lookup_id;
    delete_queue(*engine, name);
    const auto successors = make_successors();
    CHECK(open(Access::peek).read({}).value().lookup_id > old_id);
    clock->time += 10s;
    check_untouched(successors);
}

TEST_CASE_METHOD(OneComputer, "Any 64-bit number is a position for a lookup", "[queues]") {
    name = make_queue(*engine, u"plain", false);
    Handle reader = open(Access::receive);
    std::vector<std::uint64_t> ids;
    for (const int priority : {7, 3, 0}) {
        Message message;
        message.priority = static_cast<std::uint8_t>(priority);
        open(Access::send).send(message);
        ids.push_back(reader.read({.seek = Seek::lookup_last}).value().lookup_id);
    }
    std::vector<std::uint64_t> edges = ids;
    for (const std::uint64_t top : {0, 1, 4, 7, 8, 0x80, 0xFF}) {
        for (const std::uint64_t low : {std::uint64_t{0}, std::uint64_t{1} << counter_bits, ids[0]}) {
            edges.push_back(top << 56 | low);
        }
    }
    for (const std::uint64_t edge : edges) {
        for (const std::uint64_t id : {edge - 2, edge - 1, edge, edge + 1}) {
            CAPTURE(id);
            const auto found = [&](Seek seek) {
                return reader.read({.seek = seek, .lookup_id = id}).value_or(Message{}).lookup_id;
            };
            const auto [from, after] = std::ranges::equal_range(ids, id);
            CHECK(found(Seek::lookup_exact) == (from != after ? id : 0));
            CHECK(found(Seek::lookup_next) == (after != ids.end() ? *after : 0));
            CHECK(found(Seek::lookup_previous) == (from != ids.begin() ? *std::prev(from) : 0));
        }
    }
}

TEST_CASE_METHOD(OneComputer, "What a transaction holds past its deadline is dead-lettered when it ends",
                 "[queues]") {
    Message message = tagged(1);
    message.time_to_be_received = 5;
    message.journal = journal::dead_letter;
    const Enlistment work = begin();
    const bool is_claim = GENERATE(true, false);
    CAPTURE(is_claim);
    if (is_claim) {
        send(message);
        REQUIRE(open(Access::receive).read({.remove = true, .enlistment = work}));
    } else {
        open(Access::send).send(message, work);
    }
    clock->time += 60s;
    const TimePoint ended = clock->time;
    is_claim ? work.transaction->abort() : work.transaction->commit();
    clock->time += 60s;

    const Message letter = open_queue(engine, dead_xact_name, Access::peek).read({}).value();
    CHECK(letter.message_class == MessageClass::receive_timeout);
    CHECK((letter.arrived_time - ended).count() == 0);
}

}  // namespace mqport::test
