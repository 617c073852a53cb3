// The properties of queues and computers, for which the library allocates and the caller calls MQFreeMemory.
#pragma once

#include <boost/variant2/variant.hpp>

#include "engine/management.hpp"
#include "property_set.hpp"

namespace mqport::capi {

/// A value that has only a type: VT_NULL or VT_EMPTY.
struct Absent {
    VARTYPE type = VT_NULL;
};
using Datum =
    boost::variant2::variant<Absent, std::int64_t, engine::Text, engine::Guid, std::vector<engine::Text>,
                             engine::Sequence, std::vector<engine::ReceiveInfo>>;

/// A row of a table of properties that are read from a `Source`.
template <class Source>
struct Readable : Property {
    /// Null for a property that is refused.
    Datum (*get)(Source&) = nullptr;
};

/// Frees its value unless it is handed over, so that a call which fails gives the caller nothing to free.
class OwnedValue {
public:
    /// A number is given the type `type`. Any other datum has a type of its own.
    OwnedValue(VARTYPE type, const Datum& datum);
    OwnedValue(OwnedValue&& other) noexcept : value_{std::exchange(other.value_, {})} {}
    OwnedValue& operator=(OwnedValue&&) = delete;
    ~OwnedValue() { PropVariantClear(&value_); }

    [[nodiscard]] const PROPVARIANT& get() const noexcept { return value_; }
    PROPVARIANT detach() noexcept { return std::exchange(value_, {}); }

private:
    OwnedValue() = default;

    PROPVARIANT value_{};
};

[[noreturn]] void fail_unsupported(const Property& property);
/// Throws unless `slot` can take the value: it is VT_NULL, a number of the right type or a VT_CLSID buffer.
void require_receptive(const Property& property, const PROPVARIANT& slot);
void hand_over(OwnedValue& value, PROPVARIANT& slot) noexcept;

/// Fills every property in `set`, or none.
template <class Table, class Source>
HRESULT get_properties(const PropertySet& set, const Table& table, Source& source) {
    std::vector<std::optional<OwnedValue>> values(set.size());
    const HRESULT result = set.visit_each(table, [&](const auto& property, std::size_t index) {
        if (property.get == nullptr) fail_unsupported(property);
        require_receptive(property, set.value(index));
        values[index].emplace(property.type, property.get(source));
        return MQ_OK;
    });
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index]) hand_over(*values[index], set.value(index));
    }
    return result;
}

}  // namespace mqport::capi
