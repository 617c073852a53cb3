#pragma once

#include <comdef.h>
#include <fmt/core.h>

#include <comkit/implements.hpp>
#include <mqport/owned.hpp>
#include <ostream>
#include <string>

#include "support/catch.hpp"

using mqport::Bstr;
using mqport::ComPtr;
using mqport::SafeArray;
using mqport::Variant;

// Prints an HRESULT with its meaning.
struct Hr {
    HRESULT code;

    bool operator==(const Hr&) const = default;
    friend std::ostream& operator<<(std::ostream& out, Hr hr) {
        return out << fmt::format("{} ({:#010X})", _com_error{hr.code}.ErrorMessage(),
                                  static_cast<ULONG>(hr.code));
    }
};

#define CHECK_HR(call, expected) CHECK(Hr{call} == Hr{expected})
#define REQUIRE_OK(call) REQUIRE(Hr{call} == Hr{S_OK})

// An object whose only member is its default value.
class Widget final : public mqport::Implements<IDispatch> {
public:
    STDMETHODIMP GetTypeInfoCount(UINT*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP GetTypeInfo(UINT, LCID, ITypeInfo**) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP GetIDsOfNames(REFIID, LPOLESTR*, UINT, LCID, DISPID*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP Invoke(DISPID id, REFIID, LCID, WORD, DISPPARAMS*, VARIANT* result, EXCEPINFO*,
                        UINT*) noexcept override {
        return id == DISPID_VALUE && value.vt != VT_EMPTY ? VariantCopy(result, &value)
                                                          : DISP_E_MEMBERNOTFOUND;
    }

    ULONG references() noexcept {
        AddRef();
        return Release();
    }

    Variant value;
};

// Built in, as "Test.Widget".
struct WidgetClass;
MQPORT_DECLARE_UUID(WidgetClass, 0x01234567, 0x89AB, 0xCDEF, 0x00, 0x1A, 0x02, 0x03, 0x04, 0x05, 0x06, 0xF7);

template <class Body>
HRESULT thrown_by(Body body) {
    try {
        body();
        return S_OK;
    } catch (const _com_error& error) {
        return error.Error();
    }
}
