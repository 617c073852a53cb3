// The fixture behind every case, and the steps that cases share. A step that fails throws, unless it
// returns an HRESULT. They build on mqport/testing_steps.hpp, and add calls through the vtables, which take
// the odd arguments that these cases try.
#pragma once

#include <chrono>
#include <list>
#include <mqport/catch.hpp>
#include <mqport/testing.hpp>

#include "support/fresh_store.hpp"
#include "value.hpp"

namespace conformance {

using namespace std::chrono_literals;

using Message = Ptr<IMSMQMessage4>;
using Queue = Ptr<IMSMQQueue4>;
using QueueInfo = Ptr<IMSMQQueueInfo4>;
using Transaction = Ptr<IMSMQTransaction3>;
using Management = Ptr<IMSMQManagement>;
using Outgoing = Ptr<IMSMQOutgoingQueueManagement>;
using Collection = Ptr<IMSMQCollection>;
using Application = Ptr<IMSMQApplication3>;
using Destination = Ptr<IMSMQDestination>;

// Direct format names: of a private queue, and of a system queue by its suffix.
std::string local(const std::string& queue);
std::string remote(const std::string& queue);
std::string system_queue(const std::string& computer, const std::string& suffix);
inline const std::string orders = local("orders"), admin = local("admin"), remote_orders = remote("orders");
inline const std::string dead_letters = system_queue("localmachine", "DEADLETTER");
inline const std::string dead_transactions = system_queue("localmachine", "DEADXACT");
inline const std::string computer_journal = system_queue("localmachine", "JOURNAL");
inline const std::string remote_dead_letters = system_queue("remotemachine", "DEADLETTER");

/// MQ_SINGLE_MESSAGE, as an argument.
inline const Value single = MQ_SINGLE_MESSAGE;
inline constexpr bool transactional = true;
inline constexpr LONG every_ack = 15;
/// Where the sandbox's clock starts, in seconds since 1970.
inline constexpr LONG start_time = 1893456000;

/// Hands out stores of the kind under test, and removes them when it goes.
class Stores {
protected:
    std::string fresh_store() { return stores_.emplace_back().location(); }

private:
    std::list<support::FreshStore> stores_;
};

/// A sandbox on the store under test. Its steps take a direct format name and act as the computer in it.
class Lab : private Stores, public mqport::testing::Sandbox {
public:
    explicit Lab(std::string_view computer = "localmachine");
    void add_computer(std::string_view computer);

    QueueInfo create(const std::string& name, bool is_transactional = false, Properties properties = {});
    Queue reader(const std::string& name, LONG access = MQ_RECEIVE_ACCESS);
    /// Peeks at every message, with WantDestinationQueue.
    std::vector<Message> contents(const std::string& name);
    /// Throws unless the queue holds exactly one message.
    Message only(const std::string& name);
    /// The labels of the contents, separated by spaces.
    std::string labels(const std::string& name);
    std::vector<LONG> classes(const std::string& name);
    /// How many messages a computer has discarded for one cause, over all its queues.
    std::uint64_t discarded(std::string_view computer, LONG cause) const;
};

/// "localmachine" and "remotemachine", with a queue for acknowledgments on the first.
struct TwoComputers : Lab {
    TwoComputers();
    void cut() { cut_link("localmachine", "remotemachine"); }
    void heal() { restore_link("localmachine", "remotemachine"); }
};

using Classes = std::vector<LONG>;
/// The labels of an empty queue. Unlike empty(), comparing with this prints what was there.
inline const std::string none;

QueueInfo queue_info(const Value& format_name);
QueueInfo path_info(const Value& path_name, Properties properties = {});
Queue open(const Value& format_name, LONG access, LONG share_mode = MQ_DENY_NONE);
HRESULT try_open(const Value& format_name, LONG access, LONG share_mode = MQ_DENY_NONE);
HRESULT try_create(const Value& path_name);
Transaction begin();
HRESULT commit(IMSMQTransaction* transaction);
HRESULT abort(IMSMQTransaction* transaction);

Message message(Properties properties = {});
/// A message that asks for these acknowledgments in `admin`, and for a dead letter.
Message tracked(LONG acks, Properties properties = {});
HRESULT try_send(const std::string& name, const Message& sent, const Value& transaction = omitted);
Message send(const std::string& name, const Message& sent, const Value& transaction = omitted);
Message send(const std::string& name, Properties properties, const Value& transaction = omitted);
/// Sends a message for each of the labels, which are separated by spaces.
void send_labels(const std::string& name, const std::string& labels, const Value& transaction = omitted);

/// Null if no message comes within `timeout` milliseconds.
Message receive(const Queue& queue, const Value& transaction = omitted, const Value& timeout = 0);
/// Calls a Receive or Peek method that does not wait. Gives the label, `nothing` or the failure.
Value read(const Queue& queue, const std::string& method, std::initializer_list<Value> arguments = {});
/// Makes each read in turn and checks what it gives.
void expect_reads(const Queue& queue, Properties steps,
                  std::source_location where = std::source_location::current());

Management manage(const Value& format_name);
Management manage_path(const Value& path_name);
HRESULT try_manage(const Value& machine, const Value& path_name, const Value& format_name);
Collection send_info(const Outgoing& queue);
Application application();
/// In lower case, without braces.
std::string bare_guid(const Value& guid);
std::string machine_id(const std::string& computer);
/// The DATE, in local time, that is `elapsed` after the sandbox's clock started.
Value date_at(std::chrono::seconds elapsed);
/// The thread's error text after `result`.
std::string error_text(HRESULT result);
bool mentions(const std::string& text, const std::string& part);

}  // namespace conformance
