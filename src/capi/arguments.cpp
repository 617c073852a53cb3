#include "arguments.hpp"

#include <mqport/handles.hpp>

#include "interop/computer.hpp"
#include "interop/text.hpp"

namespace mqport::capi {

engine::Text required_text(LPCWSTR text, const char* what) { return interop::to_text(&required(text, what)); }

engine::Text optional_text(LPCWSTR text) { return interop::to_text(text != nullptr ? text : L""); }

std::shared_ptr<engine::Engine> this_computer() { return interop::Computer::current().engine(); }

void fail_unknown_handle(HANDLE handle, const char* kind, const char* source) {
    fail(MQ_ERROR_INVALID_HANDLE, "No open {} has the handle {}. Pass one that {} gave in this process.",
         kind, number_of(handle), source);
}

std::shared_ptr<engine::Handle> open_queue_of(QUEUEHANDLE handle) {
    auto queue = HandleTable::instance().find<engine::Handle>(number_of(handle));
    if (!queue) fail_unknown_handle(handle, "queue", "MQOpenQueue");
    return queue;
}

DWORD write_terminated(engine::TextView text, std::span<wchar_t> buffer) noexcept {
    const std::size_t length = interop::copy_wide(text, buffer);
    if (!buffer.empty()) buffer[std::min(length, buffer.size() - 1)] = L'\0';
    return static_cast<DWORD>(length + 1);
}

NameBuffer::NameBuffer(LPWSTR buffer, LPDWORD length)
    : length_{required(length, "the format name's length")},
      buffer_{buffer, buffer != nullptr ? length_ : 0} {}

void NameBuffer::require_room(DWORD needed) const {
    if (needed <= buffer_.size()) return;
    length_ = needed;
    fail(MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL,
         "The format name needs {} WCHARs, and its buffer holds {}. Enlarge it and call again.", needed,
         buffer_.size());
}

bool NameBuffer::try_write(engine::TextView name) const noexcept {
    length_ = write_terminated(name, buffer_);
    return length_ <= buffer_.size();
}

void NameBuffer::write(engine::TextView name) const {
    length_ = write_terminated(name, buffer_);
    require_room(length_);
}

std::int64_t seconds_of(engine::TimePoint time) noexcept {
    return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

}  // namespace mqport::capi
