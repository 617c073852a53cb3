// Naming, creating, opening and deleting a queue.
#include "queue_info.hpp"

#include "arguments.hpp"
#include "engine/error.hpp"
#include "queue.hpp"

namespace mqport::com {
namespace {

/// Runs `body`. Ignores the errors which say that a name is not that of one existing local queue.
void unless_unreachable(engine::FunctionRef<void()> body) {
    try {
        body();
    } catch (const engine::Error& error) {
        switch (error.code()) {
            case engine::Errc::illegal_formatname:
            case engine::Errc::illegal_queue_pathname:
            case engine::Errc::machine_not_found:
            case engine::Errc::queue_not_found:
            case engine::Errc::remote_machine_not_available:
            case engine::Errc::unsupported_formatname_operation:
            case engine::Errc::unsupported_operation: return;
            default: throw;
        }
    }
}

}  // namespace

engine::Text QueueInfo::format_name() const {
    if (!has_name()) {
        throw Failure{MQ_ERROR_ILLEGAL_FORMATNAME,
                      "The MSMQQueueInfo names no queue. Set its PathName or FormatName."};
    }
    // A path is resolved each time, since a public queue that is created again has a new format name.
    return format_name_.empty() ? engine::format_name_of_path(*computer_.engine(), path_name_) : format_name_;
}

engine::Text QueueInfo::required_format_name() {
    const std::lock_guard lock{mutex_};
    return format_name();
}

void QueueInfo::load() {
    const engine::Text name = format_name();
    loaded_ = engine::describe_queue(*computer_.engine(), name);
}

engine::QueueDescription QueueInfo::description() {
    // Clients read CreateTime to learn whether a queue exists, so a missing queue is no error here.
    if (!loaded_ && has_name()) unless_unreachable([&] { load(); });
    engine::QueueDescription result = loaded_.value_or(engine::QueueDescription{});
    if (!loaded_) result.properties = prototype_;
    changes_.apply_to(result.properties);
    return result;
}

ComPtr<Queue> QueueInfo::do_Open(LONG access, LONG share_mode) {
    const engine::Access checked_access = engine::checked_access(access);
    const engine::ShareMode checked_share_mode = engine::checked_share_mode(share_mode);
    const std::lock_guard lock{mutex_};
    const engine::Text name = format_name();
    // The queue gets an object of its own, which renaming this one does not disturb.
    auto info = make<QueueInfo>(computer_, name, path_name_);
    return make<Queue>(computer_, std::move(info),
                       std::make_unique<OpenQueue>(computer_, name, checked_access, checked_share_mode));
}

HRESULT QueueInfo::get_PathName(BSTR* out) noexcept {
    return get(out, [&] { return path_name_.empty() ? description().path_name : path_name_; });
}

HRESULT QueueInfo::put_PathName(BSTR value) noexcept {
    return change([&] {
        path_name_ = interop::text_of(value);
        format_name_.clear();
        loaded_.reset();
    });
}

HRESULT QueueInfo::get_FormatName(BSTR* out) noexcept {
    return get(out, [&] {
        engine::Text name;
        if (has_name()) unless_unreachable([&] { name = format_name(); });
        return name;
    });
}

HRESULT QueueInfo::put_FormatName(BSTR value) noexcept {
    return change([&] {
        format_name_ = interop::text_of(value);
        path_name_.clear();
        loaded_.reset();
    });
}

HRESULT QueueInfo::Create(VARIANT* is_transactional, VARIANT* is_world_readable) noexcept {
    return boundary([&] {
        const bool transactional = flag_argument("IsTransactional", is_transactional);
        const bool world_readable = flag_argument("IsWorldReadable", is_world_readable);
        const std::lock_guard lock{mutex_};
        if (path_name_.empty()) {
            throw Failure{
                MQ_ERROR_ILLEGAL_QUEUE_PATHNAME,
                R"(The MSMQQueueInfo has no PathName to create. Set one, such as ".\private$\orders".)"};
        }
        engine::QueueProperties chosen = prototype_;
        changes_.apply_to(chosen);
        engine::QueueProperties wanted = chosen;
        wanted.transactional = transactional;
        wanted.world_readable = world_readable;
        loaded_ = engine::create_queue(*computer_.engine(), path_name_, wanted);
        prototype_ = std::move(chosen);
        changes_ = {};
    });
}

HRESULT QueueInfo::Delete() noexcept {
    return change([&] {
        const engine::Text name = format_name();
        engine::delete_queue(*computer_.engine(), name);
        // The path is what can create the queue again; a PUBLIC= or PRIVATE= name died with it.
        if (path_name_.empty() && loaded_) path_name_ = std::move(loaded_->path_name);
        if (!path_name_.empty()) format_name_.clear();
        loaded_.reset();
        prototype_ = {};
    });
}

HRESULT QueueInfo::Refresh() noexcept {
    return change([&] {
        load();
        changes_ = {};
    });
}

HRESULT QueueInfo::Update() noexcept {
    return change([&] {
        const engine::Text name = format_name();
        loaded_ = engine::update_queue(*computer_.engine(), name, changes_);
        changes_ = {};
    });
}

}  // namespace mqport::com
