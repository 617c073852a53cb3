// The steps that most tests take: create a queue, send, receive, and read an object's properties.
//
// They call the COM objects by name, so they suit code that uses mqoai.h, #import or mq.h, and they act as
// whichever computer the thread does. Text is UTF-8. A step that fails throws StepFailed.
#pragma once

#include <comdef.h>

#include <chrono>
#include <initializer_list>
#include <mqport/hresult.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace mqport::testing {

class StepFailed : public std::runtime_error {
public:
    StepFailed(HRESULT code, const std::string& step, const std::string& cause)
        : std::runtime_error{step + " failed with " + std::string{hresult_name(code)} + ". " + cause},
          code_{code} {}
    [[nodiscard]] HRESULT code() const noexcept { return code_; }

private:
    HRESULT code_;
};

/// A VARIANT as UTF-8 text. Throws _com_error if it has no such form.
inline std::string text_of(const _variant_t& value) {
    const _bstr_t text{value};
    return text.length() == 0 ? "" : static_cast<const char*>(text);
}

/// IDispatch::Invoke by name. The last of `arguments` are named by `argument_names`.
inline _variant_t invoke_member(IDispatch* object, const std::string& name, WORD flags,
                                const std::vector<VARIANT>& arguments = {},
                                const std::vector<std::string>& argument_names = {}) {
    if (!object) throw StepFailed{E_POINTER, name, "There is no object."};
    if (argument_names.size() > arguments.size())
        throw StepFailed{E_INVALIDARG, name, "There are more names than arguments."};
    // Invoke takes arguments last first.
    std::vector<VARIANT> values(arguments.rbegin(), arguments.rend());
    std::vector<_bstr_t> names{name.c_str()};
    for (const std::string& each : argument_names) names.emplace(names.begin() + 1, each.c_str());
    std::vector<LPOLESTR> pointers(names.begin(), names.end());
    std::vector<DISPID> ids(names.size());
    HRESULT result =
        object->GetIDsOfNames(IID_NULL, pointers.data(), static_cast<UINT>(ids.size()), 0, ids.data());
    if (FAILED(result)) throw StepFailed{result, name, "The object has no such member or argument."};
    if (flags & (DISPATCH_PROPERTYPUT | DISPATCH_PROPERTYPUTREF)) ids.push_back(DISPID_PROPERTYPUT);

    DISPPARAMS parameters{values.data(), ids.data() + 1, static_cast<UINT>(values.size()),
                          static_cast<UINT>(ids.size() - 1)};
    _variant_t returned;
    EXCEPINFO exception{};
    result = object->Invoke(ids[0], IID_NULL, 0, flags, &parameters, &returned, &exception, nullptr);
    SysFreeString(exception.bstrSource);
    SysFreeString(exception.bstrHelpFile);
    const _bstr_t cause{exception.bstrDescription, false};
    if (result == S_OK) return returned;
    throw StepFailed{result == DISP_E_EXCEPTION ? exception.scode : result, name, text_of(cause)};
}

inline _variant_t call_method(IDispatch* object, const std::string& name,
                              std::initializer_list<_variant_t> arguments = {}) {
    return invoke_member(object, name, DISPATCH_METHOD, {arguments.begin(), arguments.end()});
}

/// Assigns an object by reference, and anything else by value.
inline void put_property(IDispatch* object, const std::string& name, const _variant_t& value) {
    invoke_member(object, name, value.vt == VT_DISPATCH ? DISPATCH_PROPERTYPUTREF : DISPATCH_PROPERTYPUT,
                  {value});
}

/// Follows a path such as "EodGetSendInfo.EodFirstNonAck.SeqNo". Each step is a property, a method with no
/// arguments, or a key of a collection. A step that gives no object, such as Null, is the result.
inline _variant_t get_property(IDispatch* object, const std::string& path) {
    const std::size_t dot = path.find('.');
    const std::string step = path.substr(0, dot);
    const auto has_member = [&](_bstr_t name) {
        LPOLESTR pointer = name;
        DISPID id = 0;
        return object && SUCCEEDED(object->GetIDsOfNames(IID_NULL, &pointer, 1, 0, &id));
    };
    constexpr WORD reading = DISPATCH_PROPERTYGET | DISPATCH_METHOD;
    _variant_t value = has_member("Item") && !has_member(step.c_str())
                           ? invoke_member(object, "Item", reading, {_variant_t{step.c_str()}})
                           : invoke_member(object, step, reading);
    if (dot == std::string::npos || value.vt != VT_DISPATCH || !value.pdispVal) return value;
    return get_property(value.pdispVal, path.substr(dot + 1));
}

