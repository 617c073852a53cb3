// Structures of Boost.Endian's unaligned numbers, which are their own stored form.
#pragma once

#include <cstring>
#include <string_view>
#include <type_traits>

namespace mqport::store::sqlite {

template <class T>
concept Raw = std::is_trivially_copyable_v<T> && alignof(T) == 1;

template <Raw T>
std::string_view raw_bytes(const T& value) noexcept {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// From the start of `bytes`, which must be enough.
template <Raw T>
T from_raw_bytes(std::string_view bytes) noexcept {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    return value;
}

}  // namespace mqport::store::sqlite
