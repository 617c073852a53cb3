// One large job on one queue: what it costs, and how long it holds up the user of another.
#include <unistd.h>

#include <numeric>
#include <thread>

#include "client.hpp"
#include "growth_cases.hpp"
#include "growth_tools.hpp"
#include "support/subprocess.hpp"

namespace bench {
namespace {

/// A new queue of `size` messages. It is transactional, since that is the quickest to fill.
std::wstring filled_queue(int size, MQMSGJOURNAL journal = MQMSG_JOURNAL_NONE) {
    std::wstring queue = create_queue(L"large", true);
    ComSender sender{queue, std::gcd(size, 1000)};
    check(sender.message().put_Journal(journal));
    Bodies bodies;
    send_many(sender, bodies, size);
    return queue;
}

/// The job's microseconds for each of `size` messages, and the bystander's longest wait.
template <class Job>
Figures beside_bystander(int size, Job job) {
    // So that the system is not still writing out what prepared the job.
    sync();
    Bystander bystander;
    return {microseconds_each(size, job), bystander.finish()};
}

Figures purge(int size, const std::string& /*store*/) {
    const std::wstring queue = filled_queue(size);
    const IMSMQQueue3Ptr opened = open_queue(queue, MQ_RECEIVE_ACCESS);
    return beside_bystander(size, [&] {
        check(opened->Purge());
        require(message_count(queue) == 0, "a purged message is still there");
    });
}

Figures purge_on_postgres(int size, const std::string& /*store*/) {
    const std::string store = postgres_store();
    use_store(store);
    return purge(size, store);
}

Figures delete_with_dead_letters(int size, const std::string& /*store*/) {
    const std::wstring queue = filled_queue(size, MQMSG_DEADLETTER);
    return beside_bystander(size, [&] {
        check(queue_info(queue)->Delete());
        support::wait_until("the dead letters",
                            [&] { return message_count(L"DIRECT=OS:.\\SYSTEM$;DEADXACT") == size; });
    });
}

/// On the real clock, so that the bystander meets the timers too.
Figures expiry(int size, const std::string& /*store*/) {
    const std::wstring queue = create_queue(L"large", true);
    // The messages of one transaction share a deadline, which must leave time to send them.
    ComSender sender{queue, size};
    check(sender.message().put_MaxTimeToReceive(2 + size / 10'000));
    Bodies bodies;
    send_many(sender, bodies, size);

    Bystander bystander;
    const IMSMQManagementPtr management = manage(queue);
    auto last_seen_full = Clock::now();
    require(message_count(*management) == size, "the messages began to expire before all were sent");
    for (LONG count = size; count != 0; std::this_thread::sleep_for(std::chrono::milliseconds{1})) {
        require(since(last_seen_full) < patience, "a message did not expire");
        count = message_count(*management);
        if (count == size) last_seen_full = Clock::now();
    }
    return {1e6 * since(last_seen_full).count() / size, bystander.finish()};
}

/// The doomed transaction also receives the queue's only message, whose return shows that it has been undone.
Figures dead_transaction(int size, const std::string& /*store*/) {
    const std::wstring queue = filled_queue(1);
    Semaphore sent, never;
    auto holder = start(Apart::processes, [&] {
        const auto unfinished = std::make_shared<Transactions>(size + 2);
        ComSender sender{queue, unfinished};
        ComReceiver receiver{queue, unfinished};
        Bodies bodies{1};
        send_many(sender, bodies, size);
        verified(receiver.receive());
        sent.release();
        never.acquire();
        return Figures{};
    });
    ComReceiver receiver{queue};
    sent.acquire();
    return beside_bystander(size, [&] {
        // This kills it.
        holder = {};
        Checker{}.check(receiver.receive());
        require(message_count(queue) == 0, "a message of an aborted transaction is there");
    });
}

/// Sends `size` messages in one transaction, and ends it with `end`, which must leave `left` of them.
Figures end_sends(int size, void (Transactions::*end)(), int left) {
    const std::wstring queue = create_queue(L"large", true);
    ComSender sender{queue, size + 1};
    Bodies bodies;
    send_many(sender, bodies, size);
    return beside_bystander(size, [&] {
        (sender.transactions().*end)();
        require(message_count(queue) == left, "the transaction left the wrong number of messages");
    });
}

/// The same for a transaction that receives them.
Figures end_receives(int size, void (Transactions::*end)(), int left) {
    const std::wstring queue = filled_queue(size);
    ComReceiver receiver{queue, size + 1};
    Checker checker;
    receive_many(receiver, checker, size);
    return beside_bystander(size, [&] {
        (receiver.transactions().*end)();
        require(message_count(queue) == left, "the transaction left the wrong number of messages");
    });
}

Figures commit_sends(int size, const std::string& /*store*/) {
    return end_sends(size, &Transactions::commit, size);
}
Figures abort_sends(int size, const std::string& /*store*/) {
    return end_sends(size, &Transactions::abort, 0);
}
Figures commit_receives(int size, const std::string& /*store*/) {
    return end_receives(size, &Transactions::commit, 0);
}
Figures abort_receives(int size, const std::string& /*store*/) {
    return end_receives(size, &Transactions::abort, size);
}

}  // namespace

std::vector<GrowthCase> stall_cases() {
    const auto measures = [](const std::string& job) {
        return std::vector<std::string>{job + ", µs a message", Bystander::measure};
    };
    return {
        {"stall-purge", "messages purged", 100'000, purge, measures("Purge")},
        {"postgres-purge", "messages purged on PostgreSQL", 40'000, purge_on_postgres, measures("Purge"),
         "postgres"},
        {"stall-delete", "dead letters from a deleted queue", 50'000, delete_with_dead_letters,
         measures("Delete")},
        {"stall-expiry", "messages that expire together", 50'000, expiry, measures("Expire")},
        {"stall-dead-transaction", "sends of a killed process", 100'000, dead_transaction,
         measures("Notice and abort")},
        {"stall-commit", "sends committed", 100'000, commit_sends, measures("Commit")},
        {"stall-abort", "sends aborted", 100'000, abort_sends, measures("Abort")},
        {"stall-commit-receives", "receives committed", 30'000, commit_receives, measures("Commit")},
        {"stall-abort-receives", "receives aborted", 30'000, abort_receives, measures("Abort")},
    };
}

}  // namespace bench
