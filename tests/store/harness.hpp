// What the store's tests share: an engine with short calls, a clock, and child processes.
#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <set>
#include <sstream>

#include "engine/catalog.hpp"
#include "engine/handle.hpp"
#include "engine/transport.hpp"
#include "store/open.hpp"
#include "support/catch.hpp"
#include "support/fresh_store.hpp"

namespace store_tests {

using namespace mqport;
using namespace mqport::engine;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

/// Milliseconds after which a wait that should have ended is a failure.
inline constexpr std::uint32_t patience = 60'000;
inline constexpr TimePoint start_time{1893456000s};
inline const Enlistment single_message{.single_message = true};

/// Stands still until the test moves it.
class ManualClock final : public TestHooks {
public:
    explicit ManualClock(Duration elapsed = {}) : time_{start_time + elapsed} {}
    void advance(Duration by) { time_ += by; }
    TimePoint now() noexcept override { return time_; }

private:
    void before(Call /*call*/) override {}
    void after() noexcept override {}
    bool skip_ahead(TimePoint /*limit*/) override { return false; }
    void count_blocked(int /*change*/) noexcept override {}

    TimePoint time_;
};

/// The format name of a private queue of the computer "here". A name that is one already is kept.
Text named(const std::string& queue);
/// A recoverable message.
Message labelled(const std::string& label, std::size_t body_size = 0);

/// One process's connection to the computer "here".
class Computer {
public:
    explicit Computer(std::unique_ptr<Store> store, std::shared_ptr<TestHooks> clock = {});
    explicit Computer(const std::string& location, std::shared_ptr<TestHooks> clock = {});

    Engine& operator*() const { return *engine_; }
    void create(const std::string& queue, bool transactional = false) const;
    [[nodiscard]] Handle open(const std::string& queue, Access access,
                              ShareMode share_mode = ShareMode::deny_none) const;
    [[nodiscard]] Enlistment begin() const;
    void send(const std::string& queue, const std::string& label, const Enlistment& enlistment = {}) const;
    /// The label, or "nothing".
    std::string receive(const std::string& queue, const Enlistment& enlistment = {},
                        std::uint32_t timeout = 0) const;
    [[nodiscard]] std::vector<Message> contents(const std::string& queue, Access access = Access::peek) const;
    /// The labels of the contents, separated by spaces.
    [[nodiscard]] std::string labels(const std::string& queue, Access access = Access::peek) const;

private:
    std::shared_ptr<Engine> engine_;
};

inline std::optional<StreamPosition> accept_arrival(Engine& engine, const Peer& peer,
                                                    const Transmission& arrival) {
    return std::move(accept_arrivals(engine, peer, {&arrival, 1}).front());
}

/// What `body` throws, if anything.
std::optional<Error> error_from(FunctionRef<void()> body);
bool fails_with(Errc code, FunctionRef<void()> body);
/// Whether `holds` comes true before patience runs out. A server may take a moment to notice a death.
bool eventually(FunctionRef<bool()> holds);
/// A size from the environment, for a longer run than the usual.
int setting(const char* variable, int usual);
bool mentions(std::string_view text, std::string_view part);

std::string read_file(const fs::path& file);
void write_file(const fs::path& file, std::string_view bytes);

/// One end of a connection between a test and a child process.
class Line {
public:
    void say(const std::string& text) const;
    /// Empty once the other end has gone. Throws when patience runs out.
    std::string hear() const;
    /// Until the other end has gone. It leaves what is said for another process to hear.
    void await_end() const noexcept;

protected:
    int socket_ = -1;
};

/// A forked process, killed at the latest when this goes. It must use no Catch2 macro: what it throws is
/// said on the line.
class Child : public Line {
public:
    explicit Child(FunctionRef<void(const Line&)> body);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// SIGKILL. Returns whether that is what ended it.
    bool kill();
    /// Returns whether it came to the end of its body.
    bool finish();

private:
    int reap();

    pid_t id_ = 0;
};

/// For a child: forks a process that does nothing, and lives on until the test's end of the line goes.
void fork_survivor(const Line& line);

}  // namespace store_tests
