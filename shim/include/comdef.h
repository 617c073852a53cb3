// The compiler COM support classes: _com_error, and everything in comip.h and comutil.h.
#pragma once

#include <comip.h>
#include <comutil.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cstdio>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is a type.
#define _COM_SMARTPTR_TYPEDEF(Interface, iid) typedef _com_ptr_t<_com_IIID<Interface, &iid>> Interface##Ptr

_COM_SMARTPTR_TYPEDEF(IUnknown, __uuidof(IUnknown));
_COM_SMARTPTR_TYPEDEF(IClassFactory, __uuidof(IClassFactory));
_COM_SMARTPTR_TYPEDEF(IDispatch, __uuidof(IDispatch));
_COM_SMARTPTR_TYPEDEF(IEnumVARIANT, __uuidof(IEnumVARIANT));
_COM_SMARTPTR_TYPEDEF(IErrorInfo, __uuidof(IErrorInfo));
_COM_SMARTPTR_TYPEDEF(ICreateErrorInfo, __uuidof(ICreateErrorInfo));
_COM_SMARTPTR_TYPEDEF(ISupportErrorInfo, __uuidof(ISupportErrorInfo));
_COM_SMARTPTR_TYPEDEF(IConnectionPoint, __uuidof(IConnectionPoint));
_COM_SMARTPTR_TYPEDEF(IConnectionPointContainer, __uuidof(IConnectionPointContainer));
_COM_SMARTPTR_TYPEDEF(IEnumConnectionPoints, __uuidof(IEnumConnectionPoints));
_COM_SMARTPTR_TYPEDEF(IEnumConnections, __uuidof(IEnumConnections));
_COM_SMARTPTR_TYPEDEF(IPersist, __uuidof(IPersist));
_COM_SMARTPTR_TYPEDEF(IPersistStream, __uuidof(IPersistStream));
_COM_SMARTPTR_TYPEDEF(IPersistStreamInit, __uuidof(IPersistStreamInit));
_COM_SMARTPTR_TYPEDEF(IStream, __uuidof(IStream));

class MQPORT_API _com_error {
public:
    _com_error(HRESULT code, IErrorInfo* info = nullptr, bool add_reference = false) noexcept
        : code_{code}, info_{info} {
        if (info_ && add_reference) info_->AddRef();
    }
    _com_error(const _com_error& other) noexcept : _com_error{other.code_, other.info_, true} {}
    _com_error& operator=(_com_error other) noexcept {
        code_ = other.code_;
        std::swap(info_, other.info_);
        return *this;
    }
    virtual ~_com_error();

    HRESULT Error() const noexcept { return code_; }
    WORD WCode() const noexcept { return HRESULTToWCode(code_); }

    // Adds a reference, which the caller releases.
    IErrorInfo* ErrorInfo() const noexcept { return mqport::ComPtr<IErrorInfo>{info_}.detach(); }
    _bstr_t Description() const { return {ask(&IErrorInfo::GetDescription), false}; }
    _bstr_t Source() const { return {ask(&IErrorInfo::GetSource), false}; }
    _bstr_t HelpFile() const { return {ask(&IErrorInfo::GetHelpFile), false}; }
    DWORD HelpContext() const noexcept { return ask(&IErrorInfo::GetHelpContext); }
    ::GUID GUID() const noexcept { return ask(&IErrorInfo::GetGUID); }

    // Wide under UNICODE. A template, so that files compiled with and without it can share a program.
#ifdef UNICODE
    template <class Char = wchar_t>
#else
    template <class Char = char>
#endif
    const Char* ErrorMessage() const noexcept {
        if (const char* known = known_message()) {
            std::snprintf(narrow_message_.data(), message_capacity, "%s", known);
        } else if (WCode() != 0) {
            std::snprintf(narrow_message_.data(), message_capacity, "IDispatch error #%d", WCode());
        } else {
            std::snprintf(narrow_message_.data(), message_capacity, "Unknown error 0x%08X",
                          static_cast<ULONG>(code_));
        }
        if constexpr (std::is_same_v<Char, char>) {
            return narrow_message_.data();
        } else {
            std::copy(narrow_message_.begin(), narrow_message_.end(), wide_message_.begin());
            return wide_message_.data();
        }
    }

    static HRESULT WCodeToHRESULT(WORD code) noexcept { return std::min(first_wcode + code, last_wcode); }
    static WORD HRESULTToWCode(HRESULT code) noexcept {
        return static_cast<WORD>(code >= first_wcode && code <= last_wcode ? code - first_wcode : 0);
    }

private:
    static constexpr HRESULT first_wcode = MAKE_HRESULT(SEVERITY_ERROR, FACILITY_ITF, 0x200);
    static constexpr HRESULT last_wcode = MAKE_HRESULT(SEVERITY_ERROR, FACILITY_ITF, 0xFFFF);
    static constexpr std::size_t message_capacity = 64;

    template <class Value>
    Value ask(HRESULT (IErrorInfo::*getter)(Value*)) const noexcept {
        Value value{};
        return info_ && SUCCEEDED((info_->*getter)(&value)) ? value : Value{};
    }

    const char* known_message() const noexcept;

    HRESULT code_;
    IErrorInfo* info_;
    mutable std::array<char, message_capacity> narrow_message_{};
    mutable std::array<wchar_t, message_capacity> wide_message_{};
};
