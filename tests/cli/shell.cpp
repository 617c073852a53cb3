#include "cli/shell.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <sstream>

namespace cli_test {

Launch Shell::here(Launch launch) const {
    launch.environment.insert(launch.environment.end(),
                              {"MQPORT_STORE=" + store(), "MQPORT_COMPUTER_NAME=here"});
    launch.directory = folder_.path();
    return launch;
}

support::Subprocess Shell::start(Words words, Launch launch) const {
    words.insert(words.begin(), support::command_path());
    return support::Subprocess{std::move(words), here(std::move(launch))};
}

Outcome Shell::sh(const std::string& line) const {
    return support::run_program({"sh", "-c", R"(mqport() { "$0" "$@"; }; )" + line, support::command_path()},
                                here({}));
}

std::string Shell::ok(Words words, std::string input) const {
    CAPTURE(words);
    const Outcome outcome = run(std::move(words), {.input = std::move(input)});
    CAPTURE(outcome.errors);
    CHECK(outcome.errors.empty());
    REQUIRE(outcome.status == 0);
    return outcome.output;
}

void Shell::fails(int status, const std::string& part, Words words, std::string input) const {
    CAPTURE(words);
    const Outcome outcome = run(std::move(words), {.input = std::move(input)});
    CHECK(outcome.status == status);
    CHECK(outcome.output.empty());
    check_contains(outcome.errors, part);
}

Json Shell::json(Words words) const {
    words.emplace_back("--json");
    std::istringstream lines{ok(std::move(words))};
    Json objects = Json::array();
    for (std::string line; std::getline(lines, line);) objects.push_back(Json::parse(line));
    return objects;
}

int Shell::count(const std::string& queue) const { return json({"status", queue}).at(0).at("MessageCount"); }

void Shell::fill(const std::string& queue, int count) const {
    std::string lines;
    for (int i = 1; i <= count; ++i) lines += Json{{"Body", std::to_string(i)}}.dump() + '\n';
    ok({"create", queue});
    ok({"import", queue}, lines);
}

Pipe::Pipe() {
    int ends[2] = {};
    REQUIRE(pipe2(ends, O_CLOEXEC) == 0);
    reader = ends[0];
    writer = ends[1];
}

Pipe::~Pipe() {
    close_reader();
    close(writer);
}

void Pipe::close_reader() {
    if (reader >= 0) close(std::exchange(reader, -1));
}

void Pipe::write(const std::string& bytes) const {
    REQUIRE(::write(writer, bytes.data(), bytes.size()) == std::ssize(bytes));
}

int Pipe::unread() const {
    int count = 0;
    ioctl(writer, FIONREAD, &count);
    return count;
}

void Pipe::wait_for_bytes() const {
    support::wait_until("bytes in the pipe", [&] { return unread() > 0; });
}

void Pipe::wait_until_empty() const {
    support::wait_until("the pipe to be read", [&] { return unread() == 0; });
}

Terminal::Terminal() : control{posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)} {
    REQUIRE((control >= 0 && grantpt(control) == 0 && unlockpt(control) == 0));
    path = ptsname(control);
    device = open(path.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(device >= 0);
}

Terminal::~Terminal() {
    close(device);
    close(control);
}

void Terminal::type(const std::string& keys) const {
    REQUIRE(write(control, keys.data(), keys.size()) == std::ssize(keys));
}

std::string Terminal::wait_for(const std::string& text) const {
    std::string screen;
    support::wait_until("the terminal to show " + text, [&] {
        for (char c = 0; read(control, &c, 1) == 1;) screen += c;
        return screen.find(text) != std::string::npos;
    });
    return screen;
}

void check_has(const Json& object, const std::string& expected) {
    const Json wanted = Json::parse(expected);
    Json found = Json::object();
    for (const auto& item : wanted.items()) found[item.key()] = object.value(item.key(), Json("(absent)"));
    CHECK(found.dump() == wanted.dump());
}

void check_contains(const std::string& text, const std::string& part) {
    CAPTURE(text, part);
    CHECK(text.find(part) != std::string::npos);
}

}  // namespace cli_test