/// Such as "MSMQ.MSMQMessage". The thread need not have joined COM.
inline IDispatchPtr create_object(const std::string& prog_id) {
    const bool has_joined = SUCCEEDED(CoInitializeEx(nullptr, COINIT_MULTITHREADED));
    IDispatchPtr object;
    const HRESULT result = object.CreateInstance(prog_id.c_str());
    if (has_joined) CoUninitialize();
    if (FAILED(result)) throw StepFailed{result, "Creating " + prog_id, "Check its name."};
    return object;
}

/// An MSMQQueueInfo. Here and below, a queue is named by a format name or a path name.
inline IDispatchPtr queue_named(const std::string& queue) {
    IDispatchPtr info = create_object("MSMQ.MSMQQueueInfo");
    const bool is_format_name = queue.find('=') < queue.find('\\');
    put_property(info, is_format_name ? "FormatName" : "PathName", queue.c_str());
    return info;
}

enum class Transactional : bool { no, yes };

/// Returns its MSMQQueueInfo. `properties` are that object's, such as {"Journal", 1}.
inline IDispatchPtr create_queue(const std::string& path_name, Transactional kind = Transactional::no,
                                 const std::vector<std::pair<std::string, _variant_t>>& properties = {}) {
    IDispatchPtr info = queue_named(path_name);
    for (const auto& [name, value] : properties) put_property(info, name, value);
    call_method(info, "Create", {kind == Transactional::yes});
    return info;
}

/// An MSMQQueue. `access` is such as MQ_PEEK_ACCESS.
inline IDispatchPtr open_queue(const std::string& queue, LONG access) {
    return IDispatchPtr{call_method(queue_named(queue), "Open", {access, 0}).pdispVal};
}

/// Sends an MSMQMessage; a transactional one in a transaction of its own.
inline void send_message(const std::string& queue, IDispatch* message,
                         Transactional kind = Transactional::no) {
    constexpr LONG send_access = 2;
    constexpr LONG single_message = 3;
    call_method(message, "Send",
                {open_queue(queue, send_access), kind == Transactional::yes ? single_message : 0});
}

inline void send_text(const std::string& queue, const std::string& label, const std::string& body = "",
                      Transactional kind = Transactional::no) {
    const IDispatchPtr message = create_object("MSMQ.MSMQMessage");
    put_property(message, "Label", label.c_str());
    put_property(message, "Body", body.c_str());
    send_message(queue, message, kind);
}

/// An MSMQMessage, or null if none comes in time.
inline IDispatchPtr receive_message(const std::string& queue, std::chrono::milliseconds timeout = {}) {
    constexpr LONG receive_access = 1;
    if (timeout.count() < 0 || timeout.count() > INT32_MAX)
        throw StepFailed{E_INVALIDARG, "Receive", "The timeout must be from 0 to 2,147,483,647 ms."};
    const _variant_t message = invoke_member(open_queue(queue, receive_access), "Receive", DISPATCH_METHOD,
                                             {_variant_t{0}, _variant_t{static_cast<LONG>(timeout.count())}},
                                             {"Transaction", "ReceiveTimeout"});
    return IDispatchPtr{message.pdispVal};
}

/// The body of the next message, which must be a string, or nothing if none comes in time.
inline std::optional<std::string> receive_text(const std::string& queue,
                                               std::chrono::milliseconds timeout = {}) {
    const IDispatchPtr message = receive_message(queue, timeout);
    if (!message) return std::nullopt;
    const _variant_t body = get_property(message, "Body");
    if (body.vt & VT_ARRAY)
        throw StepFailed{DISP_E_TYPEMISMATCH, "receive_text", "The body is bytes. Use receive_message."};
    return text_of(body);
}

/// An MSMQManagement for an active queue, which may be an outgoing one.
inline IDispatchPtr manage_queue(const std::string& queue) {
    IDispatchPtr management = create_object("MSMQ.MSMQManagement");
    invoke_member(management, "Init", DISPATCH_METHOD, {get_property(queue_named(queue), "FormatName")},
                  {"FormatName"});
    return management;
}

}  // namespace mqport::testing
