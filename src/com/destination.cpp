#include "destination.hpp"

#include "arguments.hpp"
#include "engine/catalog.hpp"

namespace mqport::com {
namespace {

const engine::Text& require_destination_name(const engine::Text& format_name) {
    if (!format_name.empty()) return format_name;
    throw Failure{MQ_ERROR_ILLEGAL_FORMATNAME,
                  "The MSMQDestination names no queue. Set its FormatName or PathName."};
}

}  // namespace

std::shared_ptr<OpenQueue> Destination::open(const engine::Text& format_name) const {
    require_destination_name(format_name);
    return std::make_shared<OpenQueue>(computer_, format_name, engine::Access::send,
                                       engine::ShareMode::deny_none);
}

void Destination::rename(engine::Text path_name, engine::Text format_name) {
    // [MC-MQAC] 3.12.4.1.11: an open destination reopens under its new name.
    if (is_open()) open_ = open(format_name);
    path_name_ = std::move(path_name);
    format_name_ = std::move(format_name);
}

engine::Text Destination::required_format_name() {
    const std::lock_guard lock{mutex_};
    return require_destination_name(format_name_);
}

void Destination::send_through(engine::FunctionRef<void(engine::Handle&)> send) {
    std::unique_lock lock{mutex_};
    if (is_open()) {
        const auto shared = open_;
        lock.unlock();
        send(shared->handle());
    } else {
        auto opened = open(format_name_);
        send(opened->handle());
        open_ = std::move(opened);
    }
}

HRESULT Destination::Open() noexcept {
    return change([&] {
        if (is_open()) return S_FALSE;
        open_ = open(format_name_);
        return S_OK;
    });
}

HRESULT Destination::Close() noexcept {
    return change([&] {
        const auto closing = std::exchange(open_, nullptr);
        return closing && closing->close() ? S_OK : S_FALSE;
    });
}

HRESULT Destination::get_IsOpen(VARIANT_BOOL* out) noexcept {
    return get(out, [&] { return variant_bool(is_open()); });
}

HRESULT Destination::get_PathName(BSTR* out) noexcept {
    return get(out, [&] { return path_name_; });
}

HRESULT Destination::put_PathName(BSTR value) noexcept {
    return change([&] {
        const engine::Text path_name = interop::text_of(value);
        rename(path_name, engine::format_name_of_path(*computer_.engine(), path_name));
    });
}

HRESULT Destination::get_FormatName(BSTR* out) noexcept {
    return get(out, [&] { return format_name_; });
}

HRESULT Destination::put_FormatName(BSTR value) noexcept {
    return change([&] { rename({}, interop::text_of(value)); });
}

HRESULT Destination::get_Handle(VARIANT* out) noexcept {
    return get(out, [&] { return Variant{LONGLONG{open_ ? open_->number() : OpenQueue::no_number}}; });
}

HRESULT Destination::put_Handle(VARIANT value) noexcept {
    return boundary([&] {
        const std::int64_t number = integer_of("Handle", argument_value("Handle", &value));
        const std::lock_guard lock{mutex_};
        if (number == 0 || number == OpenQueue::no_number) {
            open_.reset();
        } else if (!open_ || open_->number() != number) {
            auto shared = std::make_shared<OpenQueue>(number);
            format_name_ = shared->handle().format_name();
            open_ = std::move(shared);
        }
        path_name_.clear();
    });
}

HRESULT Destination::get_ADsPath(BSTR* out) noexcept {
    // [MC-MQAC] 3.12.4.1.6: it gives what was put, and none can be.
    return retval(out, [] { return engine::Text{}; });
}

HRESULT Destination::get_IADs(IDispatch** out) noexcept {
    clear(out);
    return not_implemented("IADs");
}

HRESULT Destination::get_Destinations(IDispatch** out) noexcept {
    clear(out);
    return not_implemented("Destinations");
}

}  // namespace mqport::com
