#include "sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "collection.hpp"
#include "testing/shared_sandbox.hpp"

namespace mqport::com {
/// It has no methods of its own: the members are reached by name.
struct ISandbox : IDispatch {};
}  // namespace mqport::com

MQPORT_DECLARE_UUID(mqport::com::ISandbox, 0x5d0c7f3b, 0x2e84, 0x4b61, 0x8f, 0x97, 0xa3, 0x1b, 0x6c, 0xd4,
                    0x0e, 0x52);

template <>
struct mqport::InterfaceTraits<mqport::com::ISandbox> {
    using Base = IDispatch;
    static const dispatch::Table table;
};

namespace mqport::com::sandbox {
namespace {

using std::chrono::milliseconds;

class Object final : public Implements<ISandbox> {
public:
    static Object& behind(IDispatch* self) { return static_cast<Object&>(*static_cast<ISandbox*>(self)); }

    testing::SharedSandbox& kit() {
        if (is_closed_)
            throw Failure{MQ_ERROR_SERVICE_NOT_AVAILABLE, "This sandbox is closed. Create another."};
        return kit_;
    }

    void close() noexcept {
        is_closed_ = true;
        kit_.close();
    }

private:
    testing::SharedSandbox kit_;
    std::atomic<bool> is_closed_ = false;
};

/// One call of a member. Required arguments have their parameters' types already.
struct Request {
    testing::SharedSandbox& kit;
    std::span<const dispatch::Parameter> parameters;
    const VARIANT* arguments;

    /// The argument, converted to the type of `omitted`.
    [[nodiscard]] Variant value(std::size_t i, Variant omitted) const {
        if (arguments[i].vt == VT_ERROR) return omitted;
        Variant converted;
        const HRESULT result = VariantChangeType(&converted, &arguments[i], 0, omitted.vt);
        if (SUCCEEDED(result)) return converted;
        throw Failure{result,
                      fmt::format("{} {}.", parameters[i].name,
                                  result == DISP_E_OVERFLOW ? "is out of range" : "has the wrong type")};
    }

    [[nodiscard]] std::string text(std::size_t i, const wchar_t* omitted = L"") const {
        if (arguments[i].vt == VT_BSTR) return engine::to_utf8(interop::text_of(arguments[i].bstrVal));
        return engine::to_utf8(interop::text_of(value(i, Variant{omitted}).bstrVal));
    }

    [[nodiscard]] bool is_on(std::size_t i) const { return value(i, Variant{true}).boolVal != VARIANT_FALSE; }

    [[nodiscard]] LONG at_least(std::size_t i, LONG lowest, LONG omitted = 0) const {
        const LONG number = value(i, Variant{omitted}).lVal;
        if (number >= lowest) return number;
        throw std::invalid_argument{
            fmt::format("{} is {}, but must be {} or more.", parameters[i].name, number, lowest)};
    }

