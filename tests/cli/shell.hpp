// Runs the mqport command as a person at a shell would, on a fresh store whose computer is "here".
#pragma once

#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/subprocess.hpp"

namespace cli_test {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using support::Launch;
using support::Outcome;

class Shell {
public:
    [[nodiscard]] support::Subprocess start(Words words, Launch launch = {}) const;
    [[nodiscard]] Outcome run(Words words, Launch launch = {}) const {
        return start(std::move(words), std::move(launch)).finish();
    }
    /// A line for sh, in which `mqport` is the command.
    [[nodiscard]] Outcome sh(const std::string& line) const;

    /// Requires success and no complaint, and returns the output.
    std::string ok(Words words, std::string input = {}) const;
    /// Checks the exit code, that there is no output, and that the complaint has `part` in it.
    void fails(int status, const std::string& part, Words words, std::string input = {}) const;
    /// Adds --json, and returns an array with an object for each line.
    [[nodiscard]] Json json(Words words) const;
    [[nodiscard]] int count(const std::string& queue) const;
    /// Creates the queue with the texts "1" to `count` in it.
    void fill(const std::string& queue, int count) const;

    /// In the folder where commands run.
    [[nodiscard]] std::filesystem::path file(const std::string& name) const { return folder_.path() / name; }
    [[nodiscard]] const std::string& store() const { return store_.location(); }

private:
    [[nodiscard]] Launch here(Launch launch) const;

    support::SharedStore store_;
    support::TemporaryDirectory folder_;
};

struct Pipe {
    Pipe();
    Pipe(const Pipe&) = delete;
    ~Pipe();

    void close_reader();
    void write(const std::string& bytes) const;
    [[nodiscard]] int unread() const;
    void wait_for_bytes() const;
    void wait_until_empty() const;

    int reader = -1;
    int writer = -1;
};

/// A pseudo-terminal. A program uses `device`, or opens `path`.
struct Terminal {
    Terminal();
    Terminal(const Terminal&) = delete;
    ~Terminal();

    void type(const std::string& keys) const;
    /// Reads the screen until it shows `text`, and returns it all.
    [[nodiscard]] std::string wait_for(const std::string& text) const;

    int control = -1;
    int device = -1;
    std::string path;
};

/// Checks that `object` has each key of `expected`, which is JSON text, with that value.
void check_has(const Json& object, const std::string& expected);
void check_contains(const std::string& text, const std::string& part);

}  // namespace cli_test
