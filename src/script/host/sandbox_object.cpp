// MQPort.Sandbox: the test kit, for scripts.
#include <fmt/core.h>

#include "host/host.hpp"
#include "runtime/automation.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

testing::Call call_kind(Args arguments) {
    using enum testing::Call;
    constexpr std::string_view names =
        "CreateQueue DeleteQueue QueueProperties OpenQueue Send Receive Peek Purge BeginTransaction Commit "
        "Abort Manage";
    constexpr testing::Call kinds[] = {
        create_queue, delete_queue, queue_properties,  open_queue, send,  receive,
        peek,         purge,        begin_transaction, commit,     abort, manage};
    const auto position = position_in(names, arguments.utf8(0));
    if (!position) arguments.refuse(0, fmt::format("one of: {}", names));
    return kinds[*position];
}

Array discard_rows(const std::vector<testing::Discards>& discards) {
    std::vector<Value> rows;
    for (const auto& [queue, cause, count] : discards) {
        const Value& row = rows.emplace_back(make_dictionary());
        const auto add = [&](std::string_view key, const Value& item) {
            invoke(row, L"Add", DISPATCH_METHOD, {{Value{key}, item}});
        };
        add("Queue", Value{queue});
        add("Cause", Value{LONG{cause}});
        add("Count", Value::count(count));
    }
    return Array{std::move(rows)};
}

class SandboxObject final : public TableObject<SandboxObject> {
public:
    explicit SandboxObject(Host& host) : TableObject{{"Sandbox"}}, host_{host}, kit_{*host.sandbox} {}

    static Members members() {
        using Self = SandboxObject&;
        static constexpr Member<SandboxObject> table[] = {
            {"AddComputer", "Computer", [](Self s, Args a) { s.kit_.add_computer(a.utf8(0)); }},
            {"AddAlias", "Computer Alias", [](Self s, Args a) { s.kit_.add_alias(a.utf8(0), a.utf8(1)); }},
            {"ActAs", "Computer", [](Self s, Args a) { s.act_as(a.utf8(0)); }},
            {"SetQuota", "Computer Kilobytes",
             [](Self s, Args a) { s.kit_.set_quota(a.utf8(0), a.within(1, -1)); }},
            {"SetStrict", "Computer Strict?",
             [](Self s, Args a) { s.kit_.set_strict(a.utf8(0), a.flag(1, true)); }},
            {"Discards", "Computer", [](Self s, Args a) { return discard_rows(s.kit_.discards(a.utf8(0))); }},
            {"Now", "", [](Self s, Args) { return local_date(s.kit_.now()); }},
            {"Advance", "Milliseconds",
             [](Self s, Args a) { s.kit_.advance(std::chrono::milliseconds{a.within(0, 0)}); }},
            {"CutLink", "One Other", [](Self s, Args a) { s.kit_.cut_link(a.utf8(0), a.utf8(1)); }},
            {"RestoreLink", "One Other", [](Self s, Args a) { s.kit_.restore_link(a.utf8(0), a.utf8(1)); }},
            {"WithholdOrderAcks", "Receiver", [](Self s, Args a) { s.kit_.withhold_order_acks(a.utf8(0)); }},
            {"ReleaseOrderAcks", "Receiver Count?",
             [](Self s, Args a) {
                 return Value::count(s.kit_.release_order_acks(a.utf8(0), a.within(1, 0, INT32_MAX, 1)));
             }},
            {"DropOrderAcks", "Receiver", [](Self s, Args a) { s.kit_.drop_order_acks(a.utf8(0)); }},
            {"RestoreOrderAcks", "Receiver", [](Self s, Args a) { s.kit_.restore_order_acks(a.utf8(0)); }},
            {"DelayOrderAcks", "Enabled?", [](Self s, Args a) { s.kit_.delay_order_acks(a.flag(0, true)); }},
            {"FailNext", "Call Result",
             [](Self s, Args a) { s.kit_.fail_next(call_kind(a), a.within(1, INT32_MIN, -1)); }},
        };
        return table;
    }

private:
    void act_as(const std::string& computer) {
        // Tried first, so that an unknown name changes nothing.
        std::ignore = kit_.act_as(computer);
        host_.acting.reset();
        // NOLINTNEXTLINE(modernize-make-unique): an Acting cannot be moved.
        host_.acting.reset(new testing::Sandbox::Acting{kit_.act_as(computer)});
    }

    Host& host_;
    testing::Sandbox& kit_;
};

}  // namespace

Value make_sandbox(Host& host) {
    if (!host.sandbox) fail(Fault::cannot_create, "MQPort.Sandbox exists only under mqport run --sandbox.");
    return make_object<SandboxObject>(host);
}

}  // namespace mqport::script
