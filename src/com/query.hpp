// MSMQQuery and MSMQQueueInfos: [MC-MQAC] 3.13 and 3.14.
#pragma once

#include "queue_info.hpp"

namespace mqport::com {

class QueueInfos final
    : public Implements<IMSMQQueueInfos4, IMSMQQueueInfos3, IMSMQQueueInfos2, IMSMQQueueInfos>,
      Guarded {
public:
    using Queues = std::vector<engine::QueueDescription>;

    /// With only a computer, it is the blank object that CoCreateInstance gives.
    explicit QueueInfos(interop::Computer computer, std::optional<Queues> queues = {}) noexcept
        : computer_{std::move(computer)}, queues_{std::move(queues)} {}

    STDMETHODIMP Reset() noexcept override;
    STDMETHODIMP Next(IMSMQQueueInfo** out) noexcept override { return get_next(out); }
    STDMETHODIMP Next(IMSMQQueueInfo2** out) noexcept override { return get_next(out); }
    STDMETHODIMP Next(IMSMQQueueInfo3** out) noexcept override { return get_next(out); }
    STDMETHODIMP Next(IMSMQQueueInfo4** out) noexcept override { return get_next(out); }
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    template <class Interface>
    HRESULT get_next(Interface** out) noexcept {
        return get(out, [&] { return next(); });
    }
    /// Null at the end.
    ComPtr<QueueInfo> next();
    void require_not_blank() const;

    const interop::Computer computer_;
    const std::optional<Queues> queues_;
    std::size_t position_ = 0;
};

class Query final : public Implements<IMSMQQuery4, IMSMQQuery3, IMSMQQuery2, IMSMQQuery> {
public:
    explicit Query(interop::Computer computer) noexcept : computer_{std::move(computer)} {}

    STDMETHODIMP LookupQueue(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created, VARIANT* modified,
                             VARIANT* rel_type, VARIANT* rel_label, VARIANT* rel_created,
                             VARIANT* rel_modified, IMSMQQueueInfos** out) noexcept override {
        return look_up(
            {{id}, {type, rel_type}, {label, rel_label}, {created, rel_created}, {modified, rel_modified}},
            out);
    }
    STDMETHODIMP LookupQueue(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created, VARIANT* modified,
                             VARIANT* rel_type, VARIANT* rel_label, VARIANT* rel_created,
                             VARIANT* rel_modified, IMSMQQueueInfos2** out) noexcept override {
        return look_up(
            {{id}, {type, rel_type}, {label, rel_label}, {created, rel_created}, {modified, rel_modified}},
            out);
    }
    STDMETHODIMP LookupQueue_v2(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created,
                                VARIANT* modified, VARIANT* rel_type, VARIANT* rel_label,
                                VARIANT* rel_created, VARIANT* rel_modified,
                                IMSMQQueueInfos3** out) noexcept override {
        return look_up(
            {{id}, {type, rel_type}, {label, rel_label}, {created, rel_created}, {modified, rel_modified}},
            out);
    }
    STDMETHODIMP LookupQueue_v2(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created,
                                VARIANT* modified, VARIANT* rel_type, VARIANT* rel_label,
                                VARIANT* rel_created, VARIANT* rel_modified,
                                IMSMQQueueInfos4** out) noexcept override {
        return look_up(
            {{id}, {type, rel_type}, {label, rel_label}, {created, rel_created}, {modified, rel_modified}},
            out);
    }
    STDMETHODIMP LookupQueue(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created, VARIANT* modified,
                             VARIANT* rel_type, VARIANT* rel_label, VARIANT* rel_created,
                             VARIANT* rel_modified, VARIANT* address, VARIANT* rel_address,
                             IMSMQQueueInfos3** out) noexcept override {
        return look_up({{id},
                        {type, rel_type},
                        {label, rel_label},
                        {created, rel_created},
                        {modified, rel_modified},
                        {address, rel_address}},
                       out);
    }
    STDMETHODIMP LookupQueue(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created, VARIANT* modified,
                             VARIANT* rel_type, VARIANT* rel_label, VARIANT* rel_created,
                             VARIANT* rel_modified, VARIANT* address, VARIANT* rel_address,
                             IMSMQQueueInfos4** out) noexcept override {
        return look_up({{id},
                        {type, rel_type},
                        {label, rel_label},
                        {created, rel_created},
                        {modified, rel_modified},
                        {address, rel_address}},
                       out);
    }
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    struct Criterion {
        VARIANT* value;
        VARIANT* relation = nullptr;
    };
    struct Criteria {
        Criterion instance, service_type, label, create_time, modify_time;
        Criterion multicast_address = {nullptr, nullptr};
    };

    template <class Interface>
    HRESULT look_up(const Criteria& criteria, Interface** out) noexcept {
        return retval(out, [&] { return find(criteria); });
    }
    [[nodiscard]] ComPtr<QueueInfos> find(const Criteria& criteria) const;

    const interop::Computer computer_;
};

}  // namespace mqport::com
