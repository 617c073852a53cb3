#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>
#include <utility>

namespace mqport::compiler {
namespace {

std::vector<char*> as_argv(const Words& command) {
    std::vector<char*> argv;
    argv.reserve(command.size() + 1);
    for (const auto& word : command) argv.push_back(const_cast<char*>(word.c_str()));
    argv.push_back(nullptr);
    return argv;
}

[[noreturn]] void fail(int error, const std::string& what) {
    throw std::system_error{error, std::generic_category(), what};
}

}  // namespace

fs::path unused_temporary_path() {
    const char* folder = std::getenv("TMPDIR");
    std::error_code ignored;
    std::random_device random;
    const auto name = "mqport-" + std::to_string(random()).append("-").append(std::to_string(random()));
    return fs::canonical(folder && fs::is_directory(folder, ignored) ? folder : "/tmp") / name;
}

void become(const Words& command) {
    execvp(command[0].c_str(), as_argv(command).data());
    const int error = errno;
    fail(error, "cannot run " + command[0]);
}

Workspace::Workspace(fs::path folder) : folder_{std::move(folder)} {
    std::signal(SIGCHLD, SIG_DFL);
    sigemptyset(&held_);
    for (const int number :
         {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ}) {
        struct sigaction action {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held_, number);
    }
    sigprocmask(SIG_BLOCK, &held_, &earlier_mask_);
    if (mkdir(folder_.c_str(), S_IRWXU) != 0) {
        const int error = errno;
        fail(error, "cannot create " + folder_.string());
    }
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
    if (received_ != 0) std::raise(received_);
    sigprocmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

int Workspace::run(const Words& command, const fs::path& output) {
    const auto argv = as_argv(command);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &earlier_mask_);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!output.empty())
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT,
                                         S_IRUSR | S_IWUSR);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) fail(error, "cannot run " + command[0]);

    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int number = 0;
        if (sigwait(&held_, &number) != 0 || number == SIGCHLD) continue;
        received_ = number;
        kill(child, number);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace mqport::compiler
