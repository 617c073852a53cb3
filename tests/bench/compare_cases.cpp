#include "compare_cases.hpp"

#include "contenders.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

using MakeQueue = std::unique_ptr<Queue> (*)();

template <class Workload, class... Arguments>
Trial trial(MakeQueue make, Workload workload, Arguments... arguments) {
    return [=](Seconds duration) { return workload(*make(), duration, arguments...); };
}

}  // namespace

std::vector<Case> compare_cases(const Backlog& backlog) {
    const auto one_by_one = [](MakeQueue make, int senders) { return trial(make, sending_rate, senders, 1); };
    const auto in_batches = [](MakeQueue make) { return trial(make, sending_rate, 1, batch_size); };
    return {
        {"memory",
         "In memory, one thread, send + receive",
         {{"mqport", trial(mqport_memory, alternating_rate)},
          {"ZeroMQ inproc", trial(zeromq_inproc, alternating_rate), 0.15}}},
        {"threads",
         "In memory, producer and consumer threads",
         {{"mqport", trial(mqport_memory, streaming_rate, Apart::threads)},
          {"ZeroMQ inproc", trial(zeromq_inproc, streaming_rate, Apart::threads), 0.3}}},
        {"express",
         "Default store, express, two processes",
         {{"mqport", trial(mqport_express, streaming_rate, Apart::processes)},
          {"RabbitMQ, one get at a time", trial(rabbitmq_get, streaming_rate, Apart::processes), 1.7,
           "rabbitmq"},
          {"RabbitMQ, prefetch 300", trial(rabbitmq_prefetch, streaming_rate, Apart::processes), 1.5,
           "rabbitmq"},
          {"A bare SQLite table", trial(sqlite_express, streaming_rate, Apart::processes)}}},
        {"recoverable",
         "Recoverable send, 1 sender",
         {{"mqport", one_by_one(mqport_recoverable, 1)},
          {"write + fdatasync", plain_file_rate, 0.7},
          {"RabbitMQ with confirms", one_by_one(rabbitmq_confirmed, 1), 3, "rabbitmq"},
          {"Redis, appendfsync always", one_by_one(redis_list, 1), 1.5, "redis"},
          {"A bare SQLite table", one_by_one(sqlite_durable, 1)}}},
        {"recoverable8",
         "Recoverable send, 8 senders",
         {{"mqport", one_by_one(mqport_recoverable, 8)},
          {"RabbitMQ with confirms", one_by_one(rabbitmq_confirmed, 8), 3, "rabbitmq"},
          {"Redis, appendfsync always", one_by_one(redis_list, 8), 1.2, "redis"},
          {"A bare SQLite table", one_by_one(sqlite_durable, 8)}}},
        {"latency",
         "Send-to-receive latency across processes",
         {{"mqport", trial(mqport_express, median_latency)},
          {"RabbitMQ", trial(rabbitmq_push, median_latency), 0.4, "rabbitmq"}},
         Kind::latency},
        {"transactions",
         "Transactions of 100 messages",
         {{"mqport", in_batches(mqport_transactional)},
          {"Single recoverable sends", one_by_one(mqport_recoverable, 1), 20},
          {"A bare SQLite table", in_batches(sqlite_in_batches), 0.8}}},
        {"worker",
         "A worker that receives, sends and commits",
         {{"mqport", trial(mqport_transactional, working_rate)},
          {"RabbitMQ with acknowledgments and confirms", trial(rabbitmq_acknowledged, working_rate), 2,
           "rabbitmq"}}},
        {"crowd",
         "64 busy processes, express",
         {{"mqport", trial(mqport_express, crowded_rate, 64)},
          {"2 busy processes", trial(mqport_express, crowded_rate, 2), 0.5}}},
        {"backlog-express",
         "Express, two processes, with a backlog",
         {{"mqport", [&](Seconds duration) { return backlog.express_rate(duration); }},
          {"The same with none", trial(mqport_express, streaming_rate, Apart::processes)}},
         Kind::rate_with_backlog},
        {"backlog-recoverable",
         "Recoverable send, 1 sender, with a backlog",
         {{"mqport", [&](Seconds duration) { return backlog.recoverable_rate(duration); }},
          {"The same with none", one_by_one(mqport_recoverable, 1)}},
         Kind::rate_with_backlog},
        {"tcp",
         "Exactly-once over TCP, batches of 100",
         {{"mqport", in_batches(mqport_over_tcp)},
          {"The same batches sent locally", in_batches(mqport_transactional), 0.4},
          {"A bare SQLite table's transactions of 100", in_batches(sqlite_in_batches), 0.4}}},
        {"postgres",
         "PostgreSQL store, durable send + receive",
         {{"mqport", trial(mqport_on_postgres, alternating_rate), {}, "postgres"},
          {"A bare SKIP LOCKED table", trial(postgres_table, alternating_rate), 0.6, "postgres"}}},
    };
}

}  // namespace bench
