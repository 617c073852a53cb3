// What engine/store.hpp promises, on the kind of store under test.
#include <future>
#include <random>

#include "harness.hpp"

namespace store_tests {
namespace {

using Model = std::map<Key, std::string>;
using Found = std::optional<std::pair<Key, std::string>>;
struct Abandoned {};

Found copy_of(const std::optional<Entry>& entry) {
    return entry ? Found{{entry->key, std::string{entry->value}}} : std::nullopt;
}

Found in_group_of(const Key& key, const Model::value_type* entry) {
    const bool is_near =
        entry != nullptr && entry->first.table == key.table && entry->first.group == key.group;
    return is_near ? Found{*entry} : std::nullopt;
}

/// Every way of reading at `key`.
bool agrees(Unit& unit, const Model& model, const Key& key) {
    const auto at = model.lower_bound(key), after = model.upper_bound(key);
    const auto value = unit.get(key);
    return (at == after ? !value : value == at->second) &&
           copy_of(unit.first_from(key)) == in_group_of(key, at == model.end() ? nullptr : &*at) &&
           copy_of(unit.last_until(key)) ==
               in_group_of(key, after == model.begin() ? nullptr : &*std::prev(after));
}

/// Draws from few values, at the edges of each range, so that keys collide and neighbour each other.
class Chooser {
public:
    explicit Chooser(unsigned seed) : random_{seed} {}
    std::size_t below(std::size_t limit) { return random_() % limit; }

    Key key() {
        // What a store may remember from one unit to the next.
        if (below(5) == 0)
            return {std::array{Table::computer, Table::queues, Table::deadlines}[below(3)], 0, below(3)};
        if (below(3) == 0) {
            constexpr std::uint64_t top = (std::uint64_t{1} << counter_bits) - 1;
            const std::uint64_t queue = one_of({0, 1, 2, 0x7FFFF, 0x80000, 0xFFFFF});
            const std::uint64_t lane = one_of({0, 3, 4, 7});
            return {Table::messages, queue, lane << 56 | one_of({0, 1, 256, top})};
        }
        static const std::array<std::string, 7> names{"",  {'\0'},      {'a', '\0', 'b'},         "a",
                                                      "A", "\xFF'; --", std::string(1999, '\x80')};
        // Mostly tables that lie side by side.
        const auto table = static_cast<Table>(below(4) == 0 ? 1 + below(table_count - 1) : 7 + below(3));
        return {table, one_of({0, 1, 1ULL << 63, UINT64_MAX}), one_of({0, 256, 1ULL << 63, UINT64_MAX}),
                names[below(names.size())]};
    }

