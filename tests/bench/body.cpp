#include "body.hpp"

#include <algorithm>
#include <cstring>
#include <random>

namespace bench {
namespace {

/// A slice of fixed noise: it cannot be compressed, and costs only a copy beside the fastest peer.
std::string_view filling(const Stamp& stamp) {
    constexpr std::size_t slices = 4093;
    static const std::string noise = [] {
        std::string bytes(slices + body_size, '\0');
        std::ranges::generate(bytes,
                              [random = std::mt19937{}]() mutable { return static_cast<char>(random()); });
        return bytes;
    }();
    return {noise.data() + (stamp.sequence + stamp.sender) % slices, body_size - sizeof stamp};
}

}  // namespace

std::string_view Bodies::next(bool is_final, Clock::time_point sent) {
    const Stamp stamp{count_++, sender_, is_final, sent};
    std::memcpy(bytes_.data(), &stamp, sizeof stamp);
    std::ranges::copy(filling(stamp), bytes_.begin() + sizeof stamp);
    return {bytes_.data(), bytes_.size()};
}

Stamp verified(std::string_view body) {
    require(body.size() == body_size, "a body has the wrong size");
    Stamp stamp;
    std::memcpy(&stamp, body.data(), sizeof stamp);
    require(body.substr(sizeof stamp) == filling(stamp), "a body has the wrong contents");
    return stamp;
}

Stamp Checker::check(std::string_view body) {
    const Stamp stamp = verified(body);
    require(stamp.sender < expected_.size(), "a message has an unknown sender");
    require(stamp.sequence == expected_[stamp.sender]++, "a message is lost, repeated or out of order");
    return stamp;
}

}  // namespace bench
