#include "owned_value.hpp"

#include <cstddef>
#include <cstring>

#include "interop/guid.hpp"

namespace mqport::capi {
namespace {

// Each store() leaves its value fit for PropVariantClear at every point where it can throw.

/// Zeroed, and null for a count of 0.
template <class T>
T* allocate(std::size_t count = 1) {
    if (count == 0) return nullptr;
    void* memory = CoTaskMemAlloc(count * sizeof(T));
    if (memory == nullptr) throw std::bad_alloc{};
    return static_cast<T*>(std::memset(memory, 0, count * sizeof(T)));
}

template <class Vector, class Items, class Convert>
void store_vector(VARTYPE element_type, const Items& items, Convert convert, PROPVARIANT& value,
                  Vector PROPVARIANT::*member) {
    using Element = std::remove_pointer_t<decltype(Vector::pElems)>;
    value.*member = {static_cast<ULONG>(items.size()), allocate<Element>(items.size())};
    value.vt = VT_VECTOR | element_type;
    std::ranges::transform(items, (value.*member).pElems, convert);
}

void store(const Absent& absent, PROPVARIANT& value) { value.vt = absent.type; }

void store(const engine::Text& text, PROPVARIANT& value) {
    value.pwszVal = allocate_text(text);
    value.vt = VT_LPWSTR;
}

void store(const engine::Guid& guid, PROPVARIANT& value) {
    value.puuid = allocate<GUID>();
    *value.puuid = interop::to_guid(guid);
    value.vt = VT_CLSID;
}

void store(const std::vector<engine::Text>& texts, PROPVARIANT& value) {
    store_vector(VT_LPWSTR, texts, allocate_text, value, &PROPVARIANT::calpwstr);
}

void store(const engine::Sequence& sequence, PROPVARIANT& value) {
    auto* info = allocate<SEQUENCE_INFO>();
    *info = {static_cast<LONGLONG>(sequence.id), sequence.number, sequence.previous};
    value.blob = {sizeof *info, reinterpret_cast<BYTE*>(info)};
    value.vt = VT_BLOB;
}

/// [MS-MQMQ] 2.3.12.24: six vectors, each with an element for every sender.
void store(const std::vector<engine::ReceiveInfo>& streams, PROPVARIANT& value) {
    using Stream = engine::ReceiveInfo;
    constexpr ULONG columns = 6;
    value.capropvar = {columns, allocate<PROPVARIANT>(columns)};
    value.vt = variant_vector;
    PROPVARIANT* next = value.capropvar.pElems;
    const auto add = [&](VARTYPE type, auto member, auto convert) {
        store_vector(type, streams, convert, *next++, member);
    };
    add(VT_LPWSTR, &PROPVARIANT::calpwstr,
        [](const Stream& each) { return allocate_text(each.format_name); });
    add(VT_CLSID, &PROPVARIANT::cauuid, [](const Stream& each) { return interop::to_guid(each.sender); });
    add(VT_UI8, &PROPVARIANT::cauh,
        [](const Stream& each) { return ULARGE_INTEGER{.QuadPart = each.sequence_id}; });
    add(VT_UI4, &PROPVARIANT::caul, &Stream::number);
    add(VT_I4, &PROPVARIANT::cal,
        [](const Stream& each) { return static_cast<LONG>(seconds_of(each.last_access_time)); });
    add(VT_UI4, &PROPVARIANT::caul, &Stream::reject_count);
}

}  // namespace

// It delegates so that the destructor runs if it throws.
OwnedValue::OwnedValue(VARTYPE type, const Datum& datum) : OwnedValue{} {
    visit(
        [&]<class T>(const T& content) {
            if constexpr (std::is_integral_v<T>) {
                write_number(type, content, value_);
            } else {
                store(content, value_);
            }
        },
        datum);
}

void fail_unsupported(const Property& property) {
    fail(MQ_ERROR_UNSUPPORTED_OPERATION, "{} is not supported. Leave it out.", property.name);
}

void require_receptive(const Property& property, const PROPVARIANT& slot) {
    if (slot.vt == VT_NULL) return;
    const bool may_be_typed = is_number(property.type) || property.type == VT_CLSID;
    require_type(property, slot, may_be_typed ? property.type : VARTYPE{VT_NULL});
    if (slot.vt == VT_CLSID && slot.puuid == nullptr) fail_null_value(property);
}

void hand_over(OwnedValue& value, PROPVARIANT& slot) noexcept {
    if (slot.vt == VT_CLSID) {
        *slot.puuid = *value.get().puuid;
    } else {
        // Only the part in use: .NET programs that want one number often declare a shorter PROPVARIANT.
        constexpr std::size_t scalar_size = offsetof(PROPVARIANT, uhVal) + sizeof(ULARGE_INTEGER);
        const PROPVARIANT whole = value.detach();
        const bool is_counted = whole.vt == VT_BLOB || (whole.vt & VT_VECTOR) != 0;
        std::memcpy(&slot, &whole, is_counted ? sizeof whole : scalar_size);
    }
}

}  // namespace mqport::capi

void MQFreeMemory(PVOID memory) noexcept { CoTaskMemFree(memory); }
