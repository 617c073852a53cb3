#pragma once

#include "engine/handle.hpp"
#include "interop/computer.hpp"

namespace mqport::com {

/// An engine handle and its number in the process's table, by which the C API knows it too.
class OpenQueue {
public:
    /// Opens a queue. The number lasts as long as this object.
    OpenQueue(const interop::Computer& computer, engine::TextView format_name, engine::Access access,
              engine::ShareMode share_mode);
    /// Shares a queue that someone else opened. Throws MQ_ERROR_INVALID_HANDLE for an unknown number.
    explicit OpenQueue(std::int64_t number);
    OpenQueue(const OpenQueue&) = delete;
    OpenQueue& operator=(const OpenQueue&) = delete;
    ~OpenQueue();

    [[nodiscard]] engine::Handle& handle() const noexcept { return *handle_; }
    [[nodiscard]] const std::shared_ptr<engine::Handle>& shared_handle() const noexcept { return handle_; }
    [[nodiscard]] bool is_open() const noexcept { return handle_->is_open(); }
    [[nodiscard]] std::int32_t number() const noexcept { return is_open() ? number_ : no_number; }
    /// Returns false if it was closed already.
    bool close() noexcept;

    /// INVALID_HANDLE_VALUE.
    static constexpr std::int32_t no_number = -1;

private:
    const std::shared_ptr<engine::Handle> handle_;
    const std::int32_t number_;
    const bool owns_number_;
};

}  // namespace mqport::com
