// Finding hosts' addresses. Asio's resolver does one lookup at a time and waits for it when it is destroyed,
// so here each has a thread of its own, which nobody waits for.
#pragma once

#include "settings.hpp"
//
#include <boost/asio/io_context.hpp>
#include <mutex>

namespace mqport::transfer {

class Lookups {
public:
    using Found = Tcp::resolver::results_type;
    using Handler = std::function<void(const ErrorCode&, const Found&)>;

    explicit Lookups(asio::io_context& context);
    Lookups(const Lookups&) = delete;
    Lookups& operator=(const Lookups&) = delete;
    /// Lookups that are unfinished go on, and their answers are dropped.
    ~Lookups();

    [[nodiscard]] bool has_room() const noexcept;
    /// The handler runs later, on the context.
    void start(const std::string& host, const Handler& handler);

private:
    struct ReturnAddress {
        std::mutex mutex;
        /// Null once nobody wants the answers.
        asio::io_context* context = nullptr;
    };

    const std::shared_ptr<ReturnAddress> return_address_ = std::make_shared<ReturnAddress>();
    std::size_t unfinished_ = 0;
};

}  // namespace mqport::transfer
