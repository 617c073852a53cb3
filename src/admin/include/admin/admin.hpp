// What the mqport command needs and MSMQ has no member for. It is exported from the library, but not
// installed. A released command must still load, so add a function in place of changing one.
//
// Everything acts on the current computer, and throws _com_error.
#pragma once

#include <mqoai.h>

#include <memory>
#include <mqport/owned.hpp>

#include "engine/catalog.hpp"
#include "engine/maintenance.hpp"
#include "engine/management.hpp"
#include "transfer/server.hpp"

namespace mqport::engine {
class Transaction;
}

namespace mqport::admin {

using engine::Message;
using engine::Text;
using engine::TextView;

// Settings

MQPORT_API engine::ComputerSettings settings();
MQPORT_API void set_computer_name(TextView name);
MQPORT_API void set_aliases(const std::vector<Text>& aliases);
MQPORT_API void set_quota(std::uint32_t kilobytes);
/// What MQPORT_STRICT=1 does.
MQPORT_API void be_strict();

// The store that MQPORT_STORE names. Neither opens it.

/// Whether there is none yet, and the first use would make it.
MQPORT_API bool would_create_store();
MQPORT_API bool is_store_on_network_file_system();

// The same store, which this process must not be using. A progress function may throw, to give up.

using CopyProgress = std::function<void(std::uint64_t bytes_done, std::uint64_t bytes_in_all)>;

MQPORT_API void back_up(const std::string& backup, const CopyProgress& progress);
/// Returns whether the store that it replaced could tell which ids had been used.
MQPORT_API bool restore(const std::string& backup, const CopyProgress& progress);
MQPORT_API engine::Findings check_store(const std::function<void(std::uint64_t messages)>& progress);

// Distribution lists

MQPORT_API Text create_distribution_list(const std::vector<Text>& members);
MQPORT_API void delete_distribution_list(TextView format_name);
MQPORT_API std::vector<engine::DistributionList> distribution_lists();

// Queues, active or not

enum class Kind { private_queue, public_queue, subqueue, journal, system, outgoing, missing };

struct Discards {
    engine::MessageClass cause = engine::MessageClass::normal;
    const char* description = "";
    std::uint64_t count = 0;
};

struct Queue {
    Kind kind = Kind::missing;
    engine::QueueStatus status;
    /// For a private or public queue.
    std::optional<engine::QueueProperties> properties = {};
    std::vector<Discards> discards = {};
};

/// All but queue journals, ordered by kind and name. A name that has discards but no queue is Kind::missing.
MQPORT_API std::vector<Queue> all_queues();
MQPORT_API Queue inspect(IMSMQQueue4& open_queue);

// Whole messages. MSMQMessage cannot give or take a body's type, or a dead-letter queue.

/// Zero comes before every message.
MQPORT_API std::optional<Message> peek_after(IMSMQQueue4& queue, std::uint64_t lookup_id);

/// A transaction that works on any queue. If it ends without a commit, or its process dies, it is undone.
class MQPORT_API Transaction {
public:
    Transaction();

    /// Hides the first message from everyone else. Closing the queue cancels the wait.
    std::optional<Message> claim(IMSMQQueue4& queue, std::uint32_t timeout);
    /// The message keeps its own timers. Properties that a sender cannot set are ignored.
    void stage(IMSMQQueue4& queue, const Message& message, bool transactional);
    void commit();

private:
    std::shared_ptr<engine::Transaction> transaction_;
};

// The network

MQPORT_API void serve(const transfer::ServerOptions& options, const std::stop_token& stop);

// Events

/// Returns once every EnableNotification that is due has fired its event. Not for use inside a handler.
MQPORT_API void await_due_events() noexcept;

// Conversions, as MSMQMessage makes them

MQPORT_API Variant body_value(const Message& message);
MQPORT_API void set_body(Message& message, const VARIANT& value);
MQPORT_API Text braced_text(const engine::Guid& guid);
MQPORT_API std::optional<engine::Guid> parse_braced(TextView text);

MQPORT_API std::optional<HRESULT> result_named(std::string_view name);

}  // namespace mqport::admin
