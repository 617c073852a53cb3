#include "host/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include "host/host.hpp"
#include "host/paths.hpp"
#include "runtime/on_exit.hpp"

namespace mqport::script {
namespace {

/// Past this, a command waits until the script reads.
constexpr std::size_t most_unread_bytes = std::size_t{64} << 20;
constexpr int milliseconds_between_checks = 100;

void require_started(int cause) {
    if (cause != 0)
        fail(fault_of(cause),
             "the command cannot be started: " + std::generic_category().message(cause) + '.');
}

}  // namespace

ChildProcess::ChildProcess(const Host& host, std::string command, Streams streams)
    : stop_{host.stop}, leads_group_{streams == Streams::piped} {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    const OnExit release{[&] {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    }};

    std::array<Pipe, 3> far_ends;
    for (int stream = 0; stream < 3 && streams == Streams::piped; ++stream) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) require_started(errno);
        pipes_[stream].descriptor = ends[stream == 0 ? 1 : 0];
        far_ends[stream].descriptor = ends[stream == 0 ? 0 : 1];
        fcntl(pipes_[stream].descriptor, F_SETFL, O_NONBLOCK);
        require_started(posix_spawn_file_actions_adddup2(&actions, far_ends[stream].descriptor, stream));
    }
    if (streams == Streams::output_only)
        require_started(posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0));
    require_started(
        posix_spawn_file_actions_addchdir_np(&actions, existing(PathKind::folder, host.folder).c_str()));
    // A command that outlives the script must not hold the store's locks.
    require_started(posix_spawn_file_actions_addclosefrom_np(&actions, 3));

    // The mqport command blocks some signals and ignores these two, and a child would inherit both.
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                                             (leads_group_ ? POSIX_SPAWN_SETPGROUP : 0)));
    // If our own parent left it ignored, exit codes would be thrown away.
    std::signal(SIGCHLD, SIG_DFL);

    std::vector<std::string> entries;
    entries.reserve(host.variables.size());
    std::vector<char*> environment;
    environment.reserve(host.variables.size() + 1);
    for (const auto& [name, value] : host.variables)
        environment.push_back(entries.emplace_back(name).append("=").append(value).data());
    environment.push_back(nullptr);
    char shell[] = "/bin/sh";
    char option[] = "-c";
    char* const words[] = {shell, option, command.data(), nullptr};
    require_started(posix_spawn(&id_, shell, &actions, &attributes, words, environment.data()));
}

ChildProcess::~ChildProcess() {
    if (reap(WNOHANG)) return;
    if (stop_.stop_requested()) kill(leads_group_ ? -id_ : id_, SIGTERM);
    try {
        std::thread{[id = id_] { waitpid(id, nullptr, 0); }}.detach();
    } catch (const std::exception&) {
        // With no thread to wait for it, it stays a zombie until this process ends.
    }
}

void ChildProcess::Pipe::close() noexcept {
    if (descriptor >= 0) ::close(std::exchange(descriptor, -1));
}

bool ChildProcess::reap(int options) {
    if (int status = 0; !exit_code_ && waitpid(id_, &status, options) == id_)
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return exit_code_.has_value();
}

std::optional<int> ChildProcess::exit_code() {
    // With a short wait, so that a command with much to say is not held to a pipeful for each of the script's
    // sleeps.
    for (int round = 0, patience = 0; round < 256 && collect(patience); ++round) patience = 1;
    reap(WNOHANG);
    return exit_code_;
}

int ChildProcess::wait() {
    // A request to stop interrupts the system call.
    while (!reap(0)) {
        if (stop_.stop_requested()) throw Interrupted{};
    }
    return *exit_code_;
}

void ChildProcess::terminate() {
    if (exit_code_) return;
    kill(-id_, SIGTERM);
    // Not reaped yet, so that the group's number cannot pass to another.
    siginfo_t ended{};
    for (int i = 0;
         i < 100 && waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0; ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    kill(-id_, SIGKILL);
    wait();
}

bool ChildProcess::collect(int milliseconds, bool wants_to_write) {
    if (stop_.stop_requested()) throw Interrupted{};
    pollfd watched[3] = {{wants_to_write ? pipes_[0].descriptor : -1, POLLOUT, 0}};
    for (const int stream : {1, 2})
        watched[stream] = {pipes_[stream].unread.size() < most_unread_bytes ? pipes_[stream].descriptor : -1,
                           POLLIN, 0};
    if (poll(watched, 3, milliseconds) <= 0) return false;
    for (const int stream : {1, 2}) {
        if (watched[stream].revents == 0) continue;
        char bytes[1 << 16];
        const ssize_t count = ::read(pipes_[stream].descriptor, bytes, sizeof bytes);
        if (count > 0) pipes_[stream].unread.append(bytes, count);
        if (count == 0) pipes_[stream].close();
    }
    return true;
}

void ChildProcess::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(pipes_[0].descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno == EAGAIN) {
            collect(milliseconds_between_checks, true);
        } else {
            fail(Fault::device, "the command has ended, or has closed its input.");
        }
    }
}

std::string ChildProcess::read(int stream) {
    Pipe& pipe = pipes_[stream];
    while (pipe.unread.empty() && pipe.descriptor >= 0) collect(milliseconds_between_checks);
    return std::exchange(pipe.unread, {});
}

}  // namespace mqport::script
