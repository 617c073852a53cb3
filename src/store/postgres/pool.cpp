#include "postgres/pool.hpp"

#include "postgres/schema.hpp"

namespace mqport::store::postgres {
namespace {

constexpr std::size_t max_connections = 8;

}  // namespace

Pool::Pool(Server& server) : server_{server} { idle_.reserve(max_connections); }

Pool::Lease::Lease(Pool& pool, int /*unconnected*/) : pool_{pool} {
    std::unique_lock lock{pool.mutex_};
    pool.returned_.wait(lock, [&] { return pool.leased_ < max_connections; });
    ++pool.leased_;
    owner_ = pool.owner_;
    if (pool.idle_.empty()) return;
    connection_ = std::move(pool.idle_.back().connection);
    stands_for_ = pool.idle_.back().stands_for;
    pool.idle_.pop_back();
}

// It delegates so that the destructor runs if it throws.
Pool::Lease::Lease(Pool& pool) : Lease{pool, 0} {
    if (!connection_) {
        auto made = std::make_unique<Connection>(pool.server_);
        prepare_schema(*made, pool.server_.address.schema);
        connection_ = std::move(made);
    }
    if (!is_owner_alive()) join_owner();
}

// Death is final, so a connection may join only while another still stands for the owner. They join one at a
// time, or two could vouch for each other.
void Pool::Lease::join_owner() {
    const std::lock_guard joining{pool_.join_mutex_};
    if (const std::lock_guard lock{pool_.mutex_}; pool_.has_lapsed_ || pool_.owner_ != owner_) return;
    const std::array requests{Request{sql::stand_for, 1, {bigint(owner_)}},
                              Request{sql::has_no_other_connection, 1, {bigint(owner_)}}};
    const auto results = connection_->exchange(requests);
    stands_for_ = owner_;
    if (results[1].succeeded() && !results[1].flag()) return;
    connection_.reset();
    if (const std::lock_guard lock{pool_.mutex_}; pool_.owner_ == owner_) pool_.has_lapsed_ = true;
    throw ServerError{{}, "this process's connections to it were lost"};
}

void Pool::Lease::propose(engine::OwnerId owner) noexcept {
    stands_for_ = owner_ = owner;
    proposal_ = Proposal::pending;
}

Pool::Lease::~Lease() {
    enum class State {
        reusable,
        /// It stands for an owner that never came to be, so closing it harms nobody.
        abandoned,
        lost,
    };
    // Rolled back in any case, so that its locks are free before the next unit asks for them.
    const bool is_sound = connection_ && connection_->roll_back();
    const State state = proposal_ == Proposal::pending ? State::abandoned
                        : is_sound                     ? State::reusable
                                                       : State::lost;
    const std::lock_guard lock{pool_.mutex_};
    if (proposal_ == Proposal::committed) {
        pool_.owner_ = owner_;
        pool_.has_lapsed_ = false;
    }
    if (state == State::lost && stands_for_ == pool_.owner_) pool_.has_lapsed_ = true;
    if (state == State::reusable) pool_.idle_.push_back({std::move(connection_), stands_for_});
    std::erase_if(pool_.idle_, [&](const Idle& each) {
        return each.stands_for != 0 && (pool_.has_lapsed_ || each.stands_for != pool_.owner_);
    });
    --pool_.leased_;
    pool_.returned_.notify_one();
}

}  // namespace mqport::store::postgres