    [[nodiscard]] std::size_t count(std::size_t i) const {
        return static_cast<std::size_t>(at_least(i, 0, 1));
    }
    [[nodiscard]] milliseconds patience(std::size_t i) const { return milliseconds{at_least(i, 1, 10'000)}; }
};

testing::Call call_named(const std::string& name) {
    using enum testing::Call;
    constexpr std::pair<const char*, testing::Call> kinds[] = {{"CreateQueue", create_queue},
                                                               {"DeleteQueue", delete_queue},
                                                               {"QueueProperties", queue_properties},
                                                               {"OpenQueue", open_queue},
                                                               {"Send", send},
                                                               {"Receive", receive},
                                                               {"Peek", peek},
                                                               {"Purge", purge},
                                                               {"BeginTransaction", begin_transaction},
                                                               {"Commit", commit},
                                                               {"Abort", abort},
                                                               {"Manage", manage}};
    const engine::Text wanted = engine::from_utf8(name);
    std::string names;
    for (const auto& [known, kind] : kinds) {
        if (engine::fold_case(engine::from_utf8(known)) == engine::fold_case(wanted)) return kind;
        names.append(" ").append(known);
    }
    throw std::invalid_argument{
        fmt::format("Call is {}, but must be one of:{}.", engine::quote(wanted), names)};
}

Variant text_result(const std::string& text) { return Variant{interop::to_bstr(engine::from_utf8(text))}; }

Variant count_result(std::uint64_t count) {
    return Variant{static_cast<LONG>(std::min<std::uint64_t>(count, INT32_MAX))};
}

Variant discard_rows(const std::vector<testing::Discards>& all) {
    std::vector<Variant> rows;
    for (const auto& [queue, cause, count] : all) {
        const auto row = make<Collection>(std::vector<Collection::Element>{{u"Queue", text_result(queue)},
                                                                           {u"Cause", Variant{LONG{cause}}},
                                                                           {u"Count", count_result(count)}});
        rows.emplace_back(static_cast<IDispatch*>(row->identity()));
    }
    return variant_array(std::move(rows));
}

/// `Body` takes a Request, and returns a Variant or nothing.
template <const auto& parameters, class Body>
HRESULT run(IDispatch* self, VARIANT* arguments) {
    return boundary([&] {
        const Request request{Object::behind(self).kit(), parameters, arguments};
        try {
            if constexpr (std::is_void_v<decltype(Body{}(request))>) {
                Body{}(request);
            } else {
                arguments[parameters.size()] = Body{}(request).detach();
            }
        } catch (const std::invalid_argument& misuse) {
            throw Failure{E_INVALIDARG, misuse.what()};
        }
    });
}

HRESULT run_close(IDispatch* self, VARIANT*) {
    Object::behind(self).close();
    return S_OK;
}

/// All are methods, which IDispatch also lets a caller read as properties.
template <const auto& parameters, class Body>
constexpr dispatch::Member method(DISPID id, const char* name, Body) {
    return {name, id, DISPATCH_METHOD, VT_VARIANT, parameters, run<parameters, Body>};
}

constexpr dispatch::Parameter required(const char* name, VARTYPE type = VT_BSTR) {
    return {name, type, false, nullptr};
}
constexpr dispatch::Parameter optional(const char* name) { return {name, VT_VARIANT, true, nullptr}; }

namespace takes {
constexpr std::array<dispatch::Parameter, 0> nothing{};
constexpr std::array computer{required("Computer")};
constexpr std::array store{required("Computer"), optional("Store")};
constexpr std::array alias{required("Computer"), required("Alias")};
constexpr std::array quota{required("Computer"), required("Kilobytes", VT_I4)};
constexpr std::array strictness{required("Computer"), optional("Strict")};
constexpr std::array duration{required("Milliseconds", VT_I8)};
constexpr std::array enabled{optional("Enabled")};
constexpr std::array reads{optional("Count"), optional("Patience")};
constexpr std::array patience{optional("Patience")};
constexpr std::array link{required("One"), required("Other")};
constexpr std::array receiver{required("Receiver")};
constexpr std::array acks{required("Receiver"), optional("Count")};
constexpr std::array fault{required("Call"), required("Result", VT_I4)};
}  // namespace takes

using R = const Request&;

constexpr dispatch::Member members[] = {
    method<takes::store>(1, "AddComputer",
                         [](R r) { r.kit.add_computer(r.text(0), r.text(1, L":memory:")); }),
    method<takes::alias>(2, "AddAlias", [](R r) { r.kit.add_alias(r.text(0), r.text(1)); }),
    method<takes::computer>(3, "ActAs", [](R r) { return text_result(r.kit.act_as_by_default(r.text(0))); }),
    method<takes::quota>(
        4, "SetQuota",
        [](R r) { r.kit.set_quota(r.text(0), static_cast<std::uint32_t>(r.at_least(1, -1))); }),
    method<takes::strictness>(5, "SetStrict", [](R r) { r.kit.set_strict(r.text(0), r.is_on(1)); }),
    method<takes::computer>(6, "Discards", [](R r) { return discard_rows(r.kit.discards(r.text(0))); }),
    method<takes::nothing>(7, "Now",
                           [](R r) { return local_date(std::chrono::floor<engine::Duration>(r.kit.now())); }),
    method<takes::duration>(8, "Advance", [](R r) { r.kit.advance(milliseconds{r.arguments[0].llVal}); }),
    method<takes::link>(9, "CutLink", [](R r) { r.kit.cut_link(r.text(0), r.text(1)); }),
    method<takes::link>(10, "RestoreLink", [](R r) { r.kit.restore_link(r.text(0), r.text(1)); }),
    method<takes::receiver>(11, "WithholdOrderAcks", [](R r) { r.kit.withhold_order_acks(r.text(0)); }),
    method<takes::acks>(12, "ReleaseOrderAcks",
                        [](R r) { return count_result(r.kit.release_order_acks(r.text(0), r.count(1))); }),
    method<takes::receiver>(13, "DropOrderAcks", [](R r) { r.kit.drop_order_acks(r.text(0)); }),
    method<takes::receiver>(14, "RestoreOrderAcks", [](R r) { r.kit.restore_order_acks(r.text(0)); }),
    method<takes::enabled>(15, "DelayOrderAcks", [](R r) { r.kit.delay_order_acks(r.is_on(0)); }),
    method<takes::fault>(16, "FailNext",
                         [](R r) { r.kit.fail_next(call_named(r.text(0)), r.arguments[1].lVal); }),
    method<takes::computer>(17, "ActAsOnThread",
                            [](R r) { return text_result(r.kit.act_as_on_thread(r.text(0))); }),
    method<takes::nothing>(
        18, "UnixMilliseconds",
        [](R r) { return Variant{LONGLONG{r.kit.now().time_since_epoch() / milliseconds{1}}}; }),
    method<takes::enabled>(19, "AdvanceOnTimedWait", [](R r) { r.kit.advance_on_timed_wait(r.is_on(0)); }),
    method<takes::reads>(20, "AwaitBlockedReads",
                         [](R r) { r.kit.await_blocked_reads_for(r.count(0), r.patience(1)); }),
    method<takes::patience>(21, "HoldClock", [](R r) { r.kit.hold_clock(r.patience(0)); }),
    method<takes::nothing>(22, "AwaitIdle", [](R r) { r.kit.await_idle(); }),
    method<takes::nothing>(23, "ReleaseClock", [](R r) { r.kit.release_clock(); }),
    method<takes::nothing>(24, "StopComputers", [](R r) { r.kit.stop_computers(); }),
    {"Close", 25, DISPATCH_METHOD, VT_EMPTY, {}, run_close},
};

}  // namespace
}  // namespace mqport::com::sandbox

constinit const mqport::dispatch::Table mqport::InterfaceTraits<mqport::com::ISandbox>::table{
    "Sandbox", com::sandbox::members, nullptr};

HRESULT mqport::com::create_sandbox(REFIID iid, void** object) noexcept {
    return boundary([&] { return make<sandbox::Object>()->QueryInterface(iid, object); });
}
