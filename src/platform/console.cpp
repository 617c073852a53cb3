#include "platform/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>
#include <tuple>

namespace mqport::platform {
namespace {

std::atomic<int> caught_signal = SIGINT;

[[noreturn]] void throw_errno() { throw std::system_error{errno, std::generic_category()}; }

sigset_t termination_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

bool has_lost_reader(int descriptor) {
    pollfd reader{descriptor, 0, 0};
    return poll(&reader, 1, 0) == 1 && (reader.revents & POLLERR) != 0;
}

/// Repeated, because the thread may enter a blocking call just after a nudge.
void nudge_for_five_seconds(pthread_t thread) {
    // Without SA_RESTART, even a handler that does nothing makes a blocking call return.
    struct sigaction action {};
    action.sa_handler = [](int) {};
    sigaction(SIGURG, &action, nullptr);
    for (int i = 0; i < 100; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        pthread_kill(thread, SIGURG);
    }
}

/// A standard error that nobody reads must not keep the process alive.
void say_if_possible(std::string_view text) {
    pollfd room{2, POLLOUT, 0};
    if (poll(&room, 1, 0) == 1) std::ignore = write(2, text.data(), text.size());
}

}  // namespace

void catch_termination_signals(std::function<void()> on_signal) {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const sigset_t signals = termination_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread{[signals, on_signal = std::move(on_signal), main_thread = pthread_self()] {
        int number = SIGINT;
        sigwait(&signals, &number);
        caught_signal = number;
        on_signal();
        nudge_for_five_seconds(main_thread);
        say_if_possible("mqport: The command had not stopped after five seconds, so it was ended.\n");
        exit_by_caught_signal();
    }}.detach();
}

void exit_by_caught_signal() {
    const sigset_t signals = termination_signals();
    std::signal(caught_signal, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(caught_signal);
    // Process 1 of a container cannot signal itself.
    std::_Exit(128 + caught_signal);
}

void reserve_standard_streams() {
    for (int descriptor = 0; descriptor <= 2; ++descriptor) {
        // Opened the wrong way round, so that using the stream still fails.
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", descriptor == 0 ? O_WRONLY : O_RDONLY) < 0)
            throw_errno();
    }
}

void set_environment_variable(const char* name, const std::string& value) {
    if (setenv(name, value.c_str(), 1) != 0) throw_errno();
}

Stream Stream::open_for_reading(const std::string& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw_errno();
    return Stream{descriptor};
}

Stream::~Stream() {
    if (descriptor_ > 2) close(descriptor_);
}

std::size_t Stream::read_some(std::span<char> buffer) {
    const ssize_t count = read(descriptor_, buffer.data(), buffer.size());
    at_end_ = count == 0;
    if (count >= 0) return static_cast<std::size_t>(count);
    wait_if_not_ready(POLLIN);
    return 0;
}

std::size_t Stream::write_some(std::string_view bytes) {
    // Writing nothing to a pipe succeeds even if its reader has gone.
    if (bytes.empty() && has_lost_reader(descriptor_))
        throw std::system_error{EPIPE, std::generic_category()};
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    wait_if_not_ready(POLLOUT);
    return 0;
}

// A parent may hand over a stream that does not block.
void Stream::wait_if_not_ready(short event) const {
    if (errno == EINTR) return;
    if (errno != EAGAIN) throw_errno();
    pollfd wanted{descriptor_, event, 0};
    poll(&wanted, 1, -1);
}

void Stream::make_durable() {
    struct stat status {};
    if (fstat(descriptor_, &status) != 0) throw_errno();
    // EINVAL: the file system has no such operation.
    if (S_ISREG(status.st_mode) && fsync(descriptor_) != 0 && errno != EINVAL) throw_errno();
}

bool Stream::wait_until_taken(std::chrono::microseconds at_most) {
    struct stat status {};
    if (fstat(descriptor_, &status) != 0) throw_errno();
    if (!S_ISFIFO(status.st_mode)) return true;
    // In this order, or a reader that took the last byte and left in between would seem to have left some.
    const bool is_abandoned = has_lost_reader(descriptor_);
    int unread = 0;
    if (ioctl(descriptor_, FIONREAD, &unread) != 0) throw_errno();
    if (unread == 0) return true;
    if (is_abandoned) throw std::system_error{EPIPE, std::generic_category()};
    // No event tells that a pipe has become empty.
    std::this_thread::sleep_for(at_most);
    return false;
}

bool Stream::is_terminal() const noexcept { return isatty(descriptor_) != 0; }

bool Stream::is_readable() const noexcept {
    pollfd wanted{descriptor_, POLLIN, 0};
    return poll(&wanted, 1, 0) > 0;
}

}  // namespace mqport::platform
