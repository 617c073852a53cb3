#include "capi/utf16_functions.hpp"

#include <mqport/owned.hpp>
#include <new>

#include "caller_text.hpp"
#include "interop/text.hpp"

namespace mqport::capi {
namespace {

template <auto function, class Result, class... Arguments>
Result call_with_utf16(Arguments... arguments) noexcept {
    const Utf16Call call;
    return function(arguments...);
}

// The structures already have the layouts of 64-bit Windows, so none is copied.
static_assert(sizeof(void*) != 8 ||
              (sizeof(PROPVARIANT) == 24 && sizeof(OVERLAPPED) == 32 && sizeof(MQMSGPROPS) == 32 &&
               sizeof(MQPROPERTYRESTRICTION) == 32 && sizeof(SEQUENCE_INFO) == 16));

#define MQPORT_ENTRY(name, count) call_with_utf16<name>,
constexpr Utf16Functions utf16_table{MQPORT_UTF16_FUNCTIONS(MQPORT_ENTRY)};
#undef MQPORT_ENTRY

}  // namespace
}  // namespace mqport::capi

const mqport::capi::Utf16Functions* mqport_utf16_functions() noexcept { return &mqport::capi::utf16_table; }

LPWSTR MQPortGetErrorText() noexcept {
    mqport::ComPtr<IErrorInfo> error;
    mqport::Bstr sentence;
    if (GetErrorInfo(0, error.put()) != S_OK || FAILED(error->GetDescription(sentence.put()))) return nullptr;
    try {
        return mqport::capi::allocate_text(mqport::interop::text_of(sentence.get()));
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}
