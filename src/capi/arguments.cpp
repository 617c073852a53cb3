#include "arguments.hpp"

#include <mqport/handles.hpp>

#include "interop/computer.hpp"

namespace mqport::capi {

engine::Text required_text(LPCWSTR text, const char* what) {
    // As bytes, since UTF-16 need not be aligned for a wchar_t.
    return read_text(&required(reinterpret_cast<const char*>(text), what));
}

engine::Text optional_text(LPCWSTR text) { return text != nullptr ? read_text(text) : engine::Text{}; }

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

NameBuffer::NameBuffer(LPWSTR buffer, LPDWORD length)
    : length_{required(length, "the format name's length")},
      buffer_{caller_width(), buffer, buffer != nullptr ? length_ : 0} {}

void NameBuffer::require_room(DWORD needed) const {
    if (needed <= buffer_.capacity) return;
    length_ = needed;
    fail(MQ_ERROR_FORMATNAME_BUFFER_TOO_SMALL,
         "The format name needs {} WCHARs, and its buffer holds {}. Enlarge it and call again.", needed,
         buffer_.capacity);
}

bool NameBuffer::try_write(engine::TextView name) const noexcept {
    length_ = buffer_.write(name);
    return length_ <= buffer_.capacity;
}

void NameBuffer::write(engine::TextView name) const {
    length_ = buffer_.write(name);
    require_room(length_);
}

std::int64_t seconds_of(engine::TimePoint time) noexcept {
    return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

}  // namespace mqport::capi
