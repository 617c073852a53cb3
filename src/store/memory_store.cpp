#include "memory_store.hpp"

#include <map>
#include <mutex>
#include <thread>

namespace mqport::store {
namespace {

using engine::Entry;
using engine::Key;
using engine::SharedBytes;

constexpr int tries_before_sleeping = 50;

class MemoryStore final : public engine::Store, private engine::Unit {
public:
    MemoryStore() = default;
    explicit MemoryStore(MemoryStore& original) {
        const std::lock_guard lock{original.mutex_};
        tables_ = original.tables_;
    }

    void run_unit(engine::FunctionRef<void(Unit&)> body, const engine::Intent& /*intent*/) override {
        // A unit takes far less time than going to sleep and being woken.
        std::unique_lock lock{mutex_, std::try_to_lock};
        for (int tries = 0; !lock && tries < tries_before_sleeping; ++tries) {
            std::this_thread::yield();
            lock.try_lock();
        }
        if (!lock) lock.lock();
        try {
            body(*this);
        } catch (...) {
            ++generation_;
            roll_back();
            throw;
        }
        forget_changes();
    }

    // There is no other connection to hear from.
    void listen(std::function<void(engine::QueueId)> /*listener*/) override {}
    void watch(engine::QueueId /*queue*/) override {}
    void unwatch(engine::QueueId /*queue*/) noexcept override {}

private:
    /// Within one table. Most keys have no name.
    struct Order {
        bool operator()(const Key& one, const Key& other) const {
            if (one.group != other.group) return one.group < other.group;
            if (one.number != other.number) return one.number < other.number;
            return !other.name.empty() && one.name < other.name;
        }
    };
    using Map = std::map<Key, SharedBytes, Order>;

    /// Enough to undo one write without allocating.
    struct Change {
        Map* map = nullptr;
        /// The entry that was written. A node keeps its address while it is out of its map.
        Map::value_type* written = nullptr;
        std::optional<SharedBytes> replaced = {};
        Map::node_type erased = {};
    };

    engine::TimePoint now() override {
        return std::chrono::floor<engine::Duration>(std::chrono::system_clock::now());
    }
    void lock_queue(engine::QueueId /*queue*/) override {}
    std::optional<std::uint64_t> generation() override { return generation_; }
    void make_durable() override {}
    void announce(engine::QueueId /*queue*/) override {}
    void become(engine::OwnerId owner) override { owner_ = owner; }
    engine::OwnerId owner() override { return owner_; }
    bool is_alive(engine::OwnerId owner) override { return owner == owner_; }

    std::optional<std::string_view> get(const Key& key) override {
        const Map& map = map_of(key);
        const auto found = map.find(key);
        return found == map.end() ? std::nullopt : std::optional<std::string_view>{found->second.view()};
    }

    std::optional<Entry> first_from(const Key& key) override {
        const Map& map = map_of(key);
        const auto found = map.lower_bound(key);
        return found == map.end() ? std::nullopt : in_group(*found, key);
    }

    std::optional<Entry> last_until(const Key& key) override {
        const Map& map = map_of(key);
        const auto after = map.upper_bound(key);
        return after == map.begin() ? std::nullopt : in_group(*std::prev(after), key);
    }

    void put(const Key& key, SharedBytes value) override {
        Change& change = changes_.emplace_back();
        change.map = &map_of(key);
        const auto [entry, is_new] = change.map->try_emplace(key);
        change.written = &*entry;
        if (!is_new) change.replaced = std::move(entry->second);
        entry->second = std::move(value);
    }

    void erase(const Key& key) override {
        Change& change = changes_.emplace_back();
        change.map = &map_of(key);
        change.erased = change.map->extract(key);
    }

    Map& map_of(const Key& key) { return tables_[static_cast<std::size_t>(key.table)]; }

    static std::optional<Entry> in_group(const Map::value_type& entry, const Key& key) {
        return entry.first.group == key.group
                   ? std::optional{Entry{entry.first, entry.second.view(), &entry.second}}
                   : std::nullopt;
    }

    void roll_back() noexcept {
        for (; !changes_.empty(); changes_.pop_back()) {
            Change& change = changes_.back();
            if (change.erased) {
                change.map->insert(std::move(change.erased));
            } else if (change.replaced) {
                change.written->second = std::move(*change.replaced);
            } else if (change.written != nullptr) {
                change.map->erase(change.map->find(change.written->first));
            }
        }
        forget_changes();
    }

    void forget_changes() noexcept {
        constexpr std::size_t ordinary_unit = 1024;
        changes_.clear();
        if (changes_.capacity() > ordinary_unit) changes_ = std::vector<Change>{};
    }

    std::mutex mutex_;
    std::array<Map, engine::table_count> tables_;
    std::vector<Change> changes_;
    engine::OwnerId owner_ = 0;
    std::uint64_t generation_ = 0;
};

}  // namespace

std::unique_ptr<engine::Store> make_memory_store() { return std::make_unique<MemoryStore>(); }

std::unique_ptr<engine::Store> copy_memory_store(engine::Store& original) {
    return std::make_unique<MemoryStore>(dynamic_cast<MemoryStore&>(original));
}

}  // namespace mqport::store
