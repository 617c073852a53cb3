// mqport as an ordinary COM client uses it.
#pragma once

#include <comdef.h>
#include <mqoai.h>

#include <string>

#include "queue.hpp"

namespace bench {

/// Throws std::runtime_error, with the error info.
void check(HRESULT result);

/// Call it before the process's first use of a queue.
void use_store(const std::string& location);

/// Queues are named by format name.
std::wstring local_queue(const std::wstring& name);
/// Returns local_queue(name).
std::wstring create_queue(const std::wstring& name, bool is_transactional = false);
IMSMQQueueInfo3Ptr queue_info(const std::wstring& format_name);
IMSMQManagementPtr manage(const std::wstring& format_name);
LONG message_count(const std::wstring& format_name);

/// Groups one end's calls into transactions of `size`. With 0 there are none.
class Transactions {
public:
    explicit Transactions(int size);
    /// The Transaction argument for the next call.
    VARIANT* argument();
    /// Counts that call, and commits if the transaction is full.
    void count_call();
    void commit();
    void abort();

private:
    int size_;
    int calls_ = 0;
    IMSMQTransactionDispenser3Ptr dispenser_;
    IMSMQTransaction3Ptr current_;
    _variant_t argument_;
};

/// Keeps one message object and one byte array for all its sends.
class ComSender final : public Sender {
public:
    explicit ComSender(const std::wstring& format_name, int transaction_size = 0);
    void send(std::string_view body) override;

    IMSMQMessage3& message() { return *message_; }
    Transactions& transactions() { return transactions_; }

private:
    IMSMQQueue3Ptr queue_;
    IMSMQMessage3Ptr message_;
    mqport::Variant body_;
    Transactions transactions_;
};

class ComReceiver final : public Receiver {
public:
    explicit ComReceiver(const std::wstring& format_name, int transaction_size = 0);
    std::string_view receive() override;

    Transactions& transactions() { return transactions_; }

private:
    IMSMQQueue3Ptr queue_;
    mqport::Variant body_;
    Transactions transactions_;
};

}  // namespace bench
