#include "streams.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <system_error>
#include <utility>

#include "engine/passwords.hpp"
#include "interruption.hpp"

namespace mqport::cli {
namespace {

template <class Call>
auto naming_failure(std::string_view action, std::string_view object, Call call) {
    try {
        return call();
    } catch (const std::system_error& error) {
        throw_if_interrupted();
        throw std::runtime_error{fmt::format("Cannot {} {}: {}.", action, object, error.code().message())};
    }
}

}  // namespace

void print(std::string_view bytes) {
    auto output = platform::Stream::standard_output();
    for (;;) {
        bytes.remove_prefix(
            naming_failure("write to", "standard output", [&] { return output.write_some(bytes); }));
        if (bytes.empty()) return;
        throw_if_interrupted();
    }
}

void make_output_durable() {
    naming_failure("write to", "standard output", [] { platform::Stream::standard_output().make_durable(); });
}

void wait_until_output_is_taken() {
    using namespace std::chrono_literals;
    auto output = platform::Stream::standard_output();
    std::chrono::microseconds waited{};
    for (auto pause = 20us;; pause = std::min<std::chrono::microseconds>(2 * pause, 20ms)) {
        if (naming_failure("write to", "standard output", [&] { return output.wait_until_taken(pause); }))
            return;
        throw_if_interrupted();
        if (waited < 10s && waited + pause >= 10s)
            print_to_standard_error("mqport: Waiting for the reader of standard output to take a message.\n");
        waited += pause;
    }
}

void print_to_standard_error(std::string_view text) noexcept {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

Input::Input(const std::string& path)
    : name_{path == "-" ? "standard input" : '"' + engine::without_passwords(path) + '"'},
      stream_{naming_failure("open", name_, [&] {
          return path == "-" ? platform::Stream::standard_input() : platform::Stream::open_for_reading(path);
      })} {}

std::optional<std::string> Input::read_all(std::size_t limit) {
    std::string all;
    while (all.size() <= limit && !at_end()) {
        all.append(buffer_, next_);
        next_ = buffer_.size();
    }
    return all.size() <= limit ? std::optional{std::move(all)} : std::nullopt;
}

std::optional<std::string> Input::read_line(std::size_t limit) {
    std::string line;
    for (bool ended = false; !ended && line.size() <= limit && !at_end();) {
        const std::size_t end = std::min(buffer_.find('\n', next_), buffer_.size());
        line.append(buffer_, next_, end - next_);
        ended = end < buffer_.size();
        next_ = ended ? end + 1 : end;
    }
    return line.size() <= limit ? std::optional{std::move(line)} : std::nullopt;
}

std::string Input::read_some() {
    return at_end() ? std::string{} : buffer_.substr(std::exchange(next_, buffer_.size()));
}

std::optional<std::uint8_t> Input::peek_byte() {
    return at_end() ? std::nullopt : std::optional{static_cast<std::uint8_t>(buffer_[next_])};
}

std::optional<std::uint8_t> Input::read_byte() {
    const auto byte = peek_byte();
    if (byte) ++next_;
    return byte;
}

bool Input::refill() {
    buffer_.resize(std::size_t{64} * 1024);
    std::size_t count = 0;
    while (count == 0 && !stream_.at_end()) {
        count = naming_failure("read", name_, [&] { return stream_.read_some(buffer_); });
        // Ctrl-C also ends the program that feeds a pipe, and half its output must not pass for all of it.
        throw_if_interrupted();
    }
    buffer_.resize(count);
    next_ = 0;
    return count != 0;
}

}  // namespace mqport::cli
