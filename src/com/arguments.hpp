// Reads VARIANT arguments. Clients omit one with a null pointer, any VT_ERROR, Empty or Null, and
// pass numbers of any type, by value or by reference. `name` is for the error, which is E_INVALIDARG.
#pragma once

#include <mqport/owned.hpp>

#include "engine/handle.hpp"

namespace mqport::com {

/// A copy that is not a reference. It is Empty if the argument was omitted. A string ends at its first null,
/// so it may be a plain L"...".
Variant argument_value(const char* name, const VARIANT* argument);
/// The same, but a string must be a true BSTR, and keeps its length.
Variant whole_argument_value(const char* name, const VARIANT* argument);
[[noreturn]] void refuse_type(const char* name, const VARIANT& value, const char* wanted);

bool flag_argument(const char* name, const VARIANT* argument, bool omitted = false);
/// Takes 32 bits, signed or unsigned, so INFINITE may be -1 or 0xFFFFFFFF.
std::uint32_t dword_argument(const char* name, const VARIANT* argument, std::uint32_t omitted);
/// Empty if omitted; 0 and False count as omitted too.
engine::Text text_argument(const char* name, const VARIANT* argument);
engine::Bytes bytes_argument(const char* name, const VARIANT& argument);
std::int64_t integer_of(const char* name, const VARIANT& value);
/// Takes a date in local time, or anything that converts to one, and gives seconds since 1970 UTC.
std::int64_t seconds_of_local_date(const char* name, const VARIANT& value);
/// The object in a VT_DISPATCH or VT_UNKNOWN; otherwise null.
IUnknown* object_in(const VARIANT& value) noexcept;

/// A number or a decimal string, and not 0.
std::uint64_t lookup_id_argument(const VARIANT& argument);
/// An MSMQTransaction, an ITransaction or one of the MQTRANSACTION constants.
engine::Enlistment transaction_argument(const VARIANT* argument, const engine::Handle* source = nullptr);
/// Throws MQ_ERROR_ILLEGAL_PROPERTY_VALUE unless `text` is a GUID in braces.
engine::Guid guid_property(const char* name, BSTR text);

}  // namespace mqport::com
