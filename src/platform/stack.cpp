#include "platform/stack.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdint>

namespace mqport::platform {
namespace {

std::uintptr_t stack_position() noexcept {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

std::uintptr_t stack_floor() noexcept {
    constexpr std::uintptr_t most = std::uintptr_t{256} << 20;
    constexpr std::uintptr_t assumed = std::uintptr_t{1} << 20;
    pthread_attr_t attributes;
    // For the main thread this reads /proc, which a container may lack.
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return stack_position() - assumed;
    void* lowest = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return reinterpret_cast<std::uintptr_t>(lowest) + (size - std::min(size, most));
}

}  // namespace

std::size_t stack_left() noexcept {
    thread_local const std::uintptr_t floor = stack_floor();
    return std::max(stack_position(), floor) - floor;
}

}  // namespace mqport::platform
