// What a sandbox needs besides, when its users have no destructors to rely on. Not installed.
#pragma once

#include <mqport/testing.hpp>
#include <string>

namespace mqport::testing {

class SharedSandbox : public Sandbox {
public:
    /// Makes every call on the computers fail, but still keeps the process from its own store.
    void stop_computers();
    /// Ends the sandbox now, even while other threads are in its members.
    void close() noexcept;

    /// For every thread that has not chosen for itself. Returns the name that it replaces.
    std::string act_as_by_default(std::string_view computer);
    /// For the calling thread. An empty name, given or returned, stands for no choice.
    std::string act_as_on_thread(std::string_view computer);

    /// Throws std::runtime_error after `patience`, in real time.
    void await_blocked_reads_for(std::size_t count, std::chrono::milliseconds patience);
};

}  // namespace mqport::testing
