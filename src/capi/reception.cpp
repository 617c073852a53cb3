#include "reception.hpp"

#include "interop/guid.hpp"

namespace mqport::capi {
namespace {

PropertySet optional_message_set(MQMSGPROPS* properties) {
    MQMSGPROPS none{};
    return message_set(properties != nullptr ? properties : &none);
}

}  // namespace

Reception::Reception(MQMSGPROPS* properties)
    : set_{optional_message_set(properties)},
      wants_body_{set_.find(PROPID_M_BODY) != nullptr || set_.find(PROPID_M_BODY_SIZE) != nullptr} {
    slots_.reserve(set_.size());
    warning_ = set_.visit_each(message_properties(), [&](const MessageProperty& property, std::size_t index) {
        if (property.get == nullptr) return MQ_INFORMATION_PROPERTY_IGNORED;
        slots_.push_back({&property, index, checked_capacity(property, set_.value(index))});
        return MQ_OK;
    });
}

std::optional<DWORD> Reception::checked_capacity(const MessageProperty& property,
                                                 const PROPVARIANT& value) const {
    if (value.vt == VT_NULL && is_number(property.type)) return std::nullopt;
    const Input input{property, value};
    if (property.type == VT_CLSID && value.puuid == nullptr) fail_null_value(property);
    if (property.too_small == MQ_OK) {
        return property.type == byte_vector ? std::optional{static_cast<DWORD>(input.id().size())}
                                            : std::nullopt;
    }
    if (property.type == byte_vector) {
        if (value.caub.pElems == nullptr && value.caub.cElems != 0) fail_null_value(property);
        return value.caub.cElems;
    }
    const PROPVARIANT* length = set_.find(property.length.id);
    if (length == nullptr) {
        fail(MQ_ERROR_INSUFFICIENT_PROPERTIES, "The buffer of {} has no length. Add {}.", property.name,
             property.length.name);
    }
    require_type(property.length, *length, VT_UI4);
    if (value.pwszVal == nullptr && length->ulVal != 0) fail_null_value(property);
    return length->ulVal;
}

bool Reception::prepare(const engine::StoredMessage& stored) {
    message_ = stored.unpack();
    body_ = wants_body_ && has_text_body(message_) ? text_body_for(width_, message_) : message_.body;
    const Arrival arrival{message_, body_, width_};
    return std::ranges::all_of(
        slots_, [&](const Slot& slot) { return slot.holds(slot.property->get(arrival), width_); });
}

void Reception::write(const Slot& slot, const Field& field) const noexcept {
    PROPVARIANT& value = set_.value(slot.index);
    if (const auto* number = get_if<std::int64_t>(&field)) {
        write_number(slot.property->type, *number, value);
    } else if (const auto* guid = get_if<engine::Guid>(&field)) {
        *value.puuid = interop::to_guid(*guid);
    } else if (const auto* text = get_if<engine::TextView>(&field)) {
        TextBuffer{width_, value.pwszVal, *slot.capacity}.write(*text);
    } else if (const auto* bytes = get_if<ByteView>(&field)) {
        std::copy_n(bytes->begin(), std::min<std::size_t>(bytes->size(), *slot.capacity), value.caub.pElems);
    }
}

HRESULT Reception::deliver() const {
    const Arrival arrival{message_, body_, width_};
    const Slot* first_short = nullptr;
    for (const Slot& slot : slots_) {
        const Field field = slot.property->get(arrival);
        write(slot, field);
        if (slot.holds(field, width_)) continue;
        set_.set_status(slot.index, slot.property->too_small);
        if (first_short == nullptr) first_short = &slot;
    }
    if (first_short == nullptr) return warning_;
    const MessageProperty& property = *first_short->property;
    fail(property.too_small,
         "{} needs {} {}, and its buffer holds {}. The message is still queued: enlarge the buffer to {} and "
         "read again.",
         property.name, length_of(property.get(arrival), width_),
         property.type == VT_LPWSTR ? "WCHARs" : "bytes", *first_short->capacity, property.length.name);
}

}  // namespace mqport::capi
