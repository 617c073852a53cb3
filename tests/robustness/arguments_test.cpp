// Every method that the IDL declares, with null and wrong-typed arguments, by vtable and by IDispatch.
#include <cmath>
#include <generator/parser.hpp>
#include <set>

#include "conformance/user_objects.hpp"
#include "vtable_calls.hpp"

namespace robustness {
namespace {

using namespace conformance;
namespace idl = mqport::idl;
using mqport::Variant;

/// The members for which [MC-MQAC] specifies E_NOTIMPL.
const std::set<std::string> reserved_members{"Properties", "Security", "IADs", "Destinations", "Transaction"};

using Subject = std::function<Ptr<IUnknown>()>;

/// An object of every class as it is created, and in working order where that is something else.
struct Subjects : Lab {
    Subjects() {
        create(orders);
        must(try_create(".\\published"));
        keeps_active = {reader(orders), open(remote_orders, MQ_SEND_ACCESS)};
        for (const CLSID& clsid : declarations().classes)
            all.emplace_back([clsid] { return Ptr<IUnknown>{clsid}; });
        all.insert(
            all.end(),
            {
                [this] { return reader_of_two(); },
                [this] { return receive(reader_of_two()); },
                [] { return queue_info(admin); },
                [] { return begin(); },
                [] { return manage(orders); },
                [] { return manage(remote_orders); },
                [] { return send_info(manage(remote_orders)); },
                [] { return destination(); },
                [] { return Ptr<IDispatch>{call(Ptr<IDispatch>{CLSID_MSMQQuery}, "LookupQueue").object()}; },
            });
        create(admin);
    }

    /// No read on it waits, the first time.
    Queue reader_of_two() {
        send_labels(orders, "a b");
        Queue queue = reader(orders);
        read(queue, "PeekCurrent");
        return queue;
    }

    static Destination destination() {
        Destination made{CLSID_MSMQDestination};
        put_all(made, {{"FormatName", orders}});
        return made;
    }

    std::vector<Subject> all;
    std::vector<Queue> keeps_active;
};

struct Odd {
    const char* name;
    /// Empty for a null pointer. It owns nothing, since some could not be cleared.
    std::optional<VARIANT> value;
    /// No parameter can take it.
    bool is_never_valid = false;
};

class OddValues {
public:
    OddValues() {
        loop_.vt = VT_BYREF | VT_VARIANT;
        loop_.pvarVal = &loop_;
        all = {{"a null pointer", std::nullopt},
               {"Empty", bare(VT_EMPTY)},
               {"Null", bare(VT_NULL)},
               {"an omitted argument", kept(omitted)},
               {"the least LONG", kept(INT32_MIN)},
               {"the greatest integer", kept(ui8(UINT64_MAX))},
               {"not a number", kept(real(NAN))},
               {"words", kept("some, words")},
               {"a null BSTR", bare(VT_BSTR)},
               {"bytes", kept(Bytes{1, 2, 3})},
               {"a null array", bare(VT_ARRAY | VT_UI1)},
               {"Nothing", bare(VT_DISPATCH)},
               {"a blank queue", kept(Queue{CLSID_MSMQQueue})},
               {"a blank queue info", kept(QueueInfo{CLSID_MSMQQueueInfo})},
               {"a foreign object", kept(Value{Variant{static_cast<IDispatch*>(foreign.get())}}), true},
               {"an array of strings", kept(Value{Variant{mqport::SafeArray{VT_BSTR, 2}}}), true},
               {"a null reference", bare(VT_BYREF | VT_I4), true},
               {"a reference to itself", loop_, true},
               {"an unknown type", bare(0x0F0F), true}};
    }

    const ComPtr<Sink> foreign{new Sink};
    std::vector<Odd> all;

private:
    static VARIANT bare(int type) { return Variant::of_type(static_cast<VARTYPE>(type)).detach(); }
    VARIANT kept(const Value& value) { return *kept_.emplace_back(value).ptr(); }

