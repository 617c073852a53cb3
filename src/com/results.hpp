// How members hand back values and failures.
#pragma once

#include <idl/dispatch_tables.hpp>
#include <vector>

#include "engine/text.hpp"
#include "interop/errors.hpp"
#include "interop/text.hpp"

namespace mqport::com {

using interop::boundary;
using interop::Failure;

/// A number keeps its bits, so an unsigned INFINITE reads as -1.
template <std::integral Out, class Value>
void hand_over(Out* out, Value value) noexcept {
    *out = static_cast<Out>(value);
}
inline void hand_over(BSTR* out, engine::TextView text) { *out = interop::to_bstr(text).detach(); }
inline void hand_over(VARIANT* out, Variant value) noexcept { *out = value.detach(); }
template <class Interface, class Class>
void hand_over(Interface** out, ComPtr<Class> object) noexcept {
    *out = object.detach();
}

[[noreturn]] void refuse_null_result(HRESULT code = E_INVALIDARG);

/// Refuses a null pointer, clears *out, then runs the body inside boundary().
template <class Out, std::invocable Body>
HRESULT retval(Out* out, Body&& body) noexcept {
    return boundary([&] {
        if (!out) refuse_null_result();
        *out = Out{};
        hand_over(out, body());
    });
}

/// Sets the thread's error info and returns `code`.
HRESULT refuse(HRESULT code, const char* sentence) noexcept;
/// For a member that returns E_NOTIMPL on Windows too.
HRESULT not_implemented(const char* member) noexcept;
/// Clears a result that the member will never give.
template <class Out>
void clear(Out* out) noexcept {
    if (out) *out = Out{};
}
/// The Properties member of every object.
HRESULT no_properties(IDispatch** out) noexcept;
[[noreturn]] void refuse_ads_path();

constexpr VARIANT_BOOL variant_bool(bool value) noexcept { return value ? VARIANT_TRUE : VARIANT_FALSE; }
/// A VT_DATE in local time, in whole seconds.
Variant local_date(engine::TimePoint time);
/// An array of VARIANTs, the only kind that VBScript can index.
Variant variant_array(std::vector<Variant> elements);
Variant string_array(const std::vector<engine::Text>& strings);

}  // namespace mqport::com
