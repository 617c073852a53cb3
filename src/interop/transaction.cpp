#include "interop/transaction.hpp"

#include <fmt/core.h>
#include <mqport/mq_errors.h>

#include <algorithm>
#include <comkit/implements.hpp>

#include "interop/errors.hpp"

namespace mqport::interop {
namespace {

class InternalTransaction final : public Implements<ITransaction> {
public:
    explicit InternalTransaction(std::shared_ptr<engine::Engine> engine)
        : transaction_{std::make_shared<engine::Transaction>(std::move(engine))} {}

    [[nodiscard]] const std::shared_ptr<engine::Transaction>& transaction() const noexcept {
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
            transaction_->commit();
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
            transaction_->abort();
        });
    }

    STDMETHODIMP GetTransactionInfo(XACTTRANSINFO* info) noexcept override {
        return boundary([&] {
            if (!info)
                throw Failure{E_INVALIDARG, "The XACTTRANSINFO pointer is null. Pass the address of one."};
            *info = {};
            // The id is a GUID and a counter; its last 16 bytes hold the counter and most of the GUID.
            const engine::Id& id = transaction_->id();
            std::copy(id.end() - sizeof info->uow.rgb, id.end(), std::begin(info->uow.rgb));
        });
    }

private:
    const std::shared_ptr<engine::Transaction> transaction_;
};

}  // namespace

ComPtr<ITransaction> begin_transaction(std::shared_ptr<engine::Engine> engine) {
    return make<InternalTransaction>(std::move(engine));
}

std::optional<engine::Enlistment> enlistment_of_constant(std::int64_t constant) noexcept {
    // The two headers define these names differently, so this layer includes neither.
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

engine::Enlistment enlistment_of(ITransaction* transaction) {
    if (auto constant = enlistment_of_constant(reinterpret_cast<std::intptr_t>(transaction)))
        return *constant;
    if (const auto ours = implementation_of<InternalTransaction>(transaction)) return {ours->transaction()};
    throw Failure{
        MQ_ERROR_DTC_CONNECT,
        "The transaction belongs to another transaction manager, and coordinated transactions are not "
        "supported. Use one from MSMQTransactionDispenser or MQBeginTransaction."};
}

}  // namespace mqport::interop
