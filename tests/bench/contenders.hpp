// Everything that is compared, each made in a file of its own.
#pragma once

#include "measure.hpp"
#include "queue.hpp"

namespace bench {

/// The messages in a transaction, and in a workload's batch.
constexpr int batch_size = 100;

std::unique_ptr<Queue> mqport_memory();
std::unique_ptr<Queue> mqport_express();
std::unique_ptr<Queue> mqport_recoverable();
std::unique_ptr<Queue> mqport_transactional();
/// Its senders must be in other processes, since they are another computer.
std::unique_ptr<Queue> mqport_over_tcp();
std::unique_ptr<Queue> mqport_on_postgres();

std::unique_ptr<Queue> zeromq_inproc();

std::unique_ptr<Queue> rabbitmq_get();
std::unique_ptr<Queue> rabbitmq_prefetch();
std::unique_ptr<Queue> rabbitmq_push();
std::unique_ptr<Queue> rabbitmq_confirmed();
std::unique_ptr<Queue> rabbitmq_acknowledged();

std::unique_ptr<Queue> redis_list();
std::unique_ptr<Queue> postgres_table();
std::unique_ptr<Queue> sqlite_express();
std::unique_ptr<Queue> sqlite_durable();
std::unique_ptr<Queue> sqlite_in_batches();

/// Flushed writes a second: what the disk allows one sender.
double plain_file_rate(Seconds duration);

}  // namespace bench
