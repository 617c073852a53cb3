// Paths and open files.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include "win32_support.hpp"

namespace mqport::win32 {

/// With slashes, and with each name that does not exist replaced by one that differs only in letter case.
std::string native_path(const Text& text, const void* path);
/// `path` tells a missing file from a missing folder.
[[noreturn]] void fail_with_errno(const std::string& path = {});
FILETIME file_time(const timespec& time);

struct File final : Closable {
    ~File() override {
        if (!delete_on_close.empty()) unlink(delete_on_close.c_str());
        if (descriptor >= 0 && !stream) close(descriptor);
    }
    void write_all(std::string_view bytes, DWORD* done = nullptr) const;
    [[nodiscard]] struct stat status() const;

    int descriptor = -1;
    bool may_read = true;
    bool may_write = true;
    /// Set for a standard handle, which the C library owns.
    FILE* stream = nullptr;
    std::string delete_on_close;
};

}  // namespace mqport::win32
