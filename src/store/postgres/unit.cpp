#include "postgres/unit.hpp"

#include <algorithm>

#include "engine/keys.hpp"
#include "flat_key.hpp"
#include "postgres/schema.hpp"

namespace mqport::store::postgres {
namespace {

// The server's table of locks has room for a few thousand, so queues share this many. It is odd, because
// queues and their journals take alternate ids.
constexpr std::uint32_t locks_for_queues = 1021;
constexpr std::size_t max_batch = 256;
constexpr std::size_t max_held_bytes = std::size_t{8} << 20;

/// The computer's comes last, since a unit most often needs it after a queue's.
std::uint32_t lock_of(engine::QueueId queue) {
    return queue == engine::whole_computer ? locks_for_queues : queue % locks_for_queues;
}

std::string flat(const engine::Key& key) {
    std::string bytes;
    flatten(key, bytes);
    return bytes;
}

std::string end_of_group(const engine::Key& key) {
    std::string end = flat({key.table, key.group + 1});
    if (key.group == UINT64_MAX) ++end.front();
    return end;
}

std::optional<engine::Entry> entry_in_group(const KeyCache::Row* row, const engine::Key& sought) {
    auto key = row != nullptr ? unflatten_in_group(row->first, sought) : std::nullopt;
    return key ? std::optional{engine::Entry{std::move(*key), row->second}} : std::nullopt;
}

}  // namespace

PostgresUnit::PostgresUnit(Pool::Lease& lease, const std::string& schema, Locks& locks)
    : lease_{lease},
      schema_{schema},
      locks_{locks},
      locks_to_take_{locks.begin(), locks.end()},
      waiting_{{sql::begin}} {}

// Round trips

void PostgresUnit::queue_locks() {
    std::ranges::sort(locks_to_take_);
    for (const std::uint32_t lock : locks_to_take_) {
        const bool is_in_order = lock > highest_lock_;
        waiting_.push_back({is_in_order ? sql::lock : sql::try_lock, 1, {bigint(lock)}});
        awaits_try_lock_ = awaits_try_lock_ || !is_in_order;
        if (is_in_order) highest_lock_ = lock;
    }
    locks_to_take_.clear();
}

std::vector<Result> PostgresUnit::exchange(std::vector<Request> last) {
    queue_locks();
    std::vector<Request> requests = std::exchange(waiting_, {});
    const std::vector<Scan> scans = std::exchange(scans_, {});
    const std::size_t first_scan = requests.size(), first_last = first_scan + scans.size();
    for (const Scan& scan : scans)
        requests.push_back({sql::scan, 3, {scan.from, scan.until, bigint(scan.limit)}});
    std::ranges::move(last, std::back_inserter(requests));
    waiting_bytes_ = 0;
    awaits_try_lock_ = false;

    std::vector<Result> results = lease_.connection().exchange(requests);
    for (std::size_t i = 0; i < results.size(); ++i) {
        lease_.connection().check(results[i]);
        if (requests[i].statement == sql::try_lock && !results[i].flag()) throw LockWasBusy{};
    }
    for (std::size_t i = 0; i < scans.size(); ++i) note_rows(scans[i], results[first_scan + i]);
    results.erase(results.begin(), results.begin() + static_cast<std::ptrdiff_t>(first_last));
    return results;
}

void PostgresUnit::note_rows(const Scan& scan, const Result& rows) {
    for (int row = 0; row < rows.rows(); ++row) {
        const std::string key{rows.bytes(row, 0)};
        if (rows.is_null(row, 1)) return cache_.cover(scan.from, key);
        cache_.set(key, rows.bytes(row, 1));
    }
    const bool is_whole = static_cast<std::size_t>(rows.rows()) < scan.limit;
    cache_.cover(scan.from, is_whole ? scan.until : successor(rows.bytes(rows.rows() - 1, 0)));
}

void PostgresUnit::bound_memory() {
    if (cache_.bytes() > max_held_bytes) cache_ = {};
}

void PostgresUnit::commit() {
    queue_locks();
    if (awaits_try_lock_) exchange();
    if (is_durable_ && !has_written_) waiting_.push_back({sql::force_flush});
    if (!is_durable_ && has_written_) waiting_.push_back({sql::skip_flush});
    const std::size_t commit_index = waiting_.size();
    waiting_.push_back({sql::commit});
    // Afterwards, because a transaction that notifies holds a lock on the whole server until it is flushed.
    if (announced_.size() > max_batch) announced_ = {engine::whole_computer};
    for (const engine::QueueId queue : announced_)
        waiting_.push_back({sql::notify, 1, {channel_of(schema_, queue)}});

    const std::vector<Result> results = lease_.connection().exchange(waiting_);
    if (lease_.connection().has_left_standby_behind()) throw CommitWasUnreplicated{};
    if (results[commit_index].succeeded()) return lease_.committed();
    const Result& failure = *std::ranges::find_if_not(results, &Result::succeeded);
    const bool stopped_short = &failure != &results[commit_index] && !failure.state().empty();
    if (has_written_ && lease_.connection().is_lost() && !stopped_short) throw CommitWasUnanswered{};
    lease_.connection().check(failure);
}

// Reading

engine::TimePoint PostgresUnit::now() {
    if (!now_) now_ = engine::TimePoint{engine::Duration{exchange({{sql::now}}).front().number()}};
    return *now_;
}

void PostgresUnit::lock_queue(engine::QueueId queue) {
    if (!locks_.insert(lock_of(queue)).second) return;
    locks_to_take_.push_back(lock_of(queue));
    // What was read without this lock may be out of date.
    cache_ = {};
    read_ahead_.clear();
    prefetch(engine::computer_key(), 1);
}

void PostgresUnit::fetch_ahead(const engine::Intent& intent) {
    prefetch({engine::Table::deadlines}, 1);
    prefetch(engine::computer_key(), 1);
    if (!intent.queue) return;
    const engine::QueueId queue = *intent.queue;
    lock_queue(queue);
    prefetch(engine::queue_key(queue), 1);
    if (intent.reads_first_message) prefetch(engine::message_key(queue, 0), 1);
    if (intent.claim != 0) prefetch(engine::claim_key(queue, intent.claim), 1);
    if (intent.steps > 0)
        prefetch(engine::step_key(owner(), intent.transaction, intent.first_step), intent.steps);
}

void PostgresUnit::prefetch(const engine::Key& key, std::size_t entries) {
    Scan scan{flat(key), end_of_group(key), std::min(entries, max_batch)};
    const auto is_same = [&](const Scan& other) { return other.from == scan.from; };
    if (cache_.range_of(scan.from) == nullptr && std::ranges::none_of(scans_, is_same))
        scans_.push_back(std::move(scan));
}

std::optional<std::string_view> PostgresUnit::get(const engine::Key& key) {
    bound_memory();
    const std::string wanted = flat(key);
    if (cache_.range_of(wanted) == nullptr) {
        scans_.push_back({wanted, successor(wanted)});
        exchange();
    }
    const KeyCache::Row* row = cache_.first_from(wanted);
    return row != nullptr && row->first == wanted ? std::optional<std::string_view>{row->second}
                                                  : std::nullopt;
}

std::optional<engine::Entry> PostgresUnit::first_from(const engine::Key& key) {
    bound_memory();
    const std::string wanted = flat(key), end = end_of_group(key);
    // A large value comes only by itself.
    for (bool alone = false;; alone = true) {
        const KeyCache::Row *range = cache_.range_of(wanted), *row = cache_.first_from(wanted);
        if (range != nullptr && row != nullptr && row->first < range->second) return entry_in_group(row, key);
        if (range != nullptr && range->second >= end) return std::nullopt;
        std::size_t& ahead = read_ahead_[end];
        ahead = alone ? 1 : std::clamp<std::size_t>(4 * ahead, 1, max_batch);
        scans_.push_back({range != nullptr ? range->second : wanted, end, ahead});
        exchange();
    }
}

std::optional<engine::Entry> PostgresUnit::last_until(const engine::Key& key) {
    bound_memory();
    const std::string wanted = flat(key), start = flat({key.table, key.group});
    const KeyCache::Row *range = cache_.range_of(wanted), *row = cache_.last_until(wanted);
    if (range == nullptr || ((row == nullptr || row->first < range->first) && range->first > start)) {
        const std::vector<Result> found = exchange({{sql::last, 2, {start, wanted}}});
        const bool has_row = found.front().rows() == 1;
        const std::string from = has_row ? std::string{found.front().bytes(0, 0)} : start;
        if (has_row) cache_.set(from, found.front().bytes(0, 1));
        cache_.cover(from, successor(wanted));
    }
    return entry_in_group(cache_.last_until(wanted), key);
}

// Writing

void PostgresUnit::queue_write(Request request) {
    queue_locks();
    has_written_ = true;
    cache_.cover(request.values[0], successor(request.values[0]));
    waiting_bytes_ += request.values[1].size();
    waiting_.push_back(std::move(request));
    if (waiting_.size() >= max_batch || waiting_bytes_ > max_held_bytes) exchange();
    bound_memory();
}

void PostgresUnit::put(const engine::Key& key, engine::SharedBytes value) {
    cache_.set(flat(key), value.view());
    queue_write({sql::put, 2, {flat(key), std::string{value.view()}}});
}

void PostgresUnit::erase(const engine::Key& key) {
    cache_.remove(flat(key));
    queue_write({sql::erase, 1, {flat(key)}});
}

// Owners

void PostgresUnit::become(engine::OwnerId owner) {
    // The server may still have connections that this process has lost, and they keep its old claims alive.
    if (lease_.owner() != 0) waiting_.push_back({sql::end_other_connections, 1, {bigint(lease_.owner())}});
    lease_.propose(owner);
    queue_locks();
    waiting_.push_back({sql::stand_for, 1, {bigint(owner)}});
}

std::vector<engine::OwnerId> PostgresUnit::dead_among(std::vector<engine::OwnerId> owners) {
    std::vector<engine::OwnerId> dead;
    if (std::erase(owners, lease_.owner()) != 0 && !lease_.is_owner_alive()) dead.push_back(lease_.owner());
    for (std::span rest{owners}; !rest.empty(); rest = rest.subspan(std::min(rest.size(), max_batch))) {
        std::vector<Request> questions;
        for (const engine::OwnerId owner : rest.first(std::min(rest.size(), max_batch)))
            questions.push_back({sql::has_no_other_connection, 1, {bigint(owner)}});
        const std::vector<Result> answers = exchange(std::move(questions));
        for (std::size_t i = 0; i < answers.size(); ++i) {
            if (answers[i].flag()) dead.push_back(rest[i]);
        }
    }
    return dead;
}

}  // namespace mqport::store::postgres
