#include "interop/transaction.hpp"

#include <fmt/core.h>
#include <mqport/mq_errors.h>

#include <algorithm>
#include <atomic>
#include <comkit/implements.hpp>
#include <mutex>

#include "engine/handle.hpp"
#include "interop/errors.hpp"

namespace mqport::interop {
namespace {

/// False for a sandbox's computer, and for an engine that a forked child inherited. A transaction never moves
/// to or from one of those, and the engine refuses it on another's queue.
bool is_process_store(const engine::Engine& computer) {
    return computer.hooks() == nullptr && !computer.is_inherited();
}

class InternalTransaction final : public Implements<ITransaction> {
public:
    explicit InternalTransaction(std::shared_ptr<engine::Engine> engine)
        : home_{std::move(engine)},
          transaction_{std::make_shared<engine::Transaction>(home_)},
          id_{transaction_->id()} {}

    /// A transaction belongs to the store of the first queue that it is used on.
    std::shared_ptr<engine::Transaction> transaction_for(const engine::Handle* source) {
        const auto& wanted = source != nullptr ? source->engine() : home_;
        const std::lock_guard lock{mutex_};
        if (!is_process_store(*home_) || !is_process_store(*wanted)) return transaction_;
        if (used_on_ && used_on_ != wanted && !has_ended_) {
            throw Failure{
                MQ_ERROR_TRANSACTION_USAGE,
                "The transaction has been used on another computer's store, and cannot span two. It is "
                "still open. Use one transaction for each computer."};
        }
        const auto& present = used_on_ ? used_on_ : home_;
        if (wanted != present) {
            auto replacement = std::make_shared<engine::Transaction>(wanted);
            transaction_->abort();  // It has no steps. If it has ended already, this throws.
            transaction_ = std::move(replacement);
        }
        used_on_ = wanted;
        return transaction_;
    }

    STDMETHODIMP Commit(BOOL retaining, DWORD commit_flags, DWORD resource_flags) noexcept override {
        return boundary([&] {
            // [MC-MQAC] 3.8.4.1.1 allows only XACTTC_SYNC, but C callers pass 0.
            if (retaining || resource_flags != 0 ||
                (commit_flags != XACTTC_NONE && commit_flags != XACTTC_SYNC)) {
                throw Failure{
                    XACT_E_NOTSUPPORTED,
                    fmt::format("An internal transaction cannot commit with fRetaining {}, grfTC {} and "
                                "grfRM {}. Pass FALSE, XACTTC_SYNC and 0.",
                                retaining, commit_flags, resource_flags)};
            }
            current()->commit();
            has_ended_ = true;
        });
    }

    STDMETHODIMP Abort(BOID* /*reason*/, BOOL retaining, BOOL asynchronous) noexcept override {
        return boundary([&] {
            if (retaining || asynchronous) {
                throw Failure{
                    XACT_E_NOTSUPPORTED,
                    fmt::format("An internal transaction cannot abort with fRetaining {} and fAsync {}. "
                                "Pass FALSE for both.",
                                retaining, asynchronous)};
            }
            current()->abort();
            has_ended_ = true;
        });
    }

    STDMETHODIMP GetTransactionInfo(XACTTRANSINFO* info) noexcept override {
        return boundary([&] {
            if (!info)
                throw Failure{E_INVALIDARG, "The XACTTRANSINFO pointer is null. Pass the address of one."};
            *info = {};
            // The id is a GUID and a counter; its last 16 bytes hold the counter and most of the GUID.
            std::copy(id_.end() - sizeof info->uow.rgb, id_.end(), std::begin(info->uow.rgb));
        });
    }

private:
    std::shared_ptr<engine::Transaction> current() {
        const std::lock_guard lock{mutex_};
        return transaction_;
    }

    const std::shared_ptr<engine::Engine> home_;
    std::mutex mutex_;
    std::shared_ptr<engine::Transaction> transaction_;
    std::shared_ptr<engine::Engine> used_on_;
    std::atomic<bool> has_ended_ = false;
    const engine::Id id_;
};

}  // namespace

ComPtr<ITransaction> begin_transaction(std::shared_ptr<engine::Engine> engine) {
    return make<InternalTransaction>(std::move(engine));
}

std::optional<engine::Enlistment> enlistment_of_constant(std::int64_t constant) noexcept {
    // mq.h and mqoai.h define these constants differently, so this file includes neither.
    enum : std::int64_t { no_transaction, mts_transaction, xa_transaction, single_message };
    switch (constant) {
        case no_transaction:
        // These two ask for the ambient transaction, and there never is one.
        case mts_transaction:
        case xa_transaction: return engine::Enlistment{};
        case single_message: return engine::Enlistment{.single_message = true};
        default: return std::nullopt;
    }
}

engine::Enlistment enlistment_of(ITransaction* transaction, const engine::Handle* source) {
    if (auto constant = enlistment_of_constant(reinterpret_cast<std::intptr_t>(transaction)))
        return *constant;
    if (const auto ours = implementation_of<InternalTransaction>(transaction))
        return {ours->transaction_for(source)};
    throw Failure{
        MQ_ERROR_DTC_CONNECT,
        "The transaction belongs to another transaction manager, and coordinated transactions are not "
        "supported. Use one from MSMQTransactionDispenser or MQBeginTransaction."};
}

}  // namespace mqport::interop