    VARIANT loop_{};
    std::list<Value> kept_;
};

/// An argument that gets a call past this parameter.
Value ordinary_argument(const idl::Parameter& parameter) {
    const std::string& type = parameter.type.name;
    if (parameter.name == "ReceiveTimeout") return 0;
    if (parameter.optional) return omitted;
    if (type == "BSTR") return orders;
    if (parameter.type.value_type()) return 1;
    if (type.starts_with("IMSMQEvent")) return Ptr<IDispatch>{CLSID_MSMQEvent};
    if (type.starts_with("IMSMQQueueInfo")) return queue_info(orders);
    return open(orders, MQ_SEND_ACCESS);
}

VARTYPE result_type(const idl::Type& type) {
    if (!type.value_type()) return VT_UNKNOWN;
    return type.name == "BSTR" ? VT_BSTR : VT_I4;
}

struct Outcome {
    HRESULT code = S_OK;
    bool is_explained = false;
    bool left_result = false;
};

Outcome by_vtable(const VtableCall& invoke, IDispatch* self, const idl::Method& method,
                  std::vector<VARIANT*> arguments) {
    // A method must neither read nor keep what its result held before.
    VARIANT result{};
    result.vt = VT_DISPATCH;
    result.bVal = 1;
    arguments.push_back(&result);
    SetErrorInfo(0, nullptr);
    Outcome outcome{invoke(self, arguments.data())};
    outcome.is_explained = !error_text(outcome.code).empty();
    if (const idl::Parameter* retval = method.retval()) {
        const bool is_variant = retval->type.name == "VARIANT";
        outcome.left_result = is_variant ? result.vt != VT_EMPTY : result.llVal != 0;
        if (!is_variant) result.vt = result_type(retval->type);
        if (SUCCEEDED(outcome.code)) VariantClear(&result);
    }
    return outcome;
}

Outcome by_dispatch(IDispatch* self, const idl::Method& method, const std::vector<VARIANT*>& arguments) {
    constexpr WORD flags[] = {DISPATCH_METHOD, DISPATCH_PROPERTYGET, DISPATCH_PROPERTYPUT,
                              DISPATCH_PROPERTYPUTREF};
    std::vector<VARIANT> values;
    for (const VARIANT* argument : arguments)
        values.insert(values.begin(), argument ? *argument : *omitted.ptr());
    DISPID assigned = DISPID_PROPERTYPUT;
    const bool assigns = method.kind == idl::MethodKind::put || method.kind == idl::MethodKind::putref;
    DISPPARAMS given{values.data(), &assigned, static_cast<UINT>(values.size()), assigns ? 1U : 0U};
    Variant result;
    EXCEPINFO exception{};
    SetErrorInfo(0, nullptr);
    const HRESULT code = self->Invoke(method.dispid, IID_NULL, 0, flags[static_cast<int>(method.kind)],
                                      &given, &result, &exception, nullptr);
    const Outcome outcome{code == DISP_E_EXCEPTION ? exception.scode : code,
                          exception.bstrDescription || !error_text(code).empty(), result.vt != VT_EMPTY};
    for (BSTR text : {exception.bstrSource, exception.bstrDescription, exception.bstrHelpFile})
        SysFreeString(text);
    return outcome;
}

/// Empty if the outcome is one that a call may have.
std::string fault_in(const Outcome& outcome, bool is_reserved, bool must_fail) {
    const HRESULT code = outcome.code;
    if (SUCCEEDED(code)) return must_fail || is_reserved ? "succeeds" : "";
    // The first three are what an exception that nobody foresaw turns into.
    if (code == E_UNEXPECTED || code == MQ_ERROR || code == E_OUTOFMEMORY || code == DISP_E_MEMBERNOTFOUND ||
        (code == E_NOTIMPL && !is_reserved))
        return "gives " + mqport::hresult_name(code);
    if (!outcome.is_explained) return "fails without saying why";
    return outcome.left_result ? "fails without clearing its result" : "";
}

/// Tries one method on one kind of object.
class Trial {
public:
    Trial(const Subject& subject, const idl::Interface& interface, const idl::Method& method,
          std::set<std::string>& faults)
        : subject_{subject},
          iid_{declarations().interfaces.at(interface.name)},
          method_{method},
          name_{interface.name + "::" + method.vtable_name()},
          invoke_{declarations().methods.at(name_)},
          faults_{faults} {
        for (const idl::Parameter& parameter : method.parameters)
            if (!parameter.retval) ordinary_.push_back(ordinary_argument(parameter));
        renew();
    }

