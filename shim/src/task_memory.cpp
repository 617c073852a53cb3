#include <objbase.h>

#include <algorithm>
#include <cstddef>
#include <new>

namespace {

// Precedes each block, because CoTaskMemRealloc must know how much to keep.
struct alignas(std::max_align_t) BlockHeader {
    std::size_t size;
};

BlockHeader* header_of(void* memory) { return static_cast<BlockHeader*>(memory) - 1; }

}  // namespace

LPVOID CoTaskMemAlloc(SIZE_T size) noexcept {
    if (size > PTRDIFF_MAX - sizeof(BlockHeader)) return nullptr;
    try {
        return new (::operator new(sizeof(BlockHeader) + size)) BlockHeader{size} + 1;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

LPVOID CoTaskMemRealloc(LPVOID memory, SIZE_T size) noexcept {
    if (!memory) return CoTaskMemAlloc(size);
    void* moved = nullptr;
    if (size != 0) {
        moved = CoTaskMemAlloc(size);
        if (!moved) return nullptr;
        memcpy(moved, memory, std::min(size, header_of(memory)->size));
    }
    CoTaskMemFree(memory);
    return moved;
}

void CoTaskMemFree(LPVOID memory) noexcept {
    if (memory) ::operator delete(header_of(memory));
}
