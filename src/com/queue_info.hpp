// MSMQQueueInfo: [MC-MQAC] 3.10.
#pragma once

#include "engine/catalog.hpp"
#include "guarded.hpp"
#include "interop/computer.hpp"
#include "versions.hpp"

namespace mqport::com {

class Queue;

class QueueInfo final : public QueueInfoVersions, Guarded {
public:
    explicit QueueInfo(interop::Computer computer, engine::Text format_name = {},
                       engine::Text path_name = {}) noexcept
        : computer_{std::move(computer)},
          format_name_{std::move(format_name)},
          path_name_{std::move(path_name)} {}
    /// For a queue that a query found.
    QueueInfo(interop::Computer computer, const engine::QueueDescription& found)
        : computer_{std::move(computer)}, format_name_{found.format_name}, loaded_{found} {}

    /// Throws if there is no name, or only a path that does not resolve.
    engine::Text required_format_name();

    // queue_info.cpp
    STDMETHODIMP get_PathName(BSTR* out) noexcept override;
    STDMETHODIMP put_PathName(BSTR value) noexcept override;
    STDMETHODIMP get_FormatName(BSTR* out) noexcept override;
    STDMETHODIMP put_FormatName(BSTR value) noexcept override;
    STDMETHODIMP Create(VARIANT* is_transactional, VARIANT* is_world_readable) noexcept override;
    STDMETHODIMP Delete() noexcept override;
    STDMETHODIMP Refresh() noexcept override;
    STDMETHODIMP Update() noexcept override;
    ComPtr<Queue> do_Open(LONG access, LONG share_mode);

    // queue_info_properties.cpp
    STDMETHODIMP get_Label(BSTR* out) noexcept override;
    STDMETHODIMP put_Label(BSTR value) noexcept override;
    STDMETHODIMP get_ServiceTypeGuid(BSTR* out) noexcept override;
    STDMETHODIMP put_ServiceTypeGuid(BSTR value) noexcept override;
    STDMETHODIMP get_Journal(LONG* out) noexcept override;
    STDMETHODIMP put_Journal(LONG value) noexcept override;
    STDMETHODIMP get_Quota(LONG* out) noexcept override;
    STDMETHODIMP put_Quota(LONG value) noexcept override;
    STDMETHODIMP get_JournalQuota(LONG* out) noexcept override;
    STDMETHODIMP put_JournalQuota(LONG value) noexcept override;
    STDMETHODIMP get_BasePriority(LONG* out) noexcept override;
    STDMETHODIMP put_BasePriority(LONG value) noexcept override;
    STDMETHODIMP get_Authenticate(LONG* out) noexcept override;
    STDMETHODIMP put_Authenticate(LONG value) noexcept override;
    STDMETHODIMP get_PrivLevel(LONG* out) noexcept override;
    STDMETHODIMP put_PrivLevel(LONG value) noexcept override;
    STDMETHODIMP get_MulticastAddress(BSTR* out) noexcept override;
    STDMETHODIMP put_MulticastAddress(BSTR value) noexcept override;
    STDMETHODIMP get_IsTransactional(SHORT* out) noexcept override;
    STDMETHODIMP get_IsTransactional2(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_IsWorldReadable(SHORT* out) noexcept override;
    STDMETHODIMP get_IsWorldReadable2(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_QueueGuid(BSTR* out) noexcept override;
    STDMETHODIMP get_CreateTime(VARIANT* out) noexcept override;
    STDMETHODIMP get_ModifyTime(VARIANT* out) noexcept override;
    STDMETHODIMP get_PathNameDNS(BSTR* out) noexcept override;
    STDMETHODIMP get_ADsPath(BSTR* out) noexcept override;
    STDMETHODIMP get_Security(VARIANT* out) noexcept override;
    STDMETHODIMP put_Security(VARIANT value) noexcept override;
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    // The caller of these holds the lock.
    [[nodiscard]] bool has_name() const noexcept { return !format_name_.empty() || !path_name_.empty(); }
    [[nodiscard]] engine::Text format_name() const;
    void load();
    /// What the getters show: the queue's values, loaded on first use, with `changes_` applied.
    engine::QueueDescription description();
    engine::QueueProperties properties() { return description().properties; }

    const interop::Computer computer_;
    engine::Text format_name_;
    engine::Text path_name_;
    std::optional<engine::QueueDescription> loaded_;
    /// The puts that no Create or Update has applied yet.
    engine::QueueChanges changes_;
    /// The values of a queue that does not exist: the defaults, or those of the last Create, so that one
    /// object can create several queues alike.
    engine::QueueProperties prototype_;
};

}  // namespace mqport::com
