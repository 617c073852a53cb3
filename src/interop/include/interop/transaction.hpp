// ITransaction for internal transactions: [MC-MQAC] 3.8.
#pragma once

#include <transact.h>

#include <mqport/owned.hpp>

#include "engine/handle.hpp"
#include "engine/transaction.hpp"

namespace mqport::interop {

/// Its last release aborts it, if it is still open.
ComPtr<ITransaction> begin_transaction(std::shared_ptr<engine::Engine> engine);

/// For MQ_NO_TRANSACTION, MQ_MTS_TRANSACTION, MQ_XA_TRANSACTION and MQ_SINGLE_MESSAGE. Empty for any
/// other number.
std::optional<engine::Enlistment> enlistment_of_constant(std::int64_t constant) noexcept;
/// Takes a transaction, or one of those constants as mq.h casts them. Throws MQ_ERROR_DTC_CONNECT for a
/// transaction that begin_transaction did not make.
/// `source` is the queue that will be read, which may be in another computer's store. A send has none.
engine::Enlistment enlistment_of(ITransaction* transaction, const engine::Handle* source = nullptr);

}  // namespace mqport::interop
