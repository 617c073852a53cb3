#include <utility>

#include "client.hpp"
#include "contenders.hpp"
#include "support/subprocess.hpp"
#include "two_computers.hpp"

namespace bench {
namespace {

class LocalQueue : public Queue {
public:
    /// With no location, the store is of the default kind, in a new directory.
    explicit LocalQueue(MQMSGDELIVERY delivery, int transaction_size = 0, const std::string& location = {})
        : delivery_{delivery}, transaction_size_{transaction_size} {
        use_store(location.empty() ? default_store_.location() : location);
        name_ = create_queue(L"bench", transaction_size != 0);
    }

    std::unique_ptr<Sender> sender() override {
        auto sender = std::make_unique<ComSender>(name_, transaction_size_);
        check(sender->message().put_Delivery(delivery_));
        return sender;
    }
    std::unique_ptr<Receiver> receiver() override {
        return std::make_unique<ComReceiver>(name_, transaction_size_);
    }
    Worker worker() override {
        const auto pairs = std::make_shared<Transactions>(2);
        return {std::make_unique<ComReceiver>(name_, pairs), std::make_unique<ComSender>(name_, pairs)};
    }
    std::unique_ptr<Receiver> auditor() override { return std::make_unique<ComPeeker>(name_); }

private:
    support::FreshStore default_store_{"sqlite"};
    MQMSGDELIVERY delivery_;
    int transaction_size_;
    std::wstring name_;
};

/// A local queue that another computer sends to.
class ServedQueue final : private TwoComputers, public LocalQueue {
public:
    ServedQueue() : LocalQueue{MQMSG_DELIVERY_RECOVERABLE, batch_size, here.store} {}

    std::unique_ptr<Sender> sender() override {
        use_store(there.store);
        return std::make_unique<ComSender>(here.queue(L"bench"), batch_size);
    }
    bool await_arrival(std::uint64_t count) override {
        const ComReceiver active{local_queue(L"bench")};
        const IMSMQManagementPtr management = manage(local_queue(L"bench"));
        support::wait_until("the messages to arrive",
                            [&] { return std::cmp_greater_equal(message_count(*management), count); });
        return true;
    }
};

}  // namespace

std::unique_ptr<Queue> mqport_memory() {
    return std::make_unique<LocalQueue>(MQMSG_DELIVERY_EXPRESS, 0, ":memory:");
}

std::unique_ptr<Queue> mqport_express() { return std::make_unique<LocalQueue>(MQMSG_DELIVERY_EXPRESS); }

std::unique_ptr<Queue> mqport_recoverable() {
    return std::make_unique<LocalQueue>(MQMSG_DELIVERY_RECOVERABLE);
}

std::unique_ptr<Queue> mqport_transactional() {
    return std::make_unique<LocalQueue>(MQMSG_DELIVERY_RECOVERABLE, batch_size);
}

std::unique_ptr<Queue> mqport_over_tcp() { return std::make_unique<ServedQueue>(); }

std::unique_ptr<Queue> mqport_on_postgres() {
    return std::make_unique<LocalQueue>(MQMSG_DELIVERY_RECOVERABLE, 0, postgres_store());
}

}  // namespace bench
