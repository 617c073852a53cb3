// The few types that the whole engine speaks in.
#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mqport::engine {

/// UTF-16, as MSMQ stores and transmits it. Length limits count these units.
using Text = std::u16string;
using TextView = std::u16string_view;
using Bytes = std::vector<std::uint8_t>;

using Duration = std::chrono::milliseconds;
using TimePoint = std::chrono::sys_time<Duration>;
inline constexpr TimePoint never = TimePoint::max();

/// "No limit", for timers and quotas.
inline constexpr std::uint32_t infinite = 0xFFFFFFFF;

using QueueId = std::uint32_t;
/// One run of one process on a store. Owner ids ascend and are never reused.
using OwnerId = std::uint64_t;

struct Guid {
    /// In the order of [MS-DTYP] 2.3.4.2, whose first three fields are little-endian.
    std::array<std::uint8_t, 16> bytes{};

    static Guid random();
    /// Takes the 36-character form, without braces, in either case.
    static std::optional<Guid> parse(TextView text);
    /// Lower case, without braces.
    [[nodiscard]] Text text() const;
    [[nodiscard]] bool is_null() const {
        return std::memcmp(bytes.data(), Guid{}.bytes.data(), bytes.size()) == 0;
    }
    friend auto operator<=>(const Guid&, const Guid&) = default;
};

}  // namespace mqport::engine
