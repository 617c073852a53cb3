#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace mqport::platform {

[[noreturn]] inline void throw_errno(const char* action, const std::filesystem::path& path,
                                     int code = errno) {
    throw std::system_error{code, std::generic_category(), std::string{action} + ' ' + path.string()};
}

class Descriptor {
public:
    explicit Descriptor(int number) noexcept : number_{number} {}
    Descriptor(const std::filesystem::path& path, int flags)
        : number_{open(path.c_str(), flags | O_CLOEXEC)} {
        if (number_ < 0) throw_errno("cannot open", path);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    [[nodiscard]] int get() const noexcept { return number_; }
    int release() noexcept { return std::exchange(number_, -1); }

private:
    int number_;
};

}  // namespace mqport::platform
