// A unit of work as one transaction, in few round trips: locks, writes and prefetches wait until a read needs
// the server, and then all go together.
#pragma once

#include <set>

#include "engine/store.hpp"
#include "postgres/key_cache.hpp"
#include "postgres/pool.hpp"

namespace mqport::store::postgres {

/// The numbers of the locks that a unit has asked for. They are waited for only in ascending order, so units
/// cannot deadlock. One that is out of order is tried, and if it is busy the unit starts again with them all.
using Locks = std::set<std::uint32_t>;
struct LockWasBusy {};
/// The connection was lost with a commit on its way.
struct CommitWasUnanswered {};
/// The server has the commit, but its synchronous standby may not.
struct CommitWasUnreplicated {};

class PostgresUnit final : public engine::Unit {
public:
    PostgresUnit(Pool::Lease& lease, const std::string& schema, Locks& locks);
    /// Has the first round trip bring all that a unit with this intent reads.
    void fetch_ahead(const engine::Intent& intent);
    void commit();

private:
    struct Scan {
        std::string from;
        std::string until;
        std::size_t limit = 1;
    };

    engine::TimePoint now() override;
    void lock_queue(engine::QueueId queue) override;
    std::optional<std::string_view> get(const engine::Key& key) override;
    std::optional<engine::Entry> first_from(const engine::Key& key) override;
    std::optional<engine::Entry> last_until(const engine::Key& key) override;
    void put(const engine::Key& key, engine::SharedBytes value) override;
    void erase(const engine::Key& key) override;
    std::optional<std::uint64_t> generation() override { return std::nullopt; }
    void make_durable() override { is_durable_ = true; }
    void announce(engine::QueueId queue) override { announced_.push_back(queue); }
    void become(engine::OwnerId owner) override;
    engine::OwnerId owner() override { return lease_.owner(); }
    bool is_alive(engine::OwnerId owner) override { return dead_among({owner}).empty(); }
    std::vector<engine::OwnerId> dead_among(std::vector<engine::OwnerId> owners) override;

    void prefetch(const engine::Key& key, std::size_t entries);
    void queue_write(Request request);
    void queue_locks();
    /// Sends all that waits, then `last`, whose results it returns.
    std::vector<Result> exchange(std::vector<Request> last = {});
    void note_rows(const Scan& scan, const Result& rows);
    void bound_memory();

    Pool::Lease& lease_;
    const std::string& schema_;
    Locks& locks_;
    std::vector<std::uint32_t> locks_to_take_;
    std::optional<std::uint32_t> highest_lock_;
    bool awaits_try_lock_ = false;

    std::vector<Request> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::vector<Scan> scans_;
    KeyCache cache_;
    /// For each group, by where it ends: how many rows its next scan reads.
    std::map<std::string, std::size_t> read_ahead_;

    std::optional<engine::TimePoint> now_;
    bool has_written_ = false;
    bool is_durable_ = false;
    std::vector<engine::QueueId> announced_;
};

}  // namespace mqport::store::postgres
