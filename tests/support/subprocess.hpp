// Runs a program, and collects what it prints. Link mqport_subprocess.
#pragma once

#include <sys/types.h>

#include <functional>
#include <vector>

#include "support/fresh_store.hpp"

namespace support {

struct Launch {
    /// NAME=value. Of this process's MQPORT_ variables, the program inherits none; its MQPORT_STORE is
    /// :memory: unless one is given here.
    std::vector<std::string> environment = {};
    std::string input = {};
    /// If set, these replace `input` and the collecting of standard output. They stay the caller's.
    int input_descriptor = -1;
    int output_descriptor = -1;
    std::filesystem::path directory = {};
};

struct Outcome {
    /// As a shell gives it: 128 plus the number of a signal that ended the program.
    int status = 0;
    std::string output;
    std::string errors;
};

/// Killed when it goes, if it is still running. Each wait throws after two minutes.
class Subprocess {
public:
    explicit Subprocess(std::vector<std::string> words, const Launch& launch = {});
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    void signal(int number) const;
    /// What it has printed so far.
    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string errors() const;
    /// Until `text` is on standard output or standard error.
    void wait_for(const std::string& text) const;
    Outcome finish();

private:
    TemporaryDirectory files_;
    pid_t id_ = 0;
};

inline Outcome run_program(std::vector<std::string> words, const Launch& launch = {}) {
    return Subprocess{std::move(words), launch}.finish();
}

/// The path of the mqport command in this build.
std::string command_path();

/// Polls. `what` is for the exception.
void wait_until(const std::string& what, const std::function<bool()>& condition);
std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);

}  // namespace support
