// A caller's MQMSGPROPS, MQQUEUEPROPS or the like, and the values in it.
#pragma once

#include <algorithm>
#include <string>

#include "arguments.hpp"

namespace mqport::capi {

/// [MS-MQMQ] 2.4, MQ_ERROR_TOO_MANY_PROPERTIES.
inline constexpr DWORD max_properties = 128;
inline constexpr VARTYPE byte_vector = VT_VECTOR | VT_UI1;
inline constexpr VARTYPE text_vector = VT_VECTOR | VT_LPWSTR;
inline constexpr VARTYPE variant_vector = VT_VECTOR | VT_VARIANT;

/// The start of a row in any table of properties. The tables in docs/propids.md are made from these rows.
struct Property {
    PROPID id = 0;
    const char* name = "";
    VARTYPE type = VT_EMPTY;
};
#define MQPORT_PROPERTY(id, type) (Property{id, #id, type})

/// Null if `table` has no such property.
template <class Table>
const typename Table::value_type* find_property(const Table& table, PROPID id) noexcept {
    const auto found = std::ranges::find(table, id, &Property::id);
    return found == table.end() ? nullptr : &*found;
}

/// As a program spells it, such as "VT_UI4".
std::string type_name(VARTYPE type);

void require_few_enough(DWORD count, const char* structure);

/// Whether a value of this type is held in the PROPVARIANT itself.
bool is_number(VARTYPE type) noexcept;
void require_type(const Property& property, const PROPVARIANT& value, VARTYPE expected);
[[noreturn]] void fail_null_value(const Property& property);
/// Sets `value.vt` too.
void write_number(VARTYPE type, std::int64_t number, PROPVARIANT& value) noexcept;

/// A value that the caller supplies. The constructor checks its type, and each getter its pointer.
class Input {
public:
    Input(const Property& property, const PROPVARIANT& value);

    [[nodiscard]] std::int64_t number() const noexcept;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] engine::Text text() const;
    [[nodiscard]] engine::Guid guid() const;
    [[nodiscard]] std::span<const std::uint8_t> bytes() const;
    /// The caller's buffer for a message, correlation or transaction id, which must have 20 bytes.
    [[nodiscard]] std::span<std::uint8_t> id() const;

private:
    const Property& property_;
    const PROPVARIANT& value_;
};

/// Points to the caller's arrays, so the structure that named them need not outlive it.
class PropertySet {
public:
    /// Throws `if_malformed` for a null structure or array. Only a set of message properties may be empty.
    template <class Structure>
    PropertySet(Structure* set, const char* structure, HRESULT if_malformed) : structure_{structure} {
        constexpr DWORD fewest = std::is_same_v<Structure, MQMSGPROPS> ? 0 : 1;
        if (set == nullptr) fail(if_malformed, "The pointer to the {} is null. Pass one.", structure);
        if (set->cProp < fewest)
            fail(if_malformed, "The {} has a cProp of 0. Give it a property.", structure);
        if (set->cProp > 0 && (set->aPropID == nullptr || set->aPropVar == nullptr))
            fail(if_malformed, "The {} has a null aPropID or aPropVar. Set both.", structure);
        require_few_enough(set->cProp, structure);
        ids_ = {set->aPropID, set->cProp};
        values_ = set->aPropVar;
        statuses_ = set->aStatus;
    }

    [[nodiscard]] std::size_t size() const noexcept { return ids_.size(); }
    [[nodiscard]] PROPVARIANT& value(std::size_t index) const noexcept { return values_[index]; }
    /// The first value with this id, or null.
    [[nodiscard]] PROPVARIANT* find(PROPID id) const noexcept;
    void set_status(std::size_t index, HRESULT status) const noexcept;

    /// Calls `visit(row, index)` for each property but duplicates, and records the status that it returns or
    /// throws. Then throws the first error, or returns MQ_INFORMATION_PROPERTY after a warning, or MQ_OK.
    template <class Table, class Visit>
    HRESULT visit_each(const Table& table, Visit visit) const {
        return record_statuses([&](std::size_t index) -> HRESULT {
            const auto* row = find_property(table, ids_[index]);
            if (row == nullptr) fail_unknown_id(index);
            if (find(row->id) != &value(index)) return MQ_INFORMATION_DUPLICATE_PROPERTY;
            return visit(*row, index);
        });
    }

private:
    [[nodiscard]] HRESULT record_statuses(engine::FunctionRef<HRESULT(std::size_t)> status_of) const;
    [[noreturn]] void fail_unknown_id(std::size_t index) const;

    const char* structure_;
    std::span<const PROPID> ids_;
    PROPVARIANT* values_ = nullptr;
    HRESULT* statuses_ = nullptr;
};

}  // namespace mqport::capi
