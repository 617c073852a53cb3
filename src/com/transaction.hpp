// MSMQTransaction and its two dispensers: [MC-MQAC] 3.6, 3.7 and 3.9.
#pragma once

#include <transact.h>

#include "guarded.hpp"
#include "interop/computer.hpp"
#include "versions.hpp"

namespace mqport::com {

class Transaction final : public Implements<IMSMQTransaction3>, Guarded {
public:
    explicit Transaction(ComPtr<::ITransaction> inner = nullptr) noexcept : inner_{std::move(inner)} {}

    STDMETHODIMP get_Transaction(LONG* out) noexcept override;
    STDMETHODIMP Commit(VARIANT* retaining, VARIANT* commit_flags, VARIANT* resource_flags) noexcept override;
    STDMETHODIMP Abort(VARIANT* retaining, VARIANT* asynchronous) noexcept override;
    STDMETHODIMP InitNew(VARIANT transaction) noexcept override;
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }
    STDMETHODIMP get_ITransaction(VARIANT* out) noexcept override;

private:
    /// May be null. Once set it never changes, so it can be called without the lock.
    ::ITransaction* inner();
    ::ITransaction& required_inner();

    ComPtr<::ITransaction> inner_;
};

class TransactionDispenser final : public TransactionDispenserVersions {
public:
    explicit TransactionDispenser(interop::Computer computer) noexcept : computer_{std::move(computer)} {}

    [[nodiscard]] ComPtr<Transaction> do_BeginTransaction() const;
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    const interop::Computer computer_;
};

class CoordinatedTransactionDispenser final : public CoordinatedTransactionDispenserVersions {
public:
    static ComPtr<Transaction> do_BeginTransaction();
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }
};

}  // namespace mqport::com
