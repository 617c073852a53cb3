#include "lab.hpp"

#include <ctime>
#include <mqport/testing_steps.hpp>
#include <sstream>

namespace conformance {
namespace {

namespace kit = mqport::testing;

constexpr std::string_view direct_prefix = "DIRECT=OS:";

std::string path_in(const std::string& name) { return name.substr(direct_prefix.size()); }
std::string computer_in(const std::string& name) { return path_in(name.substr(0, name.find('\\'))); }

/// Joins COM, as every client must, for as long as the thread lives.
struct Apartment {
    Apartment() noexcept { CoInitializeEx(nullptr, COINIT_MULTITHREADED); }
    Apartment(const Apartment&) = delete;
    Apartment& operator=(const Apartment&) = delete;
    ~Apartment() { CoUninitialize(); }
};

}  // namespace

std::string local(const std::string& queue) {
    return std::string{direct_prefix} + "localmachine\\private$\\" + queue;
}
std::string remote(const std::string& queue) {
    return std::string{direct_prefix} + "remotemachine\\private$\\" + queue;
}
std::string system_queue(const std::string& computer, const std::string& suffix) {
    return std::string{direct_prefix} + computer + "\\SYSTEM$;" + suffix;
}

Lab::Lab(std::string_view computer) : Sandbox{computer, fresh_store()} { static const Apartment apartment; }

void Lab::add_computer(std::string_view computer) { Sandbox::add_computer(computer, fresh_store()); }

QueueInfo Lab::create(const std::string& name, bool is_transactional, Properties properties) {
    const Acting owner = act_as(computer_in(name));
    std::vector<std::pair<std::string, _variant_t>> settings;
    for (const auto& [property, value] : properties) settings.emplace_back(property, *value.ptr());
    return kit::create_queue(path_in(name), kit::Transactional{is_transactional}, settings);
}

Queue Lab::reader(const std::string& name, LONG access) {
    const Acting owner = act_as(computer_in(name));
    return kit::open_queue(name, access);
}

std::vector<Message> Lab::contents(const std::string& name) {
    const Queue queue = reader(name, MQ_PEEK_ACCESS);
    const Value yes = true, at_once = 0;
    std::vector<Message> found;
    Message next;
    must(queue->PeekCurrent(yes.ptr(), nullptr, at_once.ptr(), nullptr, &next));
    while (next) {
        found.push_back(next);
        must(queue->PeekNext(yes.ptr(), nullptr, at_once.ptr(), nullptr, &next));
    }
    return found;
}

Message Lab::only(const std::string& name) {
    const auto found = contents(name);
    if (found.size() == 1) return found.front();
    throw std::runtime_error{name + " holds " + std::to_string(found.size()) + " messages, not one"};
}

std::string Lab::labels(const std::string& name) {
    std::string joined;
    for (const Message& found : contents(name)) {
        const std::string label = get(found, "Label").text();
        joined += (joined.empty() ? "" : " ") + (label.empty() ? "(no label)" : label);
    }
    return joined;
}

Classes Lab::classes(const std::string& name) {
    Classes result;
    for (const Message& found : contents(name)) result.push_back(get(found, "MsgClass").number());
    return result;
}

std::uint64_t Lab::discarded(std::string_view computer, LONG cause) const {
    std::uint64_t total = 0;
    for (const auto& entry : discards(computer)) total += entry.cause == cause ? entry.count : 0;
    return total;
}

TwoComputers::TwoComputers() {
    add_computer("remotemachine");
    create(admin);
}

QueueInfo queue_info(const Value& format_name) {
    QueueInfo info{CLSID_MSMQQueueInfo};
    must(info->put_FormatName(format_name.bstr()));
    return info;
}

QueueInfo path_info(const Value& path_name, Properties properties) {
    QueueInfo info{CLSID_MSMQQueueInfo};
    must(info->put_PathName(path_name.bstr()));
    put_all(info, properties);
    return info;
}

Queue open(const Value& format_name, LONG access, LONG share_mode) {
    Queue queue;
    must(queue_info(format_name)->Open(access, share_mode, &queue));
    return queue;
}

HRESULT try_open(const Value& format_name, LONG access, LONG share_mode) {
    Queue queue;
    return queue_info(format_name)->Open(access, share_mode, &queue);
}

HRESULT try_create(const Value& path_name) { return path_info(path_name)->Create(nullptr, nullptr); }

Transaction begin() {
    Transaction transaction;
    must(Ptr<IMSMQTransactionDispenser3> { CLSID_MSMQTransactionDispenser }
         -> BeginTransaction(&transaction));
    return transaction;
}

HRESULT commit(IMSMQTransaction* transaction) { return transaction->Commit(nullptr, nullptr, nullptr); }
HRESULT abort(IMSMQTransaction* transaction) { return transaction->Abort(nullptr, nullptr); }

Message message(Properties properties) {
    Message made{CLSID_MSMQMessage};
    put_all(made, properties);
    return made;
}

Message tracked(LONG acks, Properties properties) {
    Message made =
        message({{"Ack", acks}, {"AdminQueueInfo", queue_info(admin)}, {"Journal", MQMSG_DEADLETTER}});
    put_all(made, properties);
    return made;
}

HRESULT try_send(const std::string& name, const Message& sent, const Value& transaction) {
    return sent->Send(open(name, MQ_SEND_ACCESS), transaction.ptr());
}

Message send(const std::string& name, const Message& sent, const Value& transaction) {
    must(try_send(name, sent, transaction));
    return sent;
}

Message send(const std::string& name, Properties properties, const Value& transaction) {
    return send(name, message(properties), transaction);
}

void send_labels(const std::string& name, const std::string& labels, const Value& transaction) {
    std::istringstream words{labels};
    for (std::string label; words >> label;) send(name, message({{"Label", label}}), transaction);
}

Message receive(const Queue& queue, const Value& transaction, const Value& timeout) {
    Message received;
    must(queue->Receive(transaction.ptr(), Value{true}.ptr(), nullptr, timeout.ptr(), nullptr, &received));
    return received;
}

Value read(const Queue& queue, const std::string& method, std::initializer_list<Value> arguments) {
    Value result = mentions(method, "LookupId") ? call(queue, method, arguments)
                                                : call(queue, method, arguments, {{"ReceiveTimeout", 0}});
    return result->vt == VT_DISPATCH && result.object() ? get(result.object(), "Label") : result;
}

void expect_reads(const Queue& queue, Properties steps, std::source_location where) {
    int step = 0;
    for (const auto& [method, outcome] : steps)
        check_value("step " + std::to_string(++step) + ", " + method, read(queue, method), outcome, where);
}

Management manage(const Value& format_name) {
    Management management{CLSID_MSMQManagement};
    must(management->Init(nullptr, nullptr, format_name.ptr()));
    return management;
}

Management manage_path(const Value& path_name) {
    Management management{CLSID_MSMQManagement};
    must(management->Init(nullptr, path_name.ptr(), nullptr));
    return management;
}

HRESULT try_manage(const Value& machine, const Value& path_name, const Value& format_name) {
    return Management { CLSID_MSMQManagement } -> Init(machine.ptr(), path_name.ptr(), format_name.ptr());
}

Collection send_info(const Outgoing& queue) {
    Collection info;
    must(queue->EodGetSendInfo(&info));
    return info;
}

Application application() { return Application{CLSID_MSMQApplication}; }

std::string bare_guid(const Value& guid) {
    std::string bare;
    for (const char character : guid.text())
        if (character != '{' && character != '}') bare += static_cast<char>(std::tolower(character));
    return bare;
}

std::string machine_id(const std::string& computer) {
    return bare_guid(call(application(), "MachineIdOfMachineName", {computer}));
}

Value date_at(std::chrono::seconds elapsed) {
    const std::time_t moment = start_time + elapsed.count();
    std::tm fields{};
    localtime_r(&moment, &fields);
    constexpr double first_day_of_1970 = 25569;
    Value date = Value::of(VT_DATE);
    date->date = first_day_of_1970 + static_cast<double>(moment + fields.tm_gmtoff) / 86400;
    return date;
}

std::string error_text(HRESULT result) { return mqport::testing::Hr{result}.text(); }

bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

}  // namespace conformance
