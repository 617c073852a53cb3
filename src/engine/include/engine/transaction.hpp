// Internal transactions. transactions/open_transaction.hpp has their model.
#pragma once

#include "engine/engine.hpp"
#include "engine/message.hpp"

namespace mqport::engine {

struct Extension;
struct OpenTransaction;

/// Safe across threads. Destroying an open one aborts it.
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

    /// For the engine's own operations: runs a unit that adds steps to this transaction.
    void extend(const Engine& engine, Intent intent, Preparation prepare,
                FunctionRef<void(UnitOfWork&, Extension*)> body);

private:
    void require_open() const;
    /// Once its commit or abort has been decided.
    void finish_ending() noexcept;

    const std::shared_ptr<Engine> engine_;
    Id id_{};
    std::mutex mutex_;
    const std::shared_ptr<OpenTransaction> steps_;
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
