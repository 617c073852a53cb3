// Objects fire events on the library's thread. They wait here until the script's thread is ready for them.
#pragma once

#include <ocidl.h>

#include <chrono>
#include <functional>
#include <map>
#include <stop_token>

#include "runtime/arguments.hpp"

namespace mqport::script {

struct Frame;

class Events {
public:
    /// Calls the procedure of that name, if the script has one.
    std::function<void(const std::string& procedure, Actuals given, Frame* fields)> handle;

    explicit Events(std::stop_token stop);
    Events(const Events&) = delete;
    ~Events();

    /// An event then calls the procedure named `prefix` and the event's name: with `fields`, a method of that
    /// instance, which must disconnect before it ends.
    void connect(const Value& object, const std::string& prefix, Frame* fields = nullptr);
    /// With no prefix, ends all the object's connections. Events that still wait are dropped.
    void disconnect(const Value& object, const std::optional<std::string>& prefix = {},
                    const Frame* fields = nullptr);

    /// False with nothing connected, and inside a handler, which no other interrupts.
    [[nodiscard]] bool can_run() const noexcept { return !connections_.empty() && !is_handling_; }
    /// Waits, and runs handlers meanwhile. Returns early on a request to stop.
    void run_for(std::chrono::milliseconds duration);
    /// Runs the handlers of events that are due, then of those that they make due, `most_rounds` times.
    void catch_up(int most_rounds);

private:
    class Sink;
    struct Mailbox;
    struct Connection {
        ComPtr<IConnectionPoint> point;
        DWORD cookie = 0;
        std::string prefix;
        ComPtr<IUnknown> object;
        Frame* fields = nullptr;
    };

    /// Returns whether any event was waiting.
    bool run_waiting();

    std::stop_token stop_;
    std::shared_ptr<Mailbox> mailbox_;
    std::map<std::uint64_t, Connection> connections_;
    std::uint64_t last_connection_ = 0;
    bool is_handling_ = false;
};

}  // namespace mqport::script
