// Visual C++'s file streams also open a wide path. mqport-c++ gives stream objects this type, which adds no
// data.
#pragma once

#include <mqport/crt_file.h>

#include <concepts>
#include <ios>
#include <utility>

namespace mqport::crt {

template <class Path>
const char* native_path(mqport_path_buffer to, const Path& path) {
    if constexpr (std::convertible_to<const Path&, const wchar_t*>) {
        return mqport_native_path(to, 1, static_cast<const wchar_t*>(path));
    } else if constexpr (std::convertible_to<const Path&, const char*>) {
        return mqport_native_path(to, 0, static_cast<const char*>(path));
    } else {
        return native_path(to, path.c_str());
    }
}

template <class Stream>
class WithWidePaths : public Stream {
public:
    WithWidePaths() = default;
    WithWidePaths(Stream&& other) : Stream(std::move(other)) {}
    template <class Path, class... Mode>
        requires(!std::derived_from<Path, std::ios_base>)
    explicit WithWidePaths(const Path& path, Mode... mode) {
        open(path, mode...);
    }

    /// Visual C++ keeps a mode in an int.
    template <class Path, class... Mode>
    void open(const Path& path, Mode... mode) {
        mqport_path_buffer native;
        Stream::open(native_path(native, path), static_cast<std::ios_base::openmode>(mode)...);
    }
};

}  // namespace mqport::crt
