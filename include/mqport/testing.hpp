// The test kit: private computers, a manual clock and a network that the test controls.
#pragma once

#include <windows.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mqport::testing {

/// The kinds of call that Sandbox::fail_next can make fail.
enum class Call {
    create_queue,
    delete_queue,
    queue_properties,  ///< Reading or updating a queue's properties.
    open_queue,
    send,
    receive,
    peek,
    purge,
    begin_transaction,
    commit,
    abort,
    manage,  ///< Anything asked of MSMQManagement or MSMQApplication.
};

/// How many messages one queue has discarded for one cause.
struct Discards {
    std::string queue;        ///< Its format name.
    std::uint16_t cause = 0;  ///< A MQMSG_CLASS_NACK_ value.
    std::uint64_t count = 0;
};

/// While a Sandbox lives, every MSMQ call in the process goes to its computers. One may live at a time.
///
/// An object belongs to the computer that its thread was acting as when it was created. Once the sandbox
/// is gone, the object's queue operations return MQ_ERROR_SERVICE_NOT_AVAILABLE.
///
/// Computer names are UTF-8 and ignore case. A misuse, such as an unknown name, throws std::logic_error;
/// a store that cannot be opened throws std::runtime_error. All members are safe across threads.
class MQPORT_API Sandbox {
public:
    /// Ends an act_as when it goes out of scope.
    class MQPORT_API Acting {
    public:
        Acting(const Acting&) = delete;
        Acting& operator=(const Acting&) = delete;
        ~Acting();

    private:
        friend class Sandbox;
        explicit Acting(std::shared_ptr<void> previous) noexcept : previous_{std::move(previous)} {}
        std::shared_ptr<void> previous_;
    };

    /// Starts with one computer, which every thread acts as by default. `store` is as in MQPORT_STORE.
    explicit Sandbox(std::string_view computer = "localmachine", std::string_view store = ":memory:");
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    // Computers

    /// Adds a computer, linked to all the others. Messages already waiting for it are delivered.
    void add_computer(std::string_view computer, std::string_view store = ":memory:");
    /// Gives a computer another name, or an address for DIRECT=TCP: names.
    void add_alias(std::string_view computer, std::string_view alias);
    /// Limits what all of a computer's queues may hold. INFINITE lifts the limit.
    void set_quota(std::string_view computer, std::uint32_t kilobytes);
    /// Does for one computer what MQPORT_STRICT=1 does for a process. A sandbox ignores that variable.
    void set_strict(std::string_view computer, bool strict = true);
    /// What a computer has discarded so far, ordered by queue and cause.
    [[nodiscard]] std::vector<Discards> discards(std::string_view computer) const;

    /// Makes the calling thread act as `computer` while the result lives.
    [[nodiscard]] Acting act_as(std::string_view computer);
    /// Runs `body` as `computer` and returns its result.
    template <class Body>
    decltype(auto) on(std::string_view computer, Body&& body) {
        const Acting acting = act_as(computer);
        return std::forward<Body>(body)();
    }

    // Time

    /// The clock that all the computers share. It starts at 2030-01-01 00:00:00 UTC.
    [[nodiscard]] std::chrono::system_clock::time_point now() const;
    /// Moves the clock on. Each timer on the way fires at its own time, and the links settle after it.
    void advance(std::chrono::milliseconds duration);
    /// On by default: a read with a timeout moves the clock until a message comes or the time is up.
    /// When off, it blocks until another thread sends or advances the clock, as an INFINITE one always does.
    void advance_on_timed_wait(bool enabled);
    /// Blocks until at least `count` reads are waiting for a message, so that a test needs no sleep.
    void await_blocked_reads(std::size_t count = 1);

    // Worker threads

    /// From now on only the calling thread moves the clock, by advance or by a read with a timeout. Both let
    /// the workers finish before and after each step. Call it before starting them. A wait that cannot end
    /// fails after `patience`, in real time.
    void hold_clock(std::chrono::milliseconds patience = std::chrono::seconds{10});
    /// Returns once no other thread has anything left to do. It is for the thread that holds the clock, and
    /// throws std::runtime_error if a thread stays busy.
    void await_idle();
    /// Undoes hold_clock, so that a worker's read can time out and the worker can be joined.
    void release_clock();

    // Network

    /// Stops traffic both ways between two computers. Withheld acknowledgments between them are lost.
    void cut_link(std::string_view one, std::string_view other);
    void restore_link(std::string_view one, std::string_view other);

    /// Holds back the order acknowledgments that `receiver` sends: one for each transactional message.
    void withhold_order_acks(std::string_view receiver);
    /// Delivers the oldest `count` withheld acknowledgments and returns how many there were.
    std::size_t release_order_acks(std::string_view receiver, std::size_t count = 1);
    /// Loses the order acknowledgments that `receiver` sends, those withheld so far included.
    void drop_order_acks(std::string_view receiver);
    /// Delivers any that are withheld, and lets later ones through.
    void restore_order_acks(std::string_view receiver);
    /// Off by default, so that a send is acknowledged before it returns. When on, a receiver acknowledges
    /// as it does on a real network: after 500 ms of quiet, or 10 s at most.
    void delay_order_acks(bool enabled);

    // Faults

    /// Makes the next call of this kind, on any computer, do nothing and return `result`, a failure code.
    /// Several requests for one kind are used in turn.
    void fail_next(Call call, HRESULT result);

private:
    friend class SharedSandbox;
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace mqport::testing
