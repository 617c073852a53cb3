// A process's connections for units. Each stands for the process's owner, so a unit that is running is proof
// that its owner is alive, and one that could still commit keeps it so.
#pragma once

#include <condition_variable>

#include "engine/types.hpp"
#include "postgres/connection.hpp"

namespace mqport::store::postgres {

class Pool {
public:
    explicit Pool(Server& server);

    /// The use of one connection. If that is lost, the owner lapses: every connection that stands for it
    /// closes.
    class Lease {
    public:
        explicit Lease(Pool& pool);
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease();

        [[nodiscard]] Connection& connection() const noexcept { return *connection_; }
        /// The latest owner that this process became, and whether this connection stands for it.
        [[nodiscard]] engine::OwnerId owner() const noexcept { return owner_; }
        [[nodiscard]] bool is_owner_alive() const noexcept { return stands_for_ == owner_; }
        /// The unit has asked to stand for a new owner. Unless it then commits, the connection closes.
        void propose(engine::OwnerId owner) noexcept;
        void committed() noexcept {
            if (proposal_ == Proposal::pending) proposal_ = Proposal::committed;
        }

    private:
        enum class Proposal { none, pending, committed };

        /// Takes a place in the pool, and an idle connection if there is one.
        Lease(Pool& pool, int /*unconnected*/);
        void join_owner();

        Pool& pool_;
        std::unique_ptr<Connection> connection_;
        engine::OwnerId stands_for_ = 0;
        engine::OwnerId owner_ = 0;
        Proposal proposal_ = Proposal::none;
    };

private:
    struct Idle {
        std::unique_ptr<Connection> connection;
        engine::OwnerId stands_for = 0;
    };

    Server& server_;
    std::mutex join_mutex_;
    std::mutex mutex_;
    std::condition_variable returned_;
    std::vector<Idle> idle_;
    std::size_t leased_ = 0;
    engine::OwnerId owner_ = 0;
    bool has_lapsed_ = true;
};

}  // namespace mqport::store::postgres