    void run(const OddValues& odd_values) {
        if (method_.retval()) {
            auto arguments = ordinary_arguments();
            arguments.push_back(nullptr);
            const HRESULT code = invoke_(self_.get(), arguments.data());
            if (code != (is_reserved() ? E_NOTIMPL : E_INVALIDARG)) note("a null result", "is not refused");
        }
        for (std::size_t i = 0; i < ordinary_.size(); ++i)
            for (const Odd& odd : odd_values.all) try_odd(i, odd);
        note("ordinary arguments",
             fault_in(by_vtable(invoke_, self_.get(), method_, ordinary_arguments()), is_reserved(), false));
        note("ordinary arguments by IDispatch",
             fault_in(by_dispatch(self_.get(), method_, ordinary_arguments()), is_reserved(), false));
    }

private:
    void try_odd(std::size_t position, const Odd& odd) {
        const idl::Parameter& parameter = method_.parameters[position];
        const std::string what = odd.name + (" for " + parameter.name);
        std::optional<VARIANT> value = odd.value;
        auto arguments = ordinary_arguments();
        arguments[position] = value ? &*value : nullptr;
        const bool may_wait = parameter.name == "ReceiveTimeout";
        // Through the vtable, only a VARIANT can have the wrong type.
        const bool is_wrong = odd.is_never_valid && parameter.type.name == "VARIANT";
        if (may_wait) renew();
        note(what, fault_in(by_vtable(invoke_, self_.get(), method_, arguments), is_reserved(), is_wrong));
        if (may_wait) renew();
        note(what + " by IDispatch",
             fault_in(by_dispatch(self_.get(), method_, arguments), is_reserved(), odd.is_never_valid));
    }

    std::vector<VARIANT*> ordinary_arguments() const {
        std::vector<VARIANT*> arguments(ordinary_.size());
        std::ranges::transform(ordinary_, arguments.begin(), &Value::ptr);
        return arguments;
    }
    void renew() { must(subject_()->QueryInterface(iid_, self_.put_void())); }
    bool is_reserved() const { return reserved_members.contains(method_.name); }
    void note(const std::string& what, const std::string& fault) {
        if (!fault.empty()) faults_.insert(name_ + ", with " + what + ", " + fault + "\n");
    }

    const Subject& subject_;
    const IID iid_;
    const idl::Method& method_;
    const std::string name_;
    const VtableCall& invoke_;
    std::set<std::string>& faults_;
    std::vector<Value> ordinary_;
    ComPtr<IDispatch> self_;
};

}  // namespace

TEST_CASE("Every method survives null and wrong-typed arguments, and explains its refusals") {
    const idl::Library library = idl::parse(IDL_FILE, idl::read_file);
    std::size_t walked = 0;
    for (const idl::Interface& interface : library.interfaces) {
        if (interface.dispatch_only) continue;
        CAPTURE(interface.name);
        const Subjects subjects;
        const OddValues odd_values;
        std::set<std::string> faults;
        bool is_offered = false;
        for (const Subject& subject : subjects.all) {
            ComPtr<IUnknown> found;
            if (FAILED(subject()->QueryInterface(declarations().interfaces.at(interface.name),
                                                 found.put_void())))
                continue;
            is_offered = true;
            for (const idl::Method& method : interface.methods)
                Trial{subject, interface, method, faults}.run(odd_values);
        }
        CHECK(is_offered);
        // NOLINTNEXTLINE(readability-container-size-empty): a failure should print the faults.
        CHECK(faults == std::set<std::string>{});
        CHECK(odd_values.foreign->references() == 2);
        walked += interface.methods.size();
    }
    CHECK(walked == declarations().methods.size());
}

}  // namespace robustness