    std::string value() {
        std::string bytes(one_of({0, 1, 40, 300, 5000}), '\0');
        for (std::size_t i = 0; i < bytes.size(); i += 13) bytes[i] = static_cast<char>(random_());
        return bytes;
    }

private:
    std::uint64_t one_of(std::initializer_list<std::uint64_t> values) {
        return values.begin()[below(values.size())];
    }
    std::mt19937 random_;
};

const Key counter_key{Table::queues, 0, 5};

std::string value_in(Store& store, const Key& key) {
    std::string value;
    store.run([&](Unit& unit) { value = unit.get(key).value_or("absent"); });
    return value;
}

/// Each of the threads adds `each` marks to one value, a unit at a time.
void mark_at_once(const std::vector<Store*>& connections, int each) {
    std::vector<std::future<void>> threads;
    threads.reserve(connections.size());
    for (Store* connection : connections) {
        threads.push_back(std::async(std::launch::async, [=] {
            for (int i = 0; i < each; ++i) {
                connection->run([&](Unit& unit) {
                    unit.lock_queue(5);
                    unit.put(counter_key, std::string{unit.get(counter_key).value_or("")} + 'x');
                    if (i % 10 == 0) unit.make_durable();
                });
            }
        }));
    }
    for (auto& thread : threads) thread.get();
}

/// What a store's listener has been told.
class Hearing {
public:
    void note(QueueId queue) {
        const std::lock_guard lock{mutex_};
        heard_.insert(queue);
        changed_.notify_all();
    }
    bool await(QueueId queue) {
        std::unique_lock lock{mutex_};
        return changed_.wait_for(lock, Duration{patience}, [&] { return heard_.erase(queue) != 0; });
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::set<QueueId> heard_;
};

}  // namespace

TEST_CASE("A store behaves as a std::map that is changed in atomic units", "[contract]") {
    const unsigned seed = GENERATE(1, 2, 3);
    const support::FreshStore place;
    const auto store = store::open(place.location());
    const auto another = place.location() == ":memory:" ? nullptr : store::open(place.location());
    Model committed;
    for (unsigned round = 0; round < 150; ++round) {
        CAPTURE(seed, round);
        Model model;
        int disagreements = 0;
        try {
            (another && round % 5 == 0 ? another : store)->run([&](Unit& unit) {
                Chooser choose{seed * 1000 + round};
                model = committed;
                for (std::size_t steps = choose.below(30); steps > 0; --steps) {
                    const Key key = choose.key();
                    if (choose.below(3) == 0) {
                        unit.erase(key);
                        model.erase(key);
                    } else {
                        unit.put(key, model[key] = choose.value());
                    }
                    disagreements += !agrees(unit, model, key) + !agrees(unit, model, choose.key());
                }
                if (choose.below(4) == 0) throw Abandoned{};
            });
            committed = std::move(model);
        } catch (const Abandoned&) {
            model.clear();
        }
        REQUIRE(disagreements == 0);
    }
    REQUIRE(committed.size() > 100);
    store->run([&](Unit& unit) {
        CHECK(std::ranges::all_of(committed,
                                  [&](const auto& each) { return agrees(unit, committed, each.first); }));
    });
}

TEST_CASE("A unit larger than any cache is kept whole, or undone whole", "[contract]") {
    const Table table = GENERATE(Table::messages, Table::steps, Table::queues);
    const support::FreshStore place;
    const auto store = store::open(place.location());
    const std::string first(max_message_size + 1000, 'a'), second(first.size(), 'b');
    store->run([&](Unit& unit) { unit.put({table, 1, 1}, first); });
    const auto overwrite = [&](Unit& unit) {
        for (const std::uint64_t number : {1, 2}) unit.put({table, 1, number}, second);
        throw Abandoned{};
    };
    CHECK_THROWS_AS(store->run(overwrite), Abandoned);
    CHECK((value_in(*store, {table, 1, 1}) == first));
    CHECK(value_in(*store, {table, 1, 2}).substr(0, 9) == "absent");
}

TEST_CASE("A unit has the present time, and knows its own owner to be alive", "[contract]") {
    const support::FreshStore place;
    const auto store = store::open(place.location());
    store->run([](Unit& unit) {
        CHECK(std::chrono::abs(unit.now() - std::chrono::system_clock::now()) < 1h);
        unit.become(7);
    });
    store->run([](Unit& unit) {
        CHECK(unit.is_alive(7));
        CHECK_FALSE(unit.is_alive(6));
    });
}

TEST_CASE("A connection's generation changes when another writes, or a unit fails", "[contract]") {
    const support::FreshStore place;
    const auto store = store::open(place.location());
    const auto generation_after = [&](FunctionRef<void()> event) {
        event();
        std::optional<std::uint64_t> generation;
        store->run([&](Unit& unit) { generation = unit.generation(); });
        return generation;
    };
    const auto write = [](Unit& unit) { unit.put(counter_key, std::string{"x"}); };
    const auto first = generation_after([] {});
    CHECK(generation_after([&] { store->run(write); }) == first);
    if (!first) return;
    const auto second = generation_after([&] { CHECK_THROWS(store->run([](Unit&) { throw Abandoned{}; })); });
    CHECK(second != first);
    if (place.location() != ":memory:")
        CHECK(generation_after([&] { store::open(place.location())->run(write); }) != second);
}

TEST_CASE("Units of one connection that lock one queue exclude each other", "[contract][threads]") {
    const support::FreshStore place;
    const auto store = store::open(place.location());
    mark_at_once(std::vector(4, store.get()), 100);
    CHECK(value_in(*store, counter_key).size() == 400);
}

TEST_CASE("So do units of several connections, and their work outlives them", "[.shared][threads]") {
    const support::SharedStore place;
    {
        const auto one = store::open(place.location()), other = store::open(place.location());
        mark_at_once({one.get(), other.get(), one.get(), other.get()}, 300);
    }
    CHECK(value_in(*store::open(place.location()), counter_key).size() == 1200);
}

TEST_CASE("A cleanup that keeps failing is kept, and holds up no other", "[contract]") {
    const support::FreshStore place;
    const Computer computer{place.location()};
    computer.create("plain");
    bool is_failing = true;
    int successes = 0;
    Engine::Cleanup stubborn{[&](UnitOfWork&) {
        if (is_failing) throw Error{Errc::message_storage_failed, "It fails."};
        ++successes;
    }};
    (*computer).clean_up(stubborn);
    computer.open("plain", Access::receive, ShareMode::deny_receive).close();
    CHECK_NOTHROW(computer.receive("plain"));
    is_failing = false;
    computer.send("plain", "a");
    CHECK(successes == 1);
}

TEST_CASE("An owner is alive to others until its connection ends", "[.shared]") {
    const support::SharedStore place;
    auto owner = store::open(place.location());
    const auto observer = store::open(place.location());
    const auto is_alive = [&] {
        bool alive = false;
        observer->run([&](Unit& unit) { alive = unit.is_alive(3); });
        return alive;
    };
    CHECK_FALSE(is_alive());
    owner->run([](Unit& unit) { unit.become(3); });
    CHECK(is_alive());
    owner.reset();
    CHECK(eventually([&] { return !is_alive(); }));
}

TEST_CASE("A watcher hears what another connection announces", "[.shared][threads]") {
    const support::SharedStore place;
    Hearing hearing;
    const auto watcher = store::open(place.location()), announcer = store::open(place.location());
    watcher->listen([&](QueueId queue) { hearing.note(queue); });
    const auto is_heard = [&](QueueId queue) {
        announcer->run([&](Unit& unit) { unit.announce(queue); });
        return hearing.await(queue);
    };
    watcher->watch(4);
    watcher->watch(4);
    watcher->unwatch(4);
    REQUIRE(is_heard(4));
    REQUIRE(is_heard(whole_computer));
    watcher->watch(all_outgoing);
    REQUIRE(is_heard(all_outgoing));
    watcher->unwatch(all_outgoing);
    watcher->unwatch(4);
    // An announcement straight after a watch begins is the one most easily missed.
    for (QueueId queue = 5; queue < 200; ++queue) {
        watcher->watch(queue);
        REQUIRE(is_heard(queue));
        watcher->unwatch(queue);
    }
}

}  // namespace store_tests
