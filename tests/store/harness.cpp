#include "harness.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace store_tests {
namespace {

int checked(int result, const char* call) {
    if (result < 0) throw std::system_error{errno, std::generic_category(), call};
    return result;
}

}  // namespace

Text named(const std::string& queue) {
    return from_utf8(mentions(queue, "=") ? queue : "DIRECT=OS:here\\private$\\" + queue);
}

Message labelled(const std::string& label, std::size_t body_size) {
    Message message;
    message.label = from_utf8(label);
    message.body = std::string(body_size, label.back());
    message.recoverable = true;
    return message;
}

Computer::Computer(std::unique_ptr<Store> store, std::shared_ptr<TestHooks> clock)
    : engine_{std::make_shared<Engine>(std::move(store), Options{u"here", false, std::move(clock)})} {}

Computer::Computer(const std::string& location, std::shared_ptr<TestHooks> clock)
    : Computer{store::open(location), std::move(clock)} {}

void Computer::create(const std::string& queue, bool transactional) const {
    QueueProperties properties;
    properties.transactional = transactional;
    create_queue(*engine_, from_utf8("here\\private$\\" + queue), properties);
}

Handle Computer::open(const std::string& queue, Access access, ShareMode share_mode) const {
    return {engine_, named(queue), access, share_mode};
}

Enlistment Computer::begin() const { return {std::make_shared<Transaction>(engine_)}; }

void Computer::send(const std::string& queue, const std::string& label, const Enlistment& enlistment) const {
    open(queue, Access::send).send(labelled(label), enlistment);
}

std::string Computer::receive(const std::string& queue, const Enlistment& enlistment,
                              std::uint32_t timeout) const {
    const auto message =
        open(queue, Access::receive).read({.remove = true, .timeout = timeout, .enlistment = enlistment});
    return message ? to_utf8(message->label) : "nothing";
}

std::vector<Message> Computer::contents(const std::string& queue, Access access) const {
    Handle handle = open(queue, access);
    std::vector<Message> found;
    for (auto next = handle.read({}); next;
         next = handle.read({.seek = Seek::lookup_next, .lookup_id = next->lookup_id})) {
        found.push_back(*next);
    }
    return found;
}

std::string Computer::labels(const std::string& queue, Access access) const {
    std::string joined;
    for (const Message& message : contents(queue, access))
        joined += (joined.empty() ? "" : " ") + to_utf8(message.label);
    return joined;
}

std::optional<Error> error_from(FunctionRef<void()> body) {
    try {
        body();
    } catch (const Error& error) {
        return error;
    }
    return std::nullopt;
}

bool fails_with(Errc code, FunctionRef<void()> body) {
    const auto error = error_from(body);
    return error && error->code() == code;
}

bool eventually(FunctionRef<bool()> holds) {
    const auto deadline = std::chrono::steady_clock::now() + Duration{patience};
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(200us);
    }
    return true;
}

int setting(const char* variable, int usual) {
    const char* value = std::getenv(variable);
    return value != nullptr ? std::stoi(value) : usual;
}

bool mentions(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

std::string read_file(const fs::path& file) {
    std::string bytes(fs::file_size(file), '\0');
    std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes));
    return bytes;
}

void write_file(const fs::path& file, std::string_view bytes) {
    if (!(std::ofstream{file, std::ios::binary} << bytes << std::flush))
        throw std::runtime_error{"cannot write " + file.string()};
}

void Line::say(const std::string& text) const { ::send(socket_, text.data(), text.size(), MSG_NOSIGNAL); }

std::string Line::hear() const {
    pollfd readable{socket_, POLLIN, 0};
    if (checked(poll(&readable, 1, patience), "poll") == 0)
        throw std::runtime_error{"the line stayed silent"};
    std::string text(4096, '\0');
    text.resize(std::max<ssize_t>(recv(socket_, text.data(), text.size(), 0), 0));
    return text;
}

void Line::await_end() const noexcept {
    pollfd ended{socket_, POLLRDHUP, 0};
    poll(&ended, 1, -1);
}

Child::Child(FunctionRef<void(const Line&)> body) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    id_ = checked(fork(), "fork");
    socket_ = ends[id_ == 0 ? 1 : 0];
    close(ends[id_ == 0 ? 0 : 1]);
    if (id_ != 0) return;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
        body(*this);
    } catch (const std::exception& error) {
        say(std::string{"the child threw: "} + error.what());
        _exit(1);
    }
    _exit(0);
}

Child::~Child() {
    if (id_ != 0) kill();
    // Children forked since have copies of this end, so closing it would not be noticed.
    shutdown(socket_, SHUT_RDWR);
    close(socket_);
}

int Child::reap() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return status;
}

bool Child::kill() {
    if (id_ == 0) return false;
    ::kill(id_, SIGKILL);
    const int status = reap();
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

bool Child::finish() { return id_ != 0 && reap() == 0; }

void fork_survivor(const Line& line) {
    std::array<int, 2> started{};
    checked(pipe(started.data()), "pipe");
    const pid_t id = checked(fork(), "fork");
    close(started[1]);
    if (id == 0) {
        line.await_end();
        _exit(0);
    }
    // Until its fork handlers have run, a child still shares its parent's locks.
    char end = 0;
    checked(static_cast<int>(read(started[0], &end, 1)), "read");
    close(started[0]);
}

}  // namespace store_tests
