// A list. With appendfsync always, RPUSH answers after the flush, as a recoverable Send does.
#include <hiredis/hiredis.h>

#include "contenders.hpp"

namespace bench {
namespace {

class RedisConnection final : public Sender, public Receiver {
public:
    RedisConnection() : context_{redisConnectUnix(server_address("BENCH_REDIS").c_str()), redisFree} {
        require(context_ != nullptr && context_->err == 0, "cannot connect to Redis");
    }

    void clear() { keep(redisCommand(context_.get(), "DEL bench")); }

    void send(std::string_view body) override {
        keep(redisCommand(context_.get(), "RPUSH bench %b", body.data(), body.size()));
    }
    /// Only used once the sending is over, so it does not wait, and takes many for one flush.
    std::string_view receive() override {
        if (reply_ == nullptr || next_ == reply_->elements) {
            keep(redisCommand(context_.get(), "LPOP bench %d", batch_size));
            require(reply_->type == REDIS_REPLY_ARRAY && reply_->elements != 0, "no message came from Redis");
            next_ = 0;
        }
        const redisReply* element = reply_->element[next_++];
        return {element->str, element->len};
    }

private:
    void keep(void* reply) {
        reply_.reset(static_cast<redisReply*>(reply));
        require(reply_ != nullptr, context_->errstr);
        require(reply_->type != REDIS_REPLY_ERROR, reply_->str);
    }

    std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
    std::unique_ptr<redisReply, void (*)(void*)> reply_{nullptr, freeReplyObject};
    std::size_t next_ = 0;
};

class RedisQueue final : public Queue {
public:
    RedisQueue() { RedisConnection{}.clear(); }
    std::unique_ptr<Sender> sender() override { return std::make_unique<RedisConnection>(); }
    std::unique_ptr<Receiver> receiver() override { return std::make_unique<RedisConnection>(); }
};

}  // namespace

std::unique_ptr<Queue> redis_list() { return std::make_unique<RedisQueue>(); }

}  // namespace bench
