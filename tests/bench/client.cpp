#include "client.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "body.hpp"

namespace bench {
namespace {

template <class Pointer>
Pointer create(const CLSID& clsid) {
    thread_local const HRESULT initialised = CoInitializeEx(nullptr, COINIT_MULTITHREADED);
    check(initialised);
    Pointer object;
    check(object.CreateInstance(clsid));
    return object;
}

_variant_t patient_timeout() { return static_cast<long>(std::chrono::milliseconds{patience}.count()); }

/// Valid while `holder` is unchanged.
std::string_view body_of(const IMSMQMessage3Ptr& message, mqport::Variant& holder) {
    require(message.GetInterfacePtr() != nullptr, "no message came from mqport");
    check(message->get_Body(holder.put()));
    require(holder.vt == (VT_ARRAY | VT_UI1), "a body is not a byte array");
    return {static_cast<const char*>(holder.parray->pvData), holder.parray->rgsabound[0].cElements};
}

}  // namespace

void check(HRESULT result) {
    if (SUCCEEDED(result)) return;
    IErrorInfo* details = nullptr;
    const _bstr_t why =
        _com_error{result, GetErrorInfo(0, &details) == S_OK ? details : nullptr}.Description();
    throw std::runtime_error{
        fmt::format("0x{:08X}: {}", static_cast<unsigned>(result),
                    why.length() != 0 ? static_cast<const char*>(why) : "a call failed")};
}

void use_store(const std::string& location) { setenv("MQPORT_STORE", location.c_str(), 1); }

std::string postgres_store() {
    return server_address("BENCH_POSTGRES") + "&schema=bench_" + std::to_string(getpid());
}

std::wstring local_queue(const std::wstring& name) { return L"DIRECT=OS:.\\private$\\" + name; }

std::wstring create_queue(const std::wstring& name, bool is_transactional) {
    const auto info = create<IMSMQQueueInfo3Ptr>(CLSID_MSMQQueueInfo);
    check(info->put_PathName(_bstr_t{(L".\\private$\\" + name).c_str()}));
    _variant_t transactional{is_transactional};
    check(info->Create(&transactional, &vtMissing));
    return local_queue(name);
}

IMSMQQueueInfo3Ptr queue_info(const std::wstring& format_name) {
    auto info = create<IMSMQQueueInfo3Ptr>(CLSID_MSMQQueueInfo);
    check(info->put_FormatName(_bstr_t{format_name.c_str()}));
    return info;
}

IMSMQQueue3Ptr open_queue(const std::wstring& format_name, MQACCESS access) {
    IMSMQQueue3Ptr queue;
    check(queue_info(format_name)->Open(access, MQ_DENY_NONE, &queue));
    return queue;
}

IMSMQManagementPtr manage(const std::wstring& format_name) {
    auto management = create<IMSMQManagementPtr>(CLSID_MSMQManagement);
    _variant_t name{format_name.c_str()};
    check(management->Init(&vtMissing, &vtMissing, &name));
    return management;
}

LONG message_count(IMSMQManagement& queue) {
    LONG count = 0;
    check(queue.get_MessageCount(&count));
    return count;
}

LONG message_count(const std::wstring& format_name) {
    // An empty queue can be managed only while it is open.
    const IMSMQQueue3Ptr active = open_queue(format_name, MQ_PEEK_ACCESS);
    return message_count(*manage(format_name));
}

Transactions::Transactions(int size) : size_{size}, argument_{vtMissing} {
    if (size != 0) dispenser_ = create<IMSMQTransactionDispenser3Ptr>(CLSID_MSMQTransactionDispenser);
}

VARIANT* Transactions::argument() {
    if (size_ != 0 && calls_ == 0) {
        check(dispenser_->BeginTransaction(&current_));
        argument_ = static_cast<IDispatch*>(current_.GetInterfacePtr());
    }
    return &argument_;
}

void Transactions::count_call() {
    if (size_ != 0 && ++calls_ == size_) commit();
}

void Transactions::commit() {
    calls_ = 0;
    check(current_->Commit(&vtMissing, &vtMissing, &vtMissing));
}

void Transactions::abort() {
    calls_ = 0;
    check(current_->Abort(&vtMissing, &vtMissing));
}

ComSender::ComSender(const std::wstring& format_name, int transaction_size)
    : ComSender{format_name, std::make_shared<Transactions>(transaction_size)} {}

ComSender::ComSender(const std::wstring& format_name, std::shared_ptr<Transactions> transactions)
    : queue_{open_queue(format_name, MQ_SEND_ACCESS)},
      message_{create<IMSMQMessage3Ptr>(CLSID_MSMQMessage)},
      body_{mqport::SafeArray{VT_UI1, body_size}},
      transactions_{std::move(transactions)} {}

void ComSender::send(std::string_view body) {
    body.copy(static_cast<char*>(body_.parray->pvData), body_size);
    check(message_->put_Body(body_));
    check(message_->Send(queue_, transactions_->argument()));
    transactions_->count_call();
}

ComReceiver::ComReceiver(const std::wstring& format_name, int transaction_size)
    : ComReceiver{format_name, std::make_shared<Transactions>(transaction_size)} {}

ComReceiver::ComReceiver(const std::wstring& format_name, std::shared_ptr<Transactions> transactions)
    : queue_{open_queue(format_name, MQ_RECEIVE_ACCESS)}, transactions_{std::move(transactions)} {}

std::string_view ComReceiver::receive() {
    _variant_t timeout = patient_timeout();
    IMSMQMessage3Ptr message;
    check(queue_->Receive(transactions_->argument(), &vtMissing, &vtMissing, &timeout, &vtMissing, &message));
    const std::string_view body = body_of(message, body_);
    transactions_->count_call();
    return body;
}

ComPeeker::ComPeeker(const std::wstring& format_name) : queue_{open_queue(format_name, MQ_PEEK_ACCESS)} {}

std::string_view ComPeeker::receive() {
    _variant_t timeout = patient_timeout();
    IMSMQMessage3Ptr message;
    check(std::exchange(has_begun_, true)
              ? queue_->PeekNext(&vtMissing, &vtMissing, &timeout, &vtMissing, &message)
              : queue_->PeekCurrent(&vtMissing, &vtMissing, &timeout, &vtMissing, &message));
    return body_of(message, body_);
}

}  // namespace bench
