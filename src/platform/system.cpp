#include "platform/system.hpp"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <clocale>
#include <cwctype>
#include <system_error>

namespace mqport::platform {

std::string host_name() {
    // POSIX allows 255 bytes, and does not promise a terminator after truncation.
    std::array<char, 257> buffer{};
    if (gethostname(buffer.data(), buffer.size() - 1) != 0) {
        throw std::system_error{errno, std::generic_category(), "Cannot read the host name"};
    }
    const std::string name = buffer.data();
    return name.substr(0, name.find('.'));
}

namespace {
std::atomic<std::uint64_t> forks = 0;
[[maybe_unused]] const int counting_forks = pthread_atfork(nullptr, nullptr, [] { ++forks; });
}  // namespace

std::uint64_t fork_generation() noexcept { return forks.load(std::memory_order_relaxed); }

char16_t to_upper(char16_t unit) {
    if (unit < 0x80) return unit >= u'a' && unit <= u'z' ? static_cast<char16_t>(unit - 0x20) : unit;
    static const locale_t unicode = [] {
        const locale_t made = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        if (made == nullptr) {
            throw std::system_error{errno, std::generic_category(),
                                    "Names outside ASCII need the C.UTF-8 locale"};
        }
        return made;
    }();
    return static_cast<char16_t>(towupper_l(unit, unicode));
}

}  // namespace mqport::platform
