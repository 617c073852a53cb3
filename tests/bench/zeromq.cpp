#include <zmq.h>

#include "contenders.hpp"

namespace bench {
namespace {

void require_zmq(bool has_succeeded) {
    if (!has_succeeded) throw std::runtime_error{std::string{"ZeroMQ: "} + zmq_strerror(zmq_errno())};
}

class ZmqSocket final : public Sender, public Receiver {
public:
    /// PUSH and PULL are its pattern for a work queue. Since 4.0, inproc may connect before the bind.
    ZmqSocket(void* context, int type) : socket_{zmq_socket(context, type), zmq_close} {
        require_zmq(socket_ != nullptr);
        // The workload bounds the backlog, equally for all.
        set(type == ZMQ_PUSH ? ZMQ_SNDHWM : ZMQ_RCVHWM, 0);
        set(ZMQ_RCVTIMEO, static_cast<int>(std::chrono::milliseconds{patience}.count()));
        require_zmq((type == ZMQ_PUSH ? zmq_connect : zmq_bind)(socket_.get(), "inproc://bench") == 0);
    }

    void send(std::string_view body) override {
        require_zmq(zmq_send(socket_.get(), body.data(), body.size(), 0) >= 0);
    }
    std::string_view receive() override {
        require_zmq(zmq_msg_recv(&message_.value, socket_.get(), 0) >= 0);
        return {static_cast<const char*>(zmq_msg_data(&message_.value)), zmq_msg_size(&message_.value)};
    }

private:
    /// Receiving into a message, and not a buffer, saves a copy.
    struct Message {
        Message() { zmq_msg_init(&value); }
        ~Message() { zmq_msg_close(&value); }
        zmq_msg_t value{};
    };

    void set(int option, int value) {
        require_zmq(zmq_setsockopt(socket_.get(), option, &value, sizeof value) == 0);
    }

    std::unique_ptr<void, int (*)(void*)> socket_;
    Message message_;
};

class ZmqQueue final : public Queue {
public:
    std::unique_ptr<Sender> sender() override {
        return std::make_unique<ZmqSocket>(context_.get(), ZMQ_PUSH);
    }
    std::unique_ptr<Receiver> receiver() override {
        return std::make_unique<ZmqSocket>(context_.get(), ZMQ_PULL);
    }

private:
    std::unique_ptr<void, int (*)(void*)> context_{zmq_ctx_new(), zmq_ctx_term};
};

}  // namespace

std::unique_ptr<Queue> zeromq_inproc() { return std::make_unique<ZmqQueue>(); }

}  // namespace bench
