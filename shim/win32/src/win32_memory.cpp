// The heap is malloc's, so LocalFree frees whatever the library hands out.
#include <malloc.h>

#include "win32_support.hpp"

LPVOID mqport_heap_resize(LPVOID memory, SIZE_T size, BOOL zeroed, BOOL may_move) noexcept {
    using namespace mqport::win32;
    return win32_call(LPVOID{}, [&] {
        const std::size_t before = malloc_usable_size(memory);
        check(size <= PTRDIFF_MAX && (!memory || may_move || size <= before), ERROR_NOT_ENOUGH_MEMORY);
        void* const resized = memory && !may_move ? memory : realloc(memory, std::max<SIZE_T>(size, 1));
        if (!resized) fail(ERROR_NOT_ENOUGH_MEMORY);
        // The spare bytes are always zeroed, since a later call cannot tell them from the caller's. The
        // volatile hides from _FORTIFY_SOURCE the size that was asked for.
        char* volatile const bytes = static_cast<char*>(resized);
        const std::size_t kept = zeroed ? std::min(before, size) : size;
        memset(bytes + kept, 0, malloc_usable_size(resized) - kept);
        return resized;
    });
}

SIZE_T mqport_heap_size(LPCVOID memory) noexcept { return malloc_usable_size(const_cast<void*>(memory)); }
