#include "failing_allocation.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace mqport::tests {
namespace {

thread_local FailingAllocation* in_force = nullptr;
std::atomic<std::ptrdiff_t> live_blocks = 0;

[[maybe_unused]] void* try_allocate(std::size_t size) noexcept {
    if (in_force != nullptr && in_force->refuses_next()) return nullptr;
    void* block = std::malloc(size == 0 ? 1 : size);
    if (block != nullptr) ++live_blocks;
    return block;
}

[[maybe_unused]] void give_back(void* block) noexcept {
    if (block != nullptr) --live_blocks;
    std::free(block);
}

}  // namespace

FailingAllocation::FailingAllocation(std::size_t successes, Shortage shortage) noexcept
    : successes_{successes}, shortage_{shortage} {
    in_force = this;
}

FailingAllocation::~FailingAllocation() { in_force = nullptr; }

bool FailingAllocation::refuses_next() noexcept {
    if (has_failed_) return shortage_ == Shortage::lasting;
    has_failed_ = successes_-- == 0;
    return has_failed_;
}

std::ptrdiff_t live_allocations() noexcept { return live_blocks; }

}  // namespace mqport::tests

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define MQPORT_KEEP_OPERATOR_NEW
#endif
#endif

// Every form is replaced, because AddressSanitizer's own do not forward to the plain one.
#ifndef MQPORT_KEEP_OPERATOR_NEW
void* operator new(std::size_t size) {
    if (void* block = mqport::tests::try_allocate(size)) return block;
    throw std::bad_alloc{};
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return mqport::tests::try_allocate(size);
}
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept {
    return mqport::tests::try_allocate(size);
}

void operator delete(void* block) noexcept { mqport::tests::give_back(block); }
void operator delete[](void* block) noexcept { mqport::tests::give_back(block); }
void operator delete(void* block, std::size_t) noexcept { mqport::tests::give_back(block); }
void operator delete[](void* block, std::size_t) noexcept { mqport::tests::give_back(block); }
void operator delete(void* block, const std::nothrow_t&) noexcept { mqport::tests::give_back(block); }
void operator delete[](void* block, const std::nothrow_t&) noexcept { mqport::tests::give_back(block); }
#endif
