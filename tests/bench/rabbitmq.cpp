// A classic queue behind the default exchange: on one node, RabbitMQ's shortest path.
#include <amqp.h>
#include <amqp_tcp_socket.h>
#include <sys/time.h>

#include "contenders.hpp"

namespace bench {
namespace {

constexpr amqp_channel_t channel = 1;

enum class Reading {
    /// A request for each message, as Receive is. It is not acknowledged, since Receive is not.
    get,
    /// Pushed, 300 ahead. Prefetch applies only with acknowledgments, so one covers each batch.
    prefetch,
    /// Pushed and not acknowledged: the least delay.
    push,
    /// Pushed, 300 ahead. Each is acknowledged when the next is asked for, so after the work on it.
    acknowledged,
};

void require_status(int status) {
    if (status != AMQP_STATUS_OK)
        throw std::runtime_error{std::string{"RabbitMQ: "} + amqp_error_string2(status)};
}

void require_reply(const amqp_rpc_reply_t& reply) {
    if (reply.reply_type == AMQP_RESPONSE_LIBRARY_EXCEPTION) require_status(reply.library_error);
    require(reply.reply_type == AMQP_RESPONSE_NORMAL, "RabbitMQ refused a request");
}

amqp_bytes_t queue_name() { return amqp_cstring_bytes("bench"); }

class AmqpConnection {
public:
    AmqpConnection() {
        amqp_socket_t* socket = amqp_tcp_socket_new(get());
        require(socket != nullptr, "RabbitMQ: no socket");
        require_status(amqp_socket_open(socket, "127.0.0.1", std::stoi(server_address("BENCH_RABBITMQ"))));
        require_reply(amqp_login(get(), "/", 0, AMQP_DEFAULT_FRAME_SIZE, 0, AMQP_SASL_METHOD_PLAIN, "bench",
                                 server_address("BENCH_RABBITMQ_PASSWORD").c_str()));
        amqp_channel_open(get(), channel);
        require_last_reply();
    }
    // Without a proper close, the broker may drop what it has not yet read.
    ~AmqpConnection() { amqp_connection_close(get(), AMQP_REPLY_SUCCESS); }

    [[nodiscard]] amqp_connection_state_t get() const { return state_.get(); }
    void require_last_reply() const { require_reply(amqp_get_rpc_reply(get())); }

    /// Waits for a method from the broker, which must be this one.
    void expect(amqp_method_number_t method, amqp_frame_t& frame) const {
        timeval limit{patience.count(), 0};
        require_status(amqp_simple_wait_frame_noblock(get(), &frame, &limit));
        require(frame.frame_type == AMQP_FRAME_METHOD && frame.payload.method.id == method,
                "RabbitMQ sent an unexpected frame");
    }

private:
    std::unique_ptr<amqp_connection_state_t_, int (*)(amqp_connection_state_t)> state_{
        amqp_new_connection(), amqp_destroy_connection};
};

/// A persistent message is on disk once it is confirmed, so waiting for each equals a recoverable Send.
/// Others are transient and unconfirmed, which promises less than an express Send does.
class AmqpSender final : public Sender {
public:
    explicit AmqpSender(bool is_durable) : is_durable_{is_durable} {
        if (!is_durable) return;
        properties_._flags = AMQP_BASIC_DELIVERY_MODE_FLAG;
        properties_.delivery_mode = AMQP_DELIVERY_PERSISTENT;
        amqp_confirm_select(connection_.get(), channel);
        connection_.require_last_reply();
    }

    void send(std::string_view body) override {
        require_status(amqp_basic_publish(connection_.get(), channel, amqp_empty_bytes, queue_name(), 0, 0,
                                          &properties_, {body.size(), const_cast<char*>(body.data())}));
        if (!is_durable_) return;
        amqp_frame_t confirmation{};
        connection_.expect(AMQP_BASIC_ACK_METHOD, confirmation);
        amqp_maybe_release_buffers(connection_.get());
    }

private:
    AmqpConnection connection_;
    bool is_durable_;
    amqp_basic_properties_t properties_{};
};

class AmqpReceiver final : public Receiver {
public:
    explicit AmqpReceiver(Reading reading) : reading_{reading} {
        if (reading == Reading::get) return;
        if (reading != Reading::push) {
            amqp_basic_qos(connection_.get(), channel, 0, 300, 0);
            connection_.require_last_reply();
        }
        amqp_basic_consume(connection_.get(), channel, queue_name(), amqp_empty_bytes, 0,
                           reading == Reading::push ? 1 : 0, 0, amqp_empty_table);
        connection_.require_last_reply();
    }

    std::string_view receive() override {
        amqp_maybe_release_buffers(connection_.get());
        reading_ == Reading::get ? poll() : await_delivery();
        amqp_message_t message{};
        require_reply(amqp_read_message(connection_.get(), channel, &message, 0));
        body_.assign(static_cast<const char*>(message.body.bytes), message.body.len);
        amqp_destroy_message(&message);
        return body_;
    }

private:
    /// basic.get cannot wait.
    void poll() {
        for (const auto start = Clock::now(); since(start) < patience;) {
            const amqp_rpc_reply_t reply = amqp_basic_get(connection_.get(), channel, queue_name(), 1);
            require_reply(reply);
            if (reply.reply.id == AMQP_BASIC_GET_OK_METHOD) return;
            amqp_maybe_release_buffers(connection_.get());
        }
        throw std::runtime_error{"no message came from RabbitMQ"};
    }

    void await_delivery() {
        if (reading_ == Reading::acknowledged && tag_ != 0)
            require_status(amqp_basic_ack(connection_.get(), channel, tag_, 0));
        amqp_frame_t frame{};
        connection_.expect(AMQP_BASIC_DELIVER_METHOD, frame);
        tag_ = static_cast<amqp_basic_deliver_t*>(frame.payload.method.decoded)->delivery_tag;
        if (reading_ == Reading::prefetch && tag_ % batch_size == 0)
            require_status(amqp_basic_ack(connection_.get(), channel, tag_, 1));
    }

    AmqpConnection connection_;
    Reading reading_;
    std::uint64_t tag_ = 0;
    std::string body_;
};

class AmqpQueue final : public Queue {
public:
    AmqpQueue(bool is_durable, Reading reading) : is_durable_{is_durable}, reading_{reading} {
        const AmqpConnection connection;
        amqp_queue_delete(connection.get(), channel, queue_name(), 0, 0);
        connection.require_last_reply();
        amqp_queue_declare(connection.get(), channel, queue_name(), 0, is_durable ? 1 : 0, 0, 0,
                           amqp_empty_table);
        connection.require_last_reply();
    }

    std::unique_ptr<Sender> sender() override { return std::make_unique<AmqpSender>(is_durable_); }
    std::unique_ptr<Receiver> receiver() override { return std::make_unique<AmqpReceiver>(reading_); }

private:
    bool is_durable_;
    Reading reading_;
};

}  // namespace

std::unique_ptr<Queue> rabbitmq_get() { return std::make_unique<AmqpQueue>(false, Reading::get); }
std::unique_ptr<Queue> rabbitmq_prefetch() { return std::make_unique<AmqpQueue>(false, Reading::prefetch); }
std::unique_ptr<Queue> rabbitmq_push() { return std::make_unique<AmqpQueue>(false, Reading::push); }
std::unique_ptr<Queue> rabbitmq_confirmed() { return std::make_unique<AmqpQueue>(true, Reading::push); }
std::unique_ptr<Queue> rabbitmq_acknowledged() {
    return std::make_unique<AmqpQueue>(true, Reading::acknowledged);
}

}  // namespace bench
