#include "property_set.hpp"

#include <exception>

#include "engine/catalog.hpp"
#include "interop/guid.hpp"

namespace mqport::capi {

std::string type_name(VARTYPE type) {
    switch (type) {
        case VT_EMPTY: return "VT_EMPTY";
        case VT_NULL: return "VT_NULL";
        case VT_BOOL: return "VT_BOOL";
        case VT_UI1: return "VT_UI1";
        case VT_I2: return "VT_I2";
        case VT_UI2: return "VT_UI2";
        case VT_I4: return "VT_I4";
        case VT_UI4: return "VT_UI4";
        case VT_I8: return "VT_I8";
        case VT_UI8: return "VT_UI8";
        case VT_CLSID: return "VT_CLSID";
        case VT_LPWSTR: return "VT_LPWSTR";
        case VT_BLOB: return "VT_BLOB";
        case byte_vector: return "VT_VECTOR | VT_UI1";
        case text_vector: return "VT_VECTOR | VT_LPWSTR";
        case variant_vector: return "VT_VECTOR | VT_VARIANT";
        default: return fmt::format("{:#x}", type);
    }
}

void require_few_enough(DWORD count, const char* structure) {
    if (count > max_properties) {
        fail(MQ_ERROR_TOO_MANY_PROPERTIES, "The {} has {} properties. Give it at most {}.", structure, count,
             max_properties);
    }
}

bool is_number(VARTYPE type) noexcept { return type != VT_LPWSTR && type < VT_BLOB; }

void require_type(const Property& property, const PROPVARIANT& value, VARTYPE expected) {
    if (value.vt != expected) {
        fail(MQ_ERROR_ILLEGAL_PROPERTY_VT, "{} has the type {}. Set its vt to {}.", property.name,
             type_name(value.vt), type_name(expected));
    }
}

void fail_null_value(const Property& property) {
    fail(MQ_ERROR_ILLEGAL_PROPERTY_VALUE, "{} has a null pointer. Point it at a buffer.", property.name);
}

void write_number(VARTYPE type, std::int64_t number, PROPVARIANT& value) noexcept {
    value.vt = type;
    // In the union, a signed member overlays the unsigned one of its size.
    switch (type) {
        case VT_UI1: value.bVal = static_cast<UCHAR>(number); break;
        case VT_BOOL:
        case VT_I2:
        case VT_UI2: value.uiVal = static_cast<USHORT>(number); break;
        case VT_I4:
        case VT_UI4: value.ulVal = static_cast<ULONG>(number); break;
        default: value.hVal.QuadPart = number;
    }
}

Input::Input(const Property& property, const PROPVARIANT& value) : property_{property}, value_{value} {
    require_type(property, value, property.type);
}

std::int64_t Input::number() const noexcept {
    switch (value_.vt) {
        case VT_UI1: return value_.bVal;
        case VT_I2: return value_.iVal;
        case VT_UI2: return value_.uiVal;
        case VT_I4: return value_.lVal;
        default: return value_.ulVal;
    }
}

bool Input::flag() const { return engine::checked_flag(property_.name, number()); }

engine::Text Input::text() const {
    if (value_.pwszVal == nullptr) fail_null_value(property_);
    return read_text(value_.pwszVal);
}

engine::Guid Input::guid() const {
    if (value_.puuid == nullptr) fail_null_value(property_);
    return interop::to_engine(*value_.puuid);
}

std::span<const std::uint8_t> Input::bytes() const {
    const CAUB& vector = value_.caub;
    if (vector.pElems == nullptr && vector.cElems != 0) fail_null_value(property_);
    // Refused here to spare a copy. The bound is loose because WCHAR text may halve when stored as UTF-16.
    if (vector.cElems > engine::max_message_size / sizeof(char16_t) * sizeof(wchar_t)) {
        fail(MQ_ERROR_INSUFFICIENT_RESOURCES, "{} has {} bytes, and the limit for a message is {}. Split it.",
             property_.name, vector.cElems, engine::max_message_size);
    }
    return {vector.pElems, vector.cElems};
}

std::span<std::uint8_t> Input::id() const {
    const CAUB& vector = value_.caub;
    if (vector.cElems != sizeof(engine::Id)) {
        fail(MQ_ERROR_ILLEGAL_PROPERTY_SIZE, "{} has {} bytes. Give it exactly {}.", property_.name,
             vector.cElems, sizeof(engine::Id));
    }
    if (vector.pElems == nullptr) fail_null_value(property_);
    return {vector.pElems, vector.cElems};
}

PROPVARIANT* PropertySet::find(PROPID id) const noexcept {
    const auto found = std::ranges::find(ids_, id);
    return found == ids_.end() ? nullptr : values_ + (found - ids_.begin());
}

void PropertySet::set_status(std::size_t index, HRESULT status) const noexcept {
    if (statuses_ != nullptr) statuses_[index] = status;
}

HRESULT PropertySet::record_statuses(engine::FunctionRef<HRESULT(std::size_t)> status_of) const {
    std::exception_ptr first_error;
    HRESULT result = MQ_OK;
    for (std::size_t index = 0; index < size(); ++index) {
        try {
            const HRESULT status = status_of(index);
            set_status(index, status);
            if (status != MQ_OK) result = MQ_INFORMATION_PROPERTY;
        } catch (...) {
            set_status(index, interop::hresult_from_current_exception());
            if (!first_error) first_error = std::current_exception();
        }
    }
    if (first_error) std::rethrow_exception(first_error);
    return result;
}

void PropertySet::fail_unknown_id(std::size_t index) const {
    fail(MQ_ERROR_ILLEGAL_PROPID,
         "aPropID[{}] of the {} is {}, which this call does not know. Check it and cProp.", index, structure_,
         ids_[index]);
}

}  // namespace mqport::capi
