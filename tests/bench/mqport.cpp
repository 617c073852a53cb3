#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <utility>

#include "client.hpp"
#include "contenders.hpp"
#include "support/subprocess.hpp"

namespace bench {
namespace {

class LocalQueue : public Queue {
public:
    /// With no location, the store is of the default kind, in a new directory.
    explicit LocalQueue(MQMSGDELIVERY delivery, int transaction_size = 0, const std::string& location = {})
        : delivery_{delivery}, transaction_size_{transaction_size} {
        use_store(location.empty() ? store("local") : location);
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

protected:
    [[nodiscard]] std::string store(const char* computer) const { return directory_.path() / computer; }

private:
    support::TemporaryDirectory directory_;
    MQMSGDELIVERY delivery_;
    int transaction_size_;
    std::wstring name_;
};

/// ADDRESS:PORT, with a port that is free now.
std::string free_endpoint(const std::string& address) {
    sockaddr_in bound{};
    bound.sin_family = AF_INET;
    inet_pton(AF_INET, address.c_str(), &bound.sin_addr);
    auto* generic = reinterpret_cast<sockaddr*>(&bound);
    socklen_t size = sizeof bound;
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    require_call(probe >= 0 && bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0,
                 "finding a free port");
    close(probe);
    return address + ":" + std::to_string(ntohs(bound.sin_port));
}

/// A local queue that another computer sends to. Each has its own store and its own `mqport serve`.
class ServedQueue final : public LocalQueue {
public:
    ServedQueue() : LocalQueue{MQMSG_DELIVERY_RECOVERABLE, batch_size} {
        local_server_.wait_for("listening");
        remote_server_.wait_for("listening");
    }

    std::unique_ptr<Sender> sender() override {
        use_store(store("remote"));
        return std::make_unique<ComSender>(L"DIRECT=TCP:127.0.0.3\\private$\\bench", batch_size);
    }
    bool await_arrival(std::uint64_t count) override {
        const ComReceiver active{local_queue(L"bench")};
        const IMSMQManagementPtr management = manage(local_queue(L"bench"));
        support::wait_until("the messages to arrive", [&] {
            LONG arrived = 0;
            check(management->get_MessageCount(&arrived));
            return std::cmp_greater_equal(arrived, count);
        });
        return true;
    }

private:
    support::Subprocess serve(const char* computer, const std::string& own, const std::string& other) const {
        const std::string peer = other.substr(0, other.find(':')) + "=" + other;
        return support::Subprocess{
            {support::command_path(), "serve", "--store", store(computer), "--listen", own, "--peer", peer}};
    }

    std::string local_ = free_endpoint("127.0.0.3");
    std::string remote_ = free_endpoint("127.0.0.2");
    support::Subprocess local_server_ = serve("local", local_, remote_);
    support::Subprocess remote_server_ = serve("remote", remote_, local_);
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
    const std::string url = server_address("BENCH_POSTGRES") + "&schema=bench_" + std::to_string(getpid());
    return std::make_unique<LocalQueue>(MQMSG_DELIVERY_RECOVERABLE, 0, url);
}

}  // namespace bench
