// Checking a store in which damage has been planted, or which is in use; and the ids of a restored one.
#include "engine/maintenance.hpp"

#include "fixtures.hpp"
#include "memory_store.hpp"
#include "messages/queue_order.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

/// A computer with a quota, and one queue that takes several batches to count.
struct DeepQueue {
    static constexpr QueueId id = 4;
    static constexpr std::uint32_t depth = 600;

    DeepQueue() {
        set_computer_quota(*engine, 100'000);
        for (std::uint32_t tag = 0; tag < depth; ++tag) sender.send(tagged(tag));
    }

    [[nodiscard]] Findings check() const {
        return check_records(*store, [](std::uint64_t) {});
    }
    /// Calls `meanwhile` once, after the first batch of messages.
    Findings check_during(FunctionRef<void()> meanwhile) const {
        bool is_done = false;
        Findings findings = check_records(*store, [&](std::uint64_t messages) {
            if (messages > 0 && !std::exchange(is_done, true)) meanwhile();
        });
        REQUIRE(is_done);
        return findings;
    }
    std::uint64_t lookup_id(Seek seek) { return reader.read({.seek = seek}).value().lookup_id; }

    std::unique_ptr<Store> owned = store::make_memory_store();
    Store* store = owned.get();
    std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    std::shared_ptr<Engine> engine =
        std::make_shared<Engine>(std::move(owned), Options{u"here", false, clock});
    Text name = make_queue(*engine, u"q", false);
    Handle sender = open_queue(engine, name, Access::send);
    Handle reader = open_queue(engine, name, Access::receive);
};

template <class Record>
void tamper(Unit& unit, const Key& key, void (*change)(Record&)) {
    auto record = decode<Record>(unit.get(key).value());
    change(record);
    unit.put(key, encode(record));
}

}  // namespace

TEST_CASE("A check names each kind of damage") {
    DeepQueue here;
    const Key first = message_key(DeepQueue::id, here.lookup_id(Seek::lookup_first));
    const Key queue = queue_key(DeepQueue::id);
    const Key name = name_key(names_of::application_queues, u"private$\\q");
    const SharedBytes junk{std::string_view{"\x02\xFF"}};
    const Findings sound = here.check();
    CHECK(sound.problems.empty());
    CHECK(sound.messages == DeepQueue::depth);

    const std::vector<std::pair<std::string, std::function<void(Unit&)>>> plants{
        {"counts 600 messages", [&](Unit& unit) { unit.erase(first); }},
        {"counts 601 messages",
         [&](Unit& unit) { tamper<QueueRecord>(unit, queue, [](QueueRecord& q) { ++q.count; }); }},
        {"but holds 600",
         [&](Unit& unit) { tamper<QueueRecord>(unit, queue, [](QueueRecord& q) { ++q.bytes; }); }},
        {"7 bytes in its subqueues",
         [&](Unit& unit) { tamper<QueueRecord>(unit, queue, [](QueueRecord& q) { q.subqueue_bytes = 7; }); }},
        {"yet to give out",
         [&](Unit& unit) { tamper<QueueRecord>(unit, queue, [](QueueRecord& q) { --q.last_counter; }); }},
        {"against its quota",
         [&](Unit& unit) {
             tamper<ComputerRecord>(unit, computer_key(), [](ComputerRecord& c) { ++c.bytes; });
         }},
        {"lookup id " + std::to_string(first.number), [&](Unit& unit) { unit.put(first, junk); }},
        {"unreadable messages: 1", [&](Unit& unit) { unit.put(claim_key(DeepQueue::id, 1), junk); }},
        {"cannot be found by its name", [&](Unit& unit) { unit.erase(name); }},
        {"has another name", [&](Unit& unit) { unit.put(private_key(99), encode(DeepQueue::id)); }},
        {"lost its journal", [&](Unit& unit) { unit.erase(queue_key(DeepQueue::id + 1)); }},
        {"with id 4 is missing or unreadable", [&](Unit& unit) { unit.put(queue, junk); }},
        {"listed as free",
         [&](Unit& unit) {
             unit.put({Table::free_ids, 0, DeepQueue::id}, {});
         }},
        {"computer's record", [&](Unit& unit) { unit.erase(computer_key()); }},
    };
    for (const auto& plant : plants) {
        const auto copy = store::copy_memory_store(*here.store);
        copy->run(plant.second);
        std::string problems;
        for (const std::string& each : check_records(*copy, [](std::uint64_t) {}).problems) problems += each;
        CAPTURE(plant.first, problems);
        CHECK(problems.find(plant.first) != std::string::npos);
    }
}

TEST_CASE("A queue that is used between two batches of a check is not taken for damaged") {
    DeepQueue here;
    const std::vector<Text> busy{u"private$\\q"};
    Findings findings;

    SECTION("a receive and a send, which leave the totals as they were") {
        findings = here.check_during([&] {
            here.reader.read({.remove = true});
            here.sender.send(tagged(0));
        });
        CHECK(findings.busy_queues == busy);
    }
    SECTION("claims that are made and given back, which do not stop the comparison") {
        const auto claim = [&](Seek seek) {
            auto transaction = std::make_shared<Transaction>(here.engine);
            REQUIRE(here.reader.read({.seek = seek,
                                      .remove = true,
                                      .enlistment = {.transaction = transaction, .on_any_queue = true}}));
            return transaction;
        };
        auto open = claim(Seek::lookup_last);
        findings = here.check_during([&] { open = claim(Seek::lookup_first); });
        CHECK(findings.busy_queues.empty());
        CHECK(findings.messages == DeepQueue::depth);
    }
    SECTION("two moves that cancel out") {
        const Handle to_side = open_queue(here.engine, here.name + u";side", Access::move);
        const Handle to_main = open_queue(here.engine, here.name, Access::move);
        Handle side = open_queue(here.engine, here.name + u";side", Access::receive);
        const std::uint64_t last = here.lookup_id(Seek::lookup_last);
        here.reader.move(last, to_side, {});
        CHECK(here.check().busy_queues.empty());
        findings = here.check_during([&] {
            here.reader.move(here.lookup_id(Seek::lookup_first), to_side, {});
            side.move(last, to_main, {});
        });
        CHECK(findings.busy_queues == busy);
    }
    SECTION("a deletion") {
        findings = here.check_during([&] { delete_queue(*here.engine, here.name); });
    }
    CAPTURE(findings.problems);
    CHECK(findings.problems.empty());
}

TEST_CASE("A backup's counters move past those of its original, or by a margin without it") {
    DeepQueue here;
    const auto backup = store::copy_memory_store(*here.store);
    const UsedIds before = used_ids(*backup).value();
    UsedIds later{before.computer, 1U << 25, 1U << 26, 77, 500};

    SECTION("the original") {
        CHECK(move_ids_past(*backup, later));
        const UsedIds after = used_ids(*backup).value();
        CHECK(after.next_ordinal >= later.next_ordinal);
        CHECK(after.lookup_counter >= later.lookup_counter);
        CHECK(after.sequence_id == 77);
        CHECK(after.private_number == 500);
    }
    SECTION("another computer") {
        later.computer = Guid::random();
        CHECK_FALSE(move_ids_past(*backup, later));
        const UsedIds after = used_ids(*backup).value();
        CHECK(after.next_ordinal >= before.next_ordinal + (std::uint64_t{1} << 30));
        CHECK(after.lookup_counter >= before.lookup_counter + (std::uint64_t{1} << 32));
    }
    CHECK(check_records(*backup, [](std::uint64_t) {}).problems.empty());
}

}  // namespace mqport::test
