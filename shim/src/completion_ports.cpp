// Completion ports, and the overlapped operations that report to them.
#include <mqport/overlapped.hpp>

#include "kernel.hpp"

namespace mqport {

class CompletionPort {
public:
    /// Takes the list's nodes, so that it need not allocate.
    void post(std::list<CompletionPacket>& packet) noexcept {
        const std::lock_guard lock{mutex_};
        if (is_closed_) return;
        packets_.splice(packets_.end(), packet);
        changed_.notify_one();
    }

    CompletionPacket take(DWORD milliseconds) {
        std::unique_lock lock{mutex_};
        if (!shim::wait_up_to(milliseconds, changed_, lock, [&] { return is_closed_ || !packets_.empty(); }))
            throw shim::Win32Error{WAIT_TIMEOUT};
        if (is_closed_) throw shim::Win32Error{ERROR_ABANDONED_WAIT_0};
        const CompletionPacket packet = packets_.front();
        packets_.pop_front();
        return packet;
    }

    void close() noexcept {
        const std::lock_guard lock{mutex_};
        is_closed_ = true;
        packets_.clear();
        changed_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::list<CompletionPacket> packets_;
    bool is_closed_ = false;
};

bool shim::close_port(HANDLE handle) noexcept {
    const auto port = HandleTable::instance().remove<CompletionPort>(number_of(handle));
    if (port) port->close();
    return port != nullptr;
}

namespace {

/// Windows reads this bit of hEvent as "do not post to the completion port".
constexpr std::int64_t skip_port = 1;

void record_status(OVERLAPPED& overlapped, DWORD status) noexcept {
    __atomic_store_n(&overlapped.Internal, status, __ATOMIC_RELEASE);
}

}  // namespace

OverlappedOperation::OverlappedOperation(HANDLE file, OVERLAPPED& overlapped)
    : overlapped_{overlapped},
      event_{HandleTable::instance().find<Waitable>(number_of(overlapped.hEvent) & ~skip_port)} {
    PortBinding binding = HandleTable::instance().binding_of(number_of(file));
    if (!binding.port || (number_of(overlapped.hEvent) & skip_port) != 0) return;
    port_ = std::move(binding.port);
    packet_.push_back({.key = binding.key, .overlapped = &overlapped});
}

bool OverlappedOperation::has_valid_event() const noexcept {
    return event_ ? event_->is_event() : (number_of(overlapped_.hEvent) & ~skip_port) == 0;
}

void OverlappedOperation::start() noexcept {
    overlapped_.InternalHigh = 0;
    record_status(overlapped_, STATUS_PENDING);
    if (event_) event_->reset();
}

void OverlappedOperation::abandon(HRESULT result) noexcept { record_status(overlapped_, result); }

void OverlappedOperation::finish(HRESULT result) noexcept {
    const auto record = [&] { record_status(overlapped_, result); };
    if (event_) {
        event_->set_after(record);
    } else {
        record();
    }
    if (!port_) return;
    if (FAILED(result)) packet_.front().error = result;
    port_->post(packet_);
}

}  // namespace mqport

HANDLE CreateIoCompletionPort(HANDLE file, HANDLE existing_port, ULONG_PTR key,
                              DWORD /*concurrency*/) noexcept {
    using namespace mqport;
    return shim::win32_call(HANDLE{}, [&] {
        const bool binds = file != INVALID_HANDLE_VALUE;
        if (existing_port && !binds) throw shim::Win32Error{ERROR_INVALID_PARAMETER};
        HandleTable& table = HandleTable::instance();
        const auto port = existing_port ? shim::require_object<CompletionPort>(existing_port)
                                        : std::make_shared<CompletionPort>();
        HANDLE handle = existing_port ? existing_port : handle_of(table.add(port));
        if (const DWORD error = binds ? table.bind(number_of(file), {port, key}) : ERROR_SUCCESS) {
            if (!existing_port) shim::close_port(handle);
            throw shim::Win32Error{error};
        }
        return handle;
    });
}

BOOL GetQueuedCompletionStatus(HANDLE port, LPDWORD bytes, PULONG_PTR key, LPOVERLAPPED* overlapped,
                               DWORD milliseconds) noexcept {
    using namespace mqport;
    return shim::win32_call(FALSE, [&] {
        if (overlapped) *overlapped = nullptr;
        if (!bytes || !key || !overlapped) throw shim::Win32Error{ERROR_INVALID_PARAMETER};
        const CompletionPacket packet = shim::require_object<CompletionPort>(port)->take(milliseconds);
        *bytes = packet.bytes;
        *key = packet.key;
        *overlapped = packet.overlapped;
        if (packet.error == ERROR_SUCCESS) return TRUE;
        SetLastError(packet.error);
        return FALSE;
    });
}

BOOL PostQueuedCompletionStatus(HANDLE port, DWORD bytes, ULONG_PTR key, LPOVERLAPPED overlapped) noexcept {
    using namespace mqport;
    return shim::win32_call(FALSE, [&] {
        std::list<CompletionPacket> packet{{bytes, key, overlapped}};
        shim::require_object<CompletionPort>(port)->post(packet);
        return TRUE;
    });
}
