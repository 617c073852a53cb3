// What is done to a queue. Each runs for about `duration`, and checks every message.
#pragma once

#include "queue.hpp"
#include "workers.hpp"

namespace bench {

/// Messages a second, when one thread sends each and then receives it.
double alternating_rate(Queue& queue, Seconds duration);

/// Messages a second from a producer to a consumer, until the last is received.
double streaming_rate(Queue& queue, Seconds duration, Apart apart);

/// Messages a second that `senders` processes get into the queue, each stopping at a multiple of `step`.
/// They are checked once the clock has stopped.
double sending_rate(Queue& queue, Seconds duration, int senders, int step);

/// Steps a second of one worker, which sends to the queue that it receives from, and so never runs dry.
double working_rate(Queue& queue, Seconds duration);

/// Messages a second in all, when each of `processes` sends one to the queue and then receives one.
double crowded_rate(Queue& queue, Seconds duration, int processes);

/// Median microseconds from just before a send until another process, which was blocked, has the body.
double median_latency(Queue& queue, Seconds duration);

}  // namespace bench
