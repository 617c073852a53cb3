#include "backlog.hpp"

#include <algorithm>
#include <utility>

#include "body.hpp"
#include "client.hpp"
#include "contenders.hpp"
#include "workers.hpp"

namespace bench {
namespace {

/// Runs `step` in batches until `end`, spending one of its own credits and giving the other side one
/// for each, so that neither gets far ahead and the depth stays. Returns the number of steps.
template <class Step>
double keep_pace(Semaphore& own, Semaphore& other, std::chrono::time_point<Clock, Seconds> end, Step step) {
    double count = 0;
    do {
        own.acquire();
        for (int i = 0; i < batch_size; ++i) step();
        count += batch_size;
        other.release();
    } while (Clock::now() < end);
    // The other side may have looked at the clock just before the end.
    other.release();
    return count;
}

}  // namespace

void Backlog::fill_once(int depth) {
    if (store_) return;
    store_.emplace("sqlite");
    try {
        in_process([&] {
            use_store(store_->location());
            ComSender sender{create_queue(L"deep")};
            for (Bodies bodies; std::cmp_less(bodies.count(), depth);) sender.send(bodies.next());
            return Figures{};
        });
    } catch (...) {
        store_.reset();
        throw;
    }
}

std::wstring Backlog::queue() const {
    use_store(store_.value().location());
    return local_queue(L"deep");
}

double Backlog::express_rate(Seconds duration) const {
    const std::wstring name = queue();
    const LONG before = message_count(name);
    Semaphore may_send{20}, may_receive{20};
    StartingLine line;
    const auto end = Clock::now() + duration;
    auto producer = start(Apart::processes, [&] {
        ComSender sender{name};
        Bodies bodies;
        line.arrive();
        return Figures{keep_pace(may_send, may_receive, end, [&] { sender.send(bodies.next()); })};
    });

    ComReceiver receiver{name};
    std::uint64_t last = verified(receiver.receive()).sequence;
    const auto began = line.start(1);
    const double received = keep_pace(may_receive, may_send, end, [&] {
        const std::uint64_t sequence = verified(receiver.receive()).sequence;
        // Each earlier sender began at 0.
        require(sequence == last + 1 || sequence == 0, "a message is lost, repeated or out of order");
        last = sequence;
    });
    const Seconds elapsed = since(began);
    const double sent = producer.get().at(0);
    require(message_count(name) == before - 1 + sent - received, "a message is lost or repeated");
    return std::min(sent, received) / elapsed.count();
}

double Backlog::recoverable_rate(Seconds duration) const {
    const std::wstring name = queue();
    const LONG before = message_count(name);
    ComSender sender{name};
    check(sender.message().put_Delivery(MQMSG_DELIVERY_RECOVERABLE));
    Bodies bodies;
    const auto began = Clock::now();
    do sender.send(bodies.next());
    while (since(began) < duration);
    const double rate = rate_since(began, bodies.count());
    require(std::cmp_equal(message_count(name) - before, bodies.count()), "a message is lost or repeated");
    return rate;
}

}  // namespace bench
