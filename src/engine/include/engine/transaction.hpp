#pragma once

#include "engine/engine.hpp"
#include "engine/message.hpp"

namespace mqport::engine {

/// An internal transaction: staged sends and claimed messages. Destroying an open one aborts it.
class Transaction {
public:
    explicit Transaction(std::shared_ptr<Engine> engine);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    /// A commit that fails leaves the transaction open, unless it throws UnknownOutcome.
    void commit();
    void abort();
    [[nodiscard]] const Id& id() const noexcept { return id_; }

    /// A staged send that only this process has. If it dies, there is nothing to undo.
    struct UnsavedStep {
        std::uint32_t number = 0;
        std::string record;
    };
    using UnsavedSteps = std::list<UnsavedStep>;

    /// What the transaction has done so far.
    struct Progress {
        std::uint32_t steps = 0;
        std::uint32_t sends = 0;
        std::uint64_t staged_bytes = 0;
        /// The first message's deadlines, which all the others share.
        TimePoint reach_by;
        TimePoint receive_by;
        /// Whose the steps are, and what the last one concerned.
        OwnerId owner = 0;
        QueueId last_queue = 0;
        std::uint64_t last_position = 0;
        /// A step in the store keeps this queue's id from being reused, so further sends to it need none.
        QueueId pinned = 0;
        std::size_t unsaved_bytes = 0;
        /// What the present unit adds to the transaction's own.
        UnsavedSteps newly_unsaved;
    };
    /// For the engine's own operations: runs a unit that adds steps to this transaction.
    void extend(const Engine& engine, const Forecast& forecast, FunctionRef<void(Work&, Progress&)> body);

private:
    void require_open() const;
    [[nodiscard]] Forecast forecast_of_end() const;
    [[nodiscard]] std::uint32_t ordinal() const { return ordinal_of(id_); }

    const std::shared_ptr<Engine> engine_;
    Id id_{};
    std::mutex mutex_;
    Progress progress_;
    UnsavedSteps unsaved_;
    /// Empty once the transaction has ended.
    Engine::Cleanup rollback_;
};

/// Which transaction a send, receive or move is part of. The default is none.
struct Enlistment {
    std::shared_ptr<Transaction> transaction = {};
    /// MQ_SINGLE_MESSAGE: a transaction of its own, committed at once.
    bool single_message = false;
    /// Lets `transaction` stage sends to, and claim from, a queue that is not transactional. The messages
    /// stay non-transactional. MSMQ's two APIs never set it.
    bool on_any_queue = false;
    /// The message keeps its own timers, where it would take those of the transaction's first. MSMQ's two
    /// APIs never set it.
    bool with_own_timers = false;

    [[nodiscard]] bool is_transactional() const noexcept { return transaction || single_message; }
};

}  // namespace mqport::engine
