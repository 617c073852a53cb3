#include <mqport/win32.h>

#include <chrono>
#include <comkit/uncancellable.hpp>
#include <thread>

void Sleep(DWORD milliseconds) noexcept {
    const mqport::detail::Uncancellable uncancellable;
    if (milliseconds == 0) return std::this_thread::yield();
    do {
        std::this_thread::sleep_for(std::chrono::milliseconds{milliseconds});
    } while (milliseconds == INFINITE);
}
