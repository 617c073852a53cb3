#include "open_queue.hpp"

#include <fmt/core.h>

#include <mqport/handles.hpp>

#include "results.hpp"

namespace mqport::com {

OpenQueue::OpenQueue(const interop::Computer& computer, engine::TextView format_name, engine::Access access,
                     engine::ShareMode share_mode)
    : handle_{computer.open_queue(format_name, access, share_mode)},
      number_{HandleTable::instance().add_file(handle_)},
      owns_number_{true} {}

OpenQueue::OpenQueue(std::int64_t number)
    : handle_{HandleTable::instance().find<engine::Handle>(number)},
      number_{static_cast<std::int32_t>(number)},
      owns_number_{false} {
    if (!handle_) {
        throw Failure{
            MQ_ERROR_INVALID_HANDLE,
            fmt::format("No open queue has the handle {}. Pass the Handle of an open queue.", number)};
    }
}

OpenQueue::~OpenQueue() {
    if (owns_number_ && is_open()) HandleTable::instance().remove<engine::Handle>(number_);
}

bool OpenQueue::close() noexcept {
    if (!handle_->close()) return false;
    HandleTable::instance().remove<engine::Handle>(number_);
    return true;
}

}  // namespace mqport::com
