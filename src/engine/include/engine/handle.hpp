// An open queue or destination.
//
// A handle holds its queues in the store, in the name of its process's owner. That enforces share modes
// between processes, and keeps a deleted queue's id from passing to another while the handle could still use
// it.
#pragma once

#include "engine/stored_message.hpp"
#include "engine/transaction.hpp"

namespace mqport::engine {

struct QueueRecord;

/// The values of MQ_..._ACCESS. The admin forms open an outgoing queue.
enum class Access : std::uint32_t {
    receive = 0x01,
    send = 0x02,
    move = 0x04,
    peek = 0x20,
    admin_receive = 0x81,
    admin_peek = 0xA0,
};
enum class ShareMode : std::uint32_t { deny_none = 0, deny_receive = 1 };

Access checked_access(std::int64_t value);
ShareMode checked_share_mode(std::int64_t value);

/// Which properties the sender set itself, as against defaults and values left in a received message.
struct GivenProperties {
    bool message_class = false;
    bool sender_id = false;
    bool signature = false;
    bool symmetric_key = false;
    bool provider_type = false;
    bool provider_name = false;
    bool response_queue = false;
    bool response_destination = false;
};

struct Receipt {
    Id id{};
    TimePoint sent_time;
};

/// A place in a queue. Safe across threads.
class Cursor {
public:
    void reset();

    struct Place {
        std::uint64_t position = 0;
        /// Otherwise it is in the gap after `position`.
        bool on_message = false;
    };

private:
    friend class Handle;
    std::mutex mutex_;
    Place place_;
};

enum class Seek {
    head,
    cursor_current,
    cursor_next,
    // The lookups never wait.
    lookup_exact,
    lookup_next,
    lookup_previous,
    lookup_first,
    lookup_last,
};

constexpr bool uses_cursor(Seek seek) { return seek == Seek::cursor_current || seek == Seek::cursor_next; }
constexpr bool can_wait(Seek seek) { return seek == Seek::head || uses_cursor(seek); }

struct ReadRequest {
    Seek seek = Seek::head;
    /// Receive, rather than peek.
    bool remove = false;
    std::shared_ptr<Cursor> cursor = {};
    std::uint64_t lookup_id = 0;
    /// Milliseconds, or infinite.
    std::uint32_t timeout = 0;
    Enlistment enlistment = {};
    /// While its transaction is open, the message can still be peeked by its lookup id.
    bool allow_peek = false;
    /// If false, the message may come with an empty body.
    bool wants_body = true;
    /// If set, it is shown the message inside the unit, perhaps more than once, and must not call the
    /// engine. If it returns false, the message is returned but stays queued; if it throws, the read fails.
    std::function<bool(const StoredMessage&)> may_remove = {};
};

/// Safe across threads. Destroying a handle closes it.
class Handle {
public:
    Handle(std::shared_ptr<Engine> engine, TextView format_name, Access access, ShareMode share_mode);
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle();

    /// Cancels waiting reads. Returns false if the handle was closed already.
    bool close() noexcept;
    [[nodiscard]] bool is_open() const noexcept { return open_; }
    [[nodiscard]] Access access() const noexcept { return access_; }
    [[nodiscard]] ShareMode share_mode() const noexcept { return share_mode_; }
    /// The name that was opened.
    [[nodiscard]] const Text& format_name() const noexcept { return format_name_; }
    [[nodiscard]] const std::shared_ptr<Engine>& engine() const noexcept { return engine_; }

    Receipt send(const Message& message, const Enlistment& enlistment = {},
                 const GivenProperties& given = {});
    /// Empty when the time ran out or a lookup found nothing. Once a message is taken, nothing here can
    /// fail, so a caller that allocates beforehand, or in may_remove, loses none.
    std::optional<StoredMessage> read_stored(const ReadRequest& request);
    /// The same, with its properties decoded. It takes no may_remove.
    std::optional<Message> read(ReadRequest request);
    /// Throws if read would refuse the request outright.
    void check_read(const ReadRequest& request) const;
    void purge();
    /// Moves a message between a queue and its subqueues. `target` has move access.
    void move(std::uint64_t lookup_id, const Handle& target, const Enlistment& enlistment = {});
    /// Has a message that an open transaction received be acknowledged as rejected when that commits.
    void reject(std::uint64_t lookup_id);

    /// One queue that a handle holds, and the element of the format name that named it.
    struct Target {
        QueueId queue = 0;
        Text name;
        /// What tells the queue from a later one with its id, after a time in which nothing held it.
        Text stored_name;
        TimePoint create_time;
        /// A subqueue or outgoing queue, which goes when it is empty and nobody holds it.
        bool is_transient = false;
    };

private:
    friend class PendingRead;
    struct Attempt {
        std::optional<StoredMessage> message;
        Duration until_next_timer{};
        /// Whether another receiver might find something.
        bool leaves_any = true;
    };

    /// What comes before any operation on the handle.
    Readiness prepare(UnitOfWork& work) const;
    Readiness hold_again(UnitOfWork& work) const;
    void require_open() const;
    void require_access(bool allowed, const char* operation) const;
    [[nodiscard]] bool can_receive() const noexcept;
    const QueueRecord& require_queue(UnitOfWork& work, const Target& target) const;
    Attempt try_read(const ReadRequest& request, Seek seek);
    /// An attempt that is made after the read's call has checked the handle.
    Attempt continue_read(const ReadRequest& request, bool was_tried);
    [[nodiscard]] bool waits_in_line(const ReadRequest& request) const noexcept;
    std::optional<StoredMessage> wait_and_read(const ReadRequest& request);

    const std::shared_ptr<Engine> engine_;
    const Text format_name_;
    const Access access_;
    const ShareMode share_mode_;
    std::vector<Target> targets_;
    /// Opened by a multiple-element or DL= name.
    bool is_multiple_ = false;
    std::atomic<bool> open_ = true;
    /// How many of its reads stand in the store's WaitingLine.
    std::atomic<int> in_line_ = 0;
    /// Tells it from the process's other handles.
    const std::uint64_t number_;
    /// Any operation may find that the process has a new owner, and take the hold again for that.
    mutable std::atomic<OwnerId> held_by_ = 0;
    Engine::Cleanup release_;
};

}  // namespace mqport::engine
