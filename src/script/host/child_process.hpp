// A command that /bin/sh runs for the script.
#pragma once

#include <sys/types.h>

#include <array>
#include <boost/core/noncopyable.hpp>
#include <optional>
#include <stop_token>
#include <string>

namespace mqport::script {

struct Host;

/// The command outlives this, unless a request to stop has ended the script.
class ChildProcess : boost::noncopyable {
public:
    enum class Streams {
        shared,       ///< All three are those of this process.
        output_only,  ///< Likewise, but its input is empty.
        piped,
    };

    ChildProcess(const Host& host, std::string command, Streams streams);
    ~ChildProcess();

    [[nodiscard]] pid_t id() const noexcept { return id_; }
    /// Nothing while it runs. A signal gives 128 and its number, as in the shell.
    std::optional<int> exit_code();
    int wait();
    /// Asks it and what it started to end, and after a second makes them.
    void terminate();

    /// The process must ignore SIGPIPE, as the mqport command does.
    void write(std::string_view bytes);
    void close_input() noexcept { pipes_[0].close(); }
    /// The next bytes of stream 1 or 2, or none at its end.
    std::string read(int stream);

private:
    struct Pipe : boost::noncopyable {
        ~Pipe() { close(); }
        void close() noexcept;

        int descriptor = -1;
        std::string unread;
    };

    /// Takes what both outputs hold, so that neither blocks the command while the script attends to the
    /// other.
    bool collect(int milliseconds, bool wants_to_write = false);
    bool reap(int options);

    std::stop_token stop_;
    bool leads_group_;
    std::array<Pipe, 3> pipes_;
    pid_t id_ = 0;
    std::optional<int> exit_code_;
};

}  // namespace mqport::script
