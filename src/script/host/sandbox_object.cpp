// The library's MQPort.Sandbox as a script sees it: with VBScript's error numbers and Dictionaries, and
// without the members that would end it, reach a store, or wait for threads.
#include <objbase.h>
#include <iterator>

#include "host/host.hpp"
#include "runtime/automation.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

constexpr Signature sandbox_signatures[] = {{"AddComputer", "Computer"},
                                            {"AddAlias", "Computer Alias"},
                                            {"ActAs", "Computer"},
                                            {"SetQuota", "Computer Kilobytes"},
                                            {"SetStrict", "Computer Strict?"},
                                            {"Discards", "Computer"},
                                            {"Now", ""},
                                            {"Advance", "Milliseconds"},
                                            {"CutLink", "One Other"},
                                            {"RestoreLink", "One Other"},
                                            {"WithholdOrderAcks", "Receiver"},
                                            {"ReleaseOrderAcks", "Receiver Count?"},
                                            {"DropOrderAcks", "Receiver"},
                                            {"RestoreOrderAcks", "Receiver"},
                                            {"DelayOrderAcks", "Enabled?"},
                                            {"FailNext", "Call Result"}};

/// By VBScript's rules, which refuse Null and write True as a word.
Value sandbox_argument(std::string_view parameter, const Value& given) {
    if (given.is_missing()) return given;
    if (position_in("Strict Enabled", parameter)) return Value{to_bool(given)};
    if (position_in("Kilobytes Milliseconds Count Result", parameter)) return Value{to_long(given)};
    return Value{to_text(given)};
}

Value as_dictionaries(const Value& collections) {
    std::vector<Value> rows;
    for (Elements each{collections}; const auto collection = each.next();) {
        const Value& row = rows.emplace_back(make_dictionary());
        for (const std::string_view name : {"Queue", "Cause", "Count"}) {
            const Value key{name};
            invoke(row, L"Add", DISPATCH_METHOD,
                   {{key, invoke(*collection, L"Item", DISPATCH_METHOD, {{key}})}});
        }
    }
    return Value{Array{std::move(rows)}};
}

class SandboxObject final : public HostObject {
public:
    explicit SandboxObject(const Value& kit) : HostObject{{"Sandbox"}}, kit_{kit} {}

private:
    [[nodiscard]] const Signature* signature(std::size_t member) const noexcept override {
        return member < std::size(sandbox_signatures) ? &sandbox_signatures[member] : nullptr;
    }

    Value call(std::size_t member, Args arguments) override {
        const Signature& called = sandbox_signatures[member];
        Actuals converted;
        for (const Value& given : arguments.all())
            converted.values.push_back(sandbox_argument(called.name_of(converted.values.size()), given));
        const Value result = call_sandbox(kit_, from_utf8(called.name), converted);
        if (called.name == "ActAs") return {};
        return called.name == "Discards" ? as_dictionaries(result) : result;
    }

    bool assign(std::size_t, Args, const Value&) override { return false; }

    const Value& kit_;
};

}  // namespace

Value call_sandbox(const Value& kit, const std::wstring& member, const Actuals& given) try {
    return invoke(kit, member, DISPATCH_METHOD, given);
} catch (const Error& error) {
    if (error.code == E_INVALIDARG) fail(Fault::invalid_argument, error.description);
    throw;
}

Value make_sandbox(Host& host) {
    if (!host.sandbox) fail(Fault::cannot_create, "MQPort.Sandbox exists only under mqport run --sandbox.");
    return make_object<SandboxObject>(*host.sandbox);
}

Value start_sandbox() {
    CLSID clsid{};
    check(CLSIDFromProgID(L"MQPort.Sandbox", &clsid));
    return create_instance(clsid);
}

}  // namespace mqport::script
