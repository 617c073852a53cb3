// The classes that CoCreateInstance can make.
#include <comkit/activation.hpp>

#include "application.hpp"
#include "collection.hpp"
#include "destination.hpp"
#include "event.hpp"
#include "management.hpp"
#include "query.hpp"
#include "queue.hpp"
#include "sandbox.hpp"
#include "transaction.hpp"

namespace mqport::com {
namespace {

/// A class that takes a computer gets the one that this thread acts as, followed by `arguments`.
template <class Class, auto... arguments>
HRESULT create_instance(REFIID iid, void** object) noexcept {
    return boundary([&] {
        if constexpr (std::is_constructible_v<Class, interop::Computer>) {
            return make<Class>(interop::Computer::current(), arguments...)->QueryInterface(iid, object);
        } else {
            return make<Class>()->QueryInterface(iid, object);
        }
    });
}

constexpr BuiltinClass msmq_classes[] = {
    {CLSID_MSMQApplication, L"MSMQ.MSMQApplication", create_instance<Application>},
    {CLSID_MSMQCollection, nullptr, create_instance<Collection>},
    {CLSID_MSMQCoordinatedTransactionDispenser, L"MSMQ.MSMQCoordinatedTransactionDispenser",
     create_instance<CoordinatedTransactionDispenser>},
    {CLSID_MSMQDestination, L"MSMQ.MSMQDestination", create_instance<Destination>},
    {CLSID_MSMQEvent, L"MSMQ.MSMQEvent", create_instance<Event>},
    {CLSID_MSMQManagement, L"MSMQ.MSMQManagement", create_instance<Management>},
    {CLSID_MSMQMessage, L"MSMQ.MSMQMessage", create_instance<Message>},
    {CLSID_MSMQOutgoingQueueManagement, L"MSMQ.MSMQOutgoingQueueManagement",
     create_instance<Management, /*is_outgoing=*/true>},
    {CLSID_MSMQQuery, L"MSMQ.MSMQQuery", create_instance<Query>},
    {CLSID_MSMQQueue, L"MSMQ.MSMQQueue", create_instance<Queue>},
    {CLSID_MSMQQueueInfo, L"MSMQ.MSMQQueueInfo", create_instance<QueueInfo>},
    {CLSID_MSMQQueueInfos, L"MSMQ.MSMQQueueInfos", create_instance<QueueInfos>},
    {CLSID_MSMQQueueManagement, L"MSMQ.MSMQQueueManagement", create_instance<Management>},
    {CLSID_MSMQTransaction, L"MSMQ.MSMQTransaction", create_instance<Transaction>},
    {CLSID_MSMQTransactionDispenser, L"MSMQ.MSMQTransactionDispenser", create_instance<TransactionDispenser>},
    {sandbox_clsid, L"MQPort.Sandbox", create_sandbox, /*may_come_from_stream=*/false},
};

}  // namespace
}  // namespace mqport::com

std::span<const mqport::BuiltinClass> mqport::builtin_classes() noexcept { return com::msmq_classes; }
