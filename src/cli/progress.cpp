#include "progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "streams.hpp"

namespace mqport::cli {

Progress::Progress(const char* verb, bool wanted)
    : verb_{verb}, is_wanted_{wanted && platform::Stream::standard_error().is_terminal()} {}

void Progress::reach(std::uint64_t count, std::optional<std::uint64_t> total) {
    count_ = count;
    total_ = total;
    if (is_wanted_ && std::chrono::steady_clock::now() >= next_showing_) show();
}

void Progress::finish(const char* verb) {
    verb_ = verb;
    if (is_wanted_) show();
    end_line();
}

void Progress::show() {
    print_to_standard_error(total_ ? fmt::format("\r{} {}% of {:.1f} MB", verb_,
                                                 count_ * 100 / std::max<std::uint64_t>(*total_, 1),
                                                 static_cast<double>(*total_) / 1e6)
                                   : fmt::format("\r{} {} message{}", verb_, count_, count_ == 1 ? "" : "s"));
    is_showing_ = true;
    next_showing_ = std::chrono::steady_clock::now() + std::chrono::milliseconds{200};
}

void Progress::end_line() noexcept {
    if (std::exchange(is_showing_, false)) print_to_standard_error("\n");
}

}  // namespace mqport::cli
