#include "transaction.hpp"

#include "arguments.hpp"
#include "interop/transaction.hpp"

namespace mqport::com {

::ITransaction* Transaction::inner() {
    const std::lock_guard lock{mutex_};
    return inner_.get();
}

::ITransaction& Transaction::required_inner() {
    if (auto* transaction = inner()) return *transaction;
    throw Failure{E_INVALIDARG,
                  "This MSMQTransaction holds no transaction. Get one from "
                  "MSMQTransactionDispenser.BeginTransaction, or call InitNew."};
}

HRESULT Transaction::get_Transaction(LONG* out) noexcept {
    // [MC-MQAC] 3.9.4.1.1: only 32-bit Windows implements it.
    clear(out);
    return refuse(E_NOTIMPL, "Transaction is a pointer, which does not fit 32 bits. Use ITransaction.");
}

HRESULT Transaction::Commit(VARIANT* retaining, VARIANT* commit_flags, VARIANT* resource_flags) noexcept {
    return boundary([&] {
        return required_inner().Commit(flag_argument("fRetaining", retaining),
                                       dword_argument("grfTC", commit_flags, XACTTC_SYNC),
                                       dword_argument("grfRM", resource_flags, 0));
    });
}

HRESULT Transaction::Abort(VARIANT* retaining, VARIANT* asynchronous) noexcept {
    return boundary([&] {
        return required_inner().Abort(nullptr, flag_argument("fRetaining", retaining),
                                      flag_argument("fAsync", asynchronous));
    });
}

HRESULT Transaction::InitNew(VARIANT transaction) noexcept {
    return boundary([&] {
        const Variant value = argument_value("InitNew", &transaction);
        auto given = ComPtr<IUnknown>{object_in(value)}.as<::ITransaction>();
        const std::lock_guard lock{mutex_};
        if (inner_) {
            throw Failure{MQ_ERROR_TRANSACTION_USAGE,
                          "This MSMQTransaction holds a transaction already. Call InitNew on a new one."};
        }
        if (!given) refuse_type("InitNew", transaction, "an object that implements ITransaction");
        inner_ = std::move(given);
    });
}

HRESULT Transaction::get_ITransaction(VARIANT* out) noexcept {
    return retval(out, [&] {
        IUnknown* const transaction = inner();
        return transaction ? Variant{transaction} : Variant{};
    });
}

ComPtr<Transaction> TransactionDispenser::do_BeginTransaction() const {
    return make<Transaction>(interop::begin_transaction(computer_.engine()));
}

ComPtr<Transaction> CoordinatedTransactionDispenser::do_BeginTransaction() {
    throw Failure{MQ_ERROR_DTC_CONNECT,
                  "A coordinated transaction needs the Distributed Transaction Coordinator, which is not "
                  "supported. Use MSMQTransactionDispenser."};
}

}  // namespace mqport::com
