// Part of comutil.h: _bstr_t.
#pragma once

#include <atomic>
#include <compare>
#include <iosfwd>
#include <memory>
#include <mqport/com_util.hpp>
#include <mqport/owned.hpp>

// Copies share one string, so a pointer taken from a temporary copy lives as long as the original.
class _bstr_t {
public:
    _bstr_t() noexcept = default;
    _bstr_t(const char* utf8) { Attach(_com_util::ConvertStringToBSTR(utf8)); }
    _bstr_t(const wchar_t* text) { Attach(text ? allocated(SysAllocString(text)) : nullptr); }
    _bstr_t(BSTR string, bool make_copy) { Attach(make_copy ? duplicate(string) : string); }
    _bstr_t(const VARIANT& value) {
        mqport::Variant text;
        _com_util::CheckError(VariantChangeType(&text, &value, 0, VT_BSTR));
        Attach(text.detach().bstrVal);
    }
    // Gives `_bstr_t(42L)` its meaning.
    explicit _bstr_t(const _variant_t& value);
    template <mqport::detail::PropertyFor<_bstr_t> Proxy>
    _bstr_t(Proxy& property) : _bstr_t{property.mqport_read()} {}
    template <mqport::detail::AtlText Text>
    _bstr_t(const Text& text) : _bstr_t{static_cast<typename Text::mqport_text>(text)} {}
    template <mqport::detail::AtlBstr Text>
    _bstr_t& operator=(const Text& text) {
        Assign(text.m_str);
        return *this;
    }

    operator const wchar_t*() const noexcept { return wide(); }
    operator wchar_t*() const noexcept { return wide(); }
    operator const char*() const { return narrow(); }
    operator char*() const { return narrow(); }
    explicit operator bool() const noexcept { return wide() != nullptr; }
    bool operator!() const noexcept { return wide() == nullptr; }

    unsigned int length() const noexcept { return SysStringLen(wide()); }
    BSTR copy(bool make_copy = true) const { return make_copy ? duplicate(wide()) : wide(); }

    void Assign(BSTR string) { Attach(duplicate(string)); }
    void Attach(BSTR string) {
        mqport::Bstr owned;
        owned.attach(string);
        shared_ = string ? share(std::move(owned)) : nullptr;
    }
    BSTR Detach() { return std::exchange(GetBSTR(), nullptr); }

    // The caller may write through the result, so this object stops sharing.
    BSTR& GetBSTR() {
        if (shared_.use_count() != 1) {
            mqport::Bstr own;
            own.attach(duplicate(wide()));
            shared_ = share(std::move(own));
        }
        delete[] shared_->narrow.exchange(nullptr);
        return shared_->wide;
    }
    BSTR* GetAddress() {
        shared_ = share({});
        return &shared_->wide;
    }

    _bstr_t& operator+=(const _bstr_t& tail) { return *this = *this + tail; }

    // Templates, so that text on either side is an exact match and is never compared as a pointer.
    template <class Other>
        requires std::is_convertible_v<const Other&, _bstr_t>
    _bstr_t operator+(const Other& tail) const {
        return joined(*this, tail);
    }
    friend _bstr_t operator+(const char* head, const _bstr_t& tail) { return joined(head, tail); }
    friend _bstr_t operator+(const wchar_t* head, const _bstr_t& tail) { return joined(head, tail); }

    template <class Other>
        requires std::is_convertible_v<const Other&, _bstr_t> && (!std::is_base_of_v<VARIANT, Other>)
    std::strong_ordering operator<=>(const Other& other) const {
        return compare(other);
    }
    template <class Other>
        requires std::is_convertible_v<const Other&, _bstr_t> && (!std::is_base_of_v<VARIANT, Other>)
    bool operator==(const Other& other) const {
        return std::is_eq(compare(other));
    }

    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                        const _bstr_t& text) {
        return text ? out << static_cast<const Char*>(text) : out;
    }

private:
    struct Shared {
        Shared() = default;
        Shared(const Shared&) = delete;
        Shared& operator=(const Shared&) = delete;
        ~Shared() {
            SysFreeString(wide);
            delete[] narrow.load();
        }

        BSTR wide = nullptr;
        // Made on first use. Atomic, because copies of a string may be read on several threads.
        std::atomic<char*> narrow = nullptr;
    };

    static BSTR allocated(BSTR string) {
        if (!string) _com_issue_error(E_OUTOFMEMORY);
        return string;
    }

    static BSTR duplicate(BSTR string) {
        if (!string) return nullptr;
        return allocated(
            SysAllocStringByteLen(reinterpret_cast<const char*>(string), SysStringByteLen(string)));
    }

    static std::shared_ptr<Shared> share(mqport::Bstr string) {
        try {
            auto shared = std::make_shared<Shared>();
            shared->wide = string.detach();
            return shared;
        } catch (const std::bad_alloc&) {
            _com_issue_error(E_OUTOFMEMORY);
        }
    }

    static _bstr_t joined(const _bstr_t& head, const _bstr_t& tail) {
        if (!head || !tail) return head ? head : tail;
        BSTR string = allocated(SysAllocStringLen(nullptr, head.length() + tail.length()));
        wmemcpy(string, head.wide(), head.length());
        wmemcpy(string + head.length(), tail.wide(), tail.length());
        return {string, false};
    }

    std::strong_ordering compare(const _bstr_t& other) const noexcept {
        return mqport::view_of(wide()) <=> mqport::view_of(other.wide());
    }

    BSTR wide() const noexcept { return shared_ ? shared_->wide : nullptr; }

    char* narrow() const {
        if (!wide()) return nullptr;
        char* known = shared_->narrow;
        if (known) return known;
        std::unique_ptr<char[]> made{_com_util::ConvertBSTRToString(wide())};
        return shared_->narrow.compare_exchange_strong(known, made.get()) ? made.release() : known;
    }

    std::shared_ptr<Shared> shared_;
};
