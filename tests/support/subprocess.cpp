#include "support/subprocess.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

namespace support {
namespace {

std::vector<std::string> environment_with(std::vector<std::string> variables) {
    const auto add_unless_given = [&](const std::string& variable) {
        const std::string name = variable.substr(0, variable.find('=') + 1);
        if (std::ranges::none_of(variables,
                                 [&](const std::string& given) { return given.starts_with(name); }))
            variables.push_back(variable);
    };
    add_unless_given("MQPORT_STORE=:memory:");
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!std::string_view{*entry}.starts_with("MQPORT_")) add_unless_given(*entry);
    }
    return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& string) { return string.data(); });
    return pointers;
}

}  // namespace

Subprocess::Subprocess(std::vector<std::string> words, const Launch& launch) {
    write_file(files_.path() / "0", launch.input);
    std::vector<std::string> environment = environment_with(launch.environment);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int given[] = {launch.input_descriptor, launch.output_descriptor, -1};
    for (int stream = 0; stream <= 2; ++stream) {
        const std::string path = files_.path() / std::to_string(stream);
        if (given[stream] >= 0) {
            posix_spawn_file_actions_adddup2(&actions, given[stream], stream);
        } else {
            posix_spawn_file_actions_addopen(&actions, stream, path.c_str(), O_RDWR | O_CREAT, 0600);
        }
    }
    if (!launch.directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.directory.c_str());
    const int error = posix_spawnp(&id_, words.front().c_str(), &actions, nullptr, pointers_to(words).data(),
                                   pointers_to(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error{error, std::generic_category(), words.front()};
}

Subprocess::~Subprocess() {
    if (id_ == 0) return;
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Subprocess::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

std::string Subprocess::output() const { return read_file(files_.path() / "1"); }

std::string Subprocess::errors() const { return read_file(files_.path() / "2"); }

void Subprocess::wait_for(const std::string& text) const {
    wait_until("the program to print " + text, [&] {
        siginfo_t end{};
        waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT);
        const std::string printed = output() + errors();
        if (printed.find(text) != std::string::npos) return true;
        if (end.si_pid != 0) throw std::runtime_error{"The program ended, having printed only: " + printed};
        return false;
    });
}

Outcome Subprocess::finish() {
    int status = 0;
    wait_until("the program to end", [&] { return waitpid(id_, &status, WNOHANG) == id_; });
    id_ = 0;
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), output(), errors()};
}

std::string command_path() { return MQPORT_COMMAND_PATH; }

void wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{2};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error{"Gave up waiting for " + what};
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
}

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream{path, std::ios::binary}.rdbuf();
    return std::move(bytes).str();
}

void write_file(const std::filesystem::path& path, const std::string& bytes) {
    if (!(std::ofstream{path, std::ios::binary} << bytes << std::flush))
        throw std::runtime_error{"Cannot write " + path.string()};
}

}  // namespace support
