#include "interruption.hpp"

#include <condition_variable>
#include <mutex>

#include "platform/console.hpp"

namespace mqport::cli {
namespace {

std::stop_source& interruption_source() {
    static std::stop_source source;
    return source;
}

}  // namespace

void watch_for_interruption() {
    // The copy keeps the shared state alive for a signal that comes during exit.
    platform::catch_termination_signals([source = interruption_source()] { source.request_stop(); });
}

std::stop_token interruption() noexcept { return interruption_source().get_token(); }

void throw_if_interrupted() {
    if (interruption_source().stop_requested()) throw Interrupted{};
}

void sleep_unless_interrupted(std::chrono::milliseconds duration) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any{}.wait_for(lock, interruption(), duration, [] { return false; });
    throw_if_interrupted();
}

}  // namespace mqport::cli
