// MSMQQuery and MSMQQueueInfos: [MC-MQAC] 3.13 and 3.14.
#pragma once

#include "queue_info.hpp"

namespace mqport::com {

class QueueInfos final : public QueueInfosVersions, Guarded {
public:
    using Queues = std::vector<engine::QueueDescription>;

    /// With only a computer, it is the blank object that CoCreateInstance gives.
    explicit QueueInfos(interop::Computer computer, std::optional<Queues> queues = {}) noexcept
        : computer_{std::move(computer)}, queues_{std::move(queues)} {}

    STDMETHODIMP Reset() noexcept override;
    /// Null at the end.
    ComPtr<QueueInfo> do_Next();
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    void require_not_blank() const;

    const interop::Computer computer_;
    const std::optional<Queues> queues_;
    std::size_t position_ = 0;
};

class Query final : public QueryVersions {
public:
    explicit Query(interop::Computer computer) noexcept : computer_{std::move(computer)} {}

    ComPtr<QueueInfos> do_LookupQueue(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created,
                                      VARIANT* modified, VARIANT* rel_type, VARIANT* rel_label,
                                      VARIANT* rel_created, VARIANT* rel_modified, VARIANT* address,
                                      VARIANT* rel_address) const;
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    const interop::Computer computer_;
};

}  // namespace mqport::com
