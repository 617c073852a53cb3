// What a workload asks of mqport and of each peer.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace bench {

class Sender {
public:
    virtual ~Sender() = default;
    virtual void send(std::string_view body) = 0;
};

class Receiver {
public:
    virtual ~Receiver() = default;
    /// Removes the next message, or throws if none comes. The body is valid until the next call.
    virtual std::string_view receive() = 0;
};

/// Receives a message, then sends one. The first is gone for good only once the second is on disk.
struct Worker {
    std::unique_ptr<Receiver> receiver;
    std::unique_ptr<Sender> sender;
};

/// A new, empty queue. Each end is made in the thread and process that uses it.
class Queue {
public:
    virtual ~Queue() = default;
    virtual std::unique_ptr<Sender> sender() = 0;
    virtual std::unique_ptr<Receiver> receiver() = 0;
    virtual Worker worker() { return {receiver(), sender()}; }
    /// The quickest way to see each message once the clock has stopped. It need not remove them.
    virtual std::unique_ptr<Receiver> auditor() { return receiver(); }
    /// If sends return before the messages are in the queue, waits for `count` of them and returns true.
    virtual bool await_arrival(std::uint64_t /*count*/) { return false; }
};

}  // namespace bench
