// MSMQCollection: [MC-MQAC] 3.15.
#pragma once

#include "results.hpp"

namespace mqport::com {

/// It never changes, so it needs no lock.
class Collection final : public Implements<IMSMQCollection> {
public:
    struct Element {
        engine::TextView key;
        Variant value;
    };

    /// The keys must be literals.
    explicit Collection(std::vector<Element> elements = {}) noexcept : elements_{std::move(elements)} {}

    STDMETHODIMP Item(VARIANT* key, VARIANT* out) noexcept override;
    STDMETHODIMP get_Count(LONG* out) noexcept override;
    STDMETHODIMP _NewEnum(IUnknown** out) noexcept override;

private:
    [[nodiscard]] const Variant& find(const VARIANT& key) const;

    const std::vector<Element> elements_;
};

}  // namespace mqport::com
