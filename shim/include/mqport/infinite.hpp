// The value of INFINITE in C++.
//
// On Windows `long` has 32 bits, so 0xFFFFFFFF equals both a long that holds -1 and a DWORD. Where `long`
// has 64 bits no integer does, so INFINITE is an object that adapts to the type it meets.
#pragma once

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <type_traits>

namespace mqport {

struct Infinite {
    // Stored, so that the object is still right when passed through an ellipsis.
    std::uint32_t bits = 0xFFFFFFFF;

    template <class T>
        requires std::is_arithmetic_v<T>
    constexpr operator T() const noexcept {
        if constexpr (std::is_same_v<T, long>) {
            return static_cast<std::int32_t>(bits);
        } else {
            return static_cast<T>(bits);
        }
    }

    template <class T>
        requires std::is_integral_v<T>
    friend constexpr std::strong_ordering operator<=>(Infinite self, T number) noexcept {
        if constexpr (std::is_unsigned_v<T>) {
            return std::uint64_t{self.bits} <=> std::uint64_t{number};
        } else {
            // Windows converts a signed 32-bit operand to unsigned.
            const std::int64_t wide{number};
            const bool wraps = !std::is_same_v<T, long long> && wide < 0 && wide >= INT32_MIN;
            return std::int64_t{self.bits} <=>
                   (wraps ? std::int64_t{static_cast<std::uint32_t>(wide)} : wide);
        }
    }

    template <class T>
        requires std::is_integral_v<T>
    friend constexpr bool operator==(Infinite self, T number) noexcept {
        return std::is_eq(self <=> number);
    }

    friend constexpr bool operator==(Infinite, Infinite) noexcept = default;

    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                        Infinite self) {
        return out << self.bits;
    }
};

inline constexpr Infinite infinite{};

}  // namespace mqport
