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
/// The location of a store on the private PostgreSQL server, which differs in each process.
std::string postgres_store();

/// Queues are named by format name.
std::wstring local_queue(const std::wstring& name);
/// Returns local_queue(name).
std::wstring create_queue(const std::wstring& name, bool is_transactional = false);
IMSMQQueueInfo3Ptr queue_info(const std::wstring& format_name);
IMSMQQueue3Ptr open_queue(const std::wstring& format_name, MQACCESS access);
IMSMQManagementPtr manage(const std::wstring& format_name);
LONG message_count(IMSMQManagement& queue);
LONG message_count(const std::wstring& format_name);

/// Groups calls into transactions of `size`. With 0 there are none.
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
    ComSender(const std::wstring& format_name, std::shared_ptr<Transactions> transactions);
    void send(std::string_view body) override;

    IMSMQMessage3& message() { return *message_; }
    Transactions& transactions() { return *transactions_; }

private:
    IMSMQQueue3Ptr queue_;
    IMSMQMessage3Ptr message_;
    mqport::Variant body_;
    std::shared_ptr<Transactions> transactions_;
};

class ComReceiver final : public Receiver {
public:
    explicit ComReceiver(const std::wstring& format_name, int transaction_size = 0);
    ComReceiver(const std::wstring& format_name, std::shared_ptr<Transactions> transactions);
    std::string_view receive() override;

    Transactions& transactions() { return *transactions_; }

private:
    IMSMQQueue3Ptr queue_;
    mqport::Variant body_;
    std::shared_ptr<Transactions> transactions_;
};

/// Walks the queue with a cursor and removes nothing, so it never waits for the disk.
class ComPeeker final : public Receiver {
public:
    explicit ComPeeker(const std::wstring& format_name);
    std::string_view receive() override;

private:
    IMSMQQueue3Ptr queue_;
    mqport::Variant body_;
    bool has_begun_ = false;
};

}  // namespace bench
