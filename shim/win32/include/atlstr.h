// CString, CStringA and CStringW. Narrow text is UTF-8, and its lengths and positions count bytes.
#pragma once

#include <atlbase.h>

#include <algorithm>
#include <climits>
#include <compare>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

// Through a program's own `...`, g++ would silently pass a CString's address for its text. clang refuses
// anyway.
#ifndef __clang__
#pragma GCC diagnostic error "-Wconditionally-supported"
#endif

namespace ATL {

template <class Char>
class CStringT;

namespace detail {
template <class T>
constexpr bool is_cstring = requires { typename T::PCXSTR; };

template <class T, class Char>
concept PointsTo = std::is_convertible_v<const T&, const Char*> && !std::is_null_pointer_v<T>;

/// A character, a pointer to text, or an object that gives one, in either width.
template <class T>
concept Text = mqport::detail::Character<T> || PointsTo<T, char> || PointsTo<T, wchar_t>;

template <class T>
concept VariantLike = std::is_base_of_v<VARIANT, T> || std::is_same_v<typename T::mqport_value, _variant_t>;
}  // namespace detail

// Copies share one string until one changes, so a pointer taken from a temporary copy lives as long as the
// original.
template <class Char>
class CStringT {
    using String = std::basic_string<Char>;
    using View = std::basic_string_view<Char>;

public:
    using XCHAR = Char;
    using PXSTR = Char*;
    using PCXSTR = const Char*;
    using YCHAR = std::conditional_t<std::is_same_v<Char, char>, wchar_t, char>;
    using PYSTR = YCHAR*;
    using PCYSTR = const YCHAR*;
    using mqport_printable = PCXSTR;
    using mqport_text = PCXSTR;

    CStringT() noexcept = default;
    CStringT(PCXSTR text) { assign(terminated(text)); }
    template <std::same_as<unsigned char> Byte>
    CStringT(const Byte* text) : CStringT{reinterpret_cast<const char*>(text)} {}
    template <detail::Text Source>
        requires(!std::is_base_of_v<CStringT, Source>)
    CStringT(const Source& source) {
        if constexpr (mqport::detail::Character<Source>) {
            assign(detail::converted<Char, Source>({&source, 1}));
        } else if constexpr (detail::is_cstring<Source>) {
            *this = CStringT(source.GetString(), source.GetLength());
        } else {
            using From = std::conditional_t<detail::PointsTo<Source, Char>, Char, YCHAR>;
            assign(detail::converted<Char>(terminated<From>(source)));
        }
    }
    template <detail::VariantLike Source>
    CStringT(const Source& value) {
        CComVariant text;
        detail::check(text.ChangeType(VT_BSTR, std::addressof(static_cast<const VARIANT&>(value))));
        assign(detail::converted<Char>(mqport::view_of(text.bstrVal)));
    }
    template <detail::Text Source>
    CStringT(const Source& source, int length) {
        if constexpr (mqport::detail::Character<Source>) {
            const CStringT letter(source);
            while (length-- > 0) Append(letter);
        } else {
            using From = std::conditional_t<detail::PointsTo<Source, Char>, Char, YCHAR>;
            assign(detail::converted<Char>(counted<From>(source, length)));
        }
    }

    operator PCXSTR() const noexcept { return GetString(); }
    PCXSTR GetString() const noexcept { return shared_ ? shared_->buffer.c_str() : nothing; }
    int GetLength() const noexcept { return shared_ ? shared_->length : 0; }
    int GetAllocLength() const noexcept { return shared_ ? static_cast<int>(shared_->buffer.size()) : 0; }
    bool IsEmpty() const noexcept { return GetLength() == 0; }
    void Empty() noexcept { shared_.reset(); }
    static int StringLength(PCXSTR text) noexcept { return static_cast<int>(terminated(text).size()); }

    // The terminator may be read.
    Char GetAt(int index) const {
        require(index >= 0 && index <= GetLength());
        return GetString()[index];
    }
    template <std::integral Index>
    Char operator[](Index index) const {
        return GetAt(static_cast<int>(index));
    }
    void SetAt(int index, Char letter) {
        require(index >= 0 && index < GetLength());
        GetBuffer()[index] = letter;
    }
    void SetString(PCXSTR text) { assign(terminated(text)); }
    void SetString(PCXSTR text, int length) { assign(counted(text, length)); }

    PXSTR GetBuffer(int capacity = 0) {
        require(capacity >= 0);
        String& buffer = own().buffer;
        if (capacity > GetAllocLength()) buffer.resize(static_cast<size_t>(capacity));
        return buffer.data();
    }
    PXSTR GetBufferSetLength(int length) {
        PXSTR buffer = GetBuffer(length);
        ReleaseBufferSetLength(length);
        return buffer;
    }
    void ReleaseBuffer(int length = -1) {
        ReleaseBufferSetLength(length == -1 ? StringLength(GetString()) : length);
    }
    void ReleaseBufferSetLength(int length) {
        require(length >= 0 && length <= GetAllocLength());
        GetBuffer()[length] = 0;
        shared_->length = length;
    }
    void Truncate(int length) {
        require(length <= GetLength());
        ReleaseBufferSetLength(length);
    }
    void Preallocate(int capacity) { GetBuffer(capacity); }
    void FreeExtra() { *this = of(view()); }

    void Append(const CStringT& text) { splice(GetLength(), 0, text.view()); }
    void Append(PCXSTR text, int length) { splice(GetLength(), 0, counted(text, length)); }
    void AppendChar(Char letter) { Append(&letter, 1); }
    CStringT& operator+=(const CStringT& text) {
        Append(text);
        return *this;
    }
    // A BYTE, or a character that arithmetic made an int.
    template <std::integral Number>
        requires(!mqport::detail::Character<Number>)
    CStringT& operator+=(Number letter) {
        return *this += static_cast<Char>(letter);
    }

    // These two return the new length.
    int Insert(int index, const CStringT& text) {
        splice(clamped(index), 0, text.view());
        return GetLength();
    }
    int Delete(int index, int count = 1) {
        splice(clamped(index), std::max(count, 0), {});
        return GetLength();
    }
    // These two return how many they found.
    int Replace(const CStringT& old_text, const CStringT& new_text) {
        if (old_text.IsEmpty()) return 0;
        String result;
        View rest = view();
        int count = 0;
        for (size_t at = 0; (at = rest.find(old_text.view())) != View::npos; ++count) {
            result.append(rest.substr(0, at)).append(new_text.view());
            rest.remove_prefix(at + old_text.view().size());
        }
        if (count > 0) assign(result.append(rest));
        return count;
    }
    int Remove(Char letter) { return Replace(letter, {}); }

    CStringT Mid(int first, int count = INT_MAX) const {
        return of(view().substr(static_cast<size_t>(clamped(first)), static_cast<size_t>(clamped(count))));
    }
    CStringT Left(int count) const { return Mid(0, count); }
    CStringT Right(int count) const { return Mid(GetLength() - clamped(count)); }
    CStringT SpanIncluding(PCXSTR set) const {
        return of(view().substr(0, view().find_first_not_of(terminated(set))));
    }
    CStringT SpanExcluding(PCXSTR set) const {
        return of(view().substr(0, view().find_first_of(terminated(set))));
    }
    // After the last token, returns nothing and sets `start` to -1.
    CStringT Tokenize(PCXSTR delimiters, int& start) const {
        require(start >= 0);
        const size_t first = view().find_first_not_of(terminated(delimiters), static_cast<size_t>(start));
        start = position(first);
        if (start < 0) return {};
        const View rest = view().substr(first);
        const View token = rest.substr(0, rest.find_first_of(terminated(delimiters)));
        start += static_cast<int>(token.size()) + 1;
        return of(token);
    }

    int Find(Char letter, int start = 0) const noexcept {
        return position(view().find(letter, static_cast<size_t>(start)));
    }
    int Find(PCXSTR text, int start = 0) const noexcept {
        return text ? position(view().find(text, static_cast<size_t>(start))) : -1;
    }
    int FindOneOf(PCXSTR set) const noexcept { return position(view().find_first_of(terminated(set))); }
    int ReverseFind(Char letter) const noexcept { return position(view().rfind(letter)); }

    CStringT& TrimLeft(const CStringT& set = " \t\n\v\f\r") {
        return assign(view().substr(std::min(view().find_first_not_of(set.view()), view().size())));
    }
    CStringT& TrimRight(const CStringT& set = " \t\n\v\f\r") {
        return assign(view().substr(0, view().find_last_not_of(set.view()) + 1));
    }
    CStringT& Trim() { return TrimRight().TrimLeft(); }
    CStringT& Trim(CStringT set) {
        return TrimRight(set).TrimLeft(set);
    }  // NOLINT(performance-unnecessary-value-param): it may be this string.
    CStringT& MakeUpper() { return map(std::towupper); }
    CStringT& MakeLower() { return map(std::towlower); }
    CStringT& MakeReverse() {
        CStringT<wchar_t> wide(*this);
        wchar_t* letters = wide.GetBuffer();
        std::reverse(letters, letters + wide.GetLength());
        return *this = wide;
    }

    int Compare(PCXSTR other) const noexcept { return sign(View{GetString()}.compare(terminated(other))); }
    int CompareNoCase(PCXSTR other) const {
        return CStringT{*this}.MakeLower().Compare(CStringT{other}.MakeLower());
    }
    int Collate(PCXSTR other) const {
        return sign(wcscoll(CStringT<wchar_t>{*this}, CStringT<wchar_t>{other}));
    }
    int CollateNoCase(PCXSTR other) const {
        return CStringT{*this}.MakeLower().Collate(CStringT{other}.MakeLower());
    }

    // Templates, so that text on either side is an exact match and is never compared as a pointer.
    template <detail::Text Other>
    bool operator==(const Other& other) const {
        return Compare(CStringT(other)) == 0;
    }
    template <detail::Text Other>
    std::strong_ordering operator<=>(const Other& other) const {
        return Compare(CStringT(other)) <=> 0;
    }
    template <detail::Text Other>
    CStringT operator+(const Other& tail) const {
        return CStringT{*this} += CStringT(tail);
    }
    template <detail::Text Other>
        requires(!detail::is_cstring<Other> && !std::is_same_v<Other, _bstr_t>)
    friend CStringT operator+(const Other& head, const CStringT& tail) {
        return CStringT(head) += tail;
    }
    template <class StreamChar, class Traits>
    friend std::basic_ostream<StreamChar, Traits>& operator<<(std::basic_ostream<StreamChar, Traits>& out,
                                                              const CStringT& text) {
        return out << CStringT<StreamChar>{text}.GetString();
    }

    // An argument may be a CString, even this one. A _bstr_t or a std::string is refused, as printf refuses
    // it.
    template <mqport::crt::Printable... Arguments>
    void Format(PCXSTR format, const Arguments&... arguments) {
        assign(detail::formatted(format, mqport::crt::printable(arguments)...));
    }
    template <mqport::crt::Printable... Arguments>
    void AppendFormat(PCXSTR format, const Arguments&... arguments) {
        splice(GetLength(), 0, detail::formatted(format, mqport::crt::printable(arguments)...));
    }
    void FormatV(PCXSTR format, va_list list) { assign(detail::formatted_list(format, list)); }
    void AppendFormatV(PCXSTR format, va_list list) {
        splice(GetLength(), 0, detail::formatted_list(format, list));
    }

    BSTR AllocSysString() const {
        const auto wide = detail::converted<wchar_t>(view());
        BSTR string = SysAllocStringLen(wide.data(), static_cast<UINT>(wide.size()));
        ATLENSURE_THROW(string, E_OUTOFMEMORY);
        return string;
    }
    BSTR SetSysString(BSTR* string) const {
        require(string != nullptr);
        SysFreeString(std::exchange(*string, AllocSysString()));
        return *string;
    }
    // windows.h may have made the name a macro, here and in the caller alike.
    BOOL GetEnvironmentVariable(PCXSTR name) {
        const char* value = getenv(CStringT<char>{name});
        return !(*this = CStringT(value)).IsEmpty();
    }

private:
    struct Shared {
        // Longer than the text once GetBuffer has made room.
        String buffer;
        int length = 0;
    };
    static constexpr Char nothing[1]{};

    static void require(bool valid) { ATLENSURE_THROW(valid, E_INVALIDARG); }
    static int position(size_t found) noexcept { return found == View::npos ? -1 : static_cast<int>(found); }
    static int sign(int order) noexcept { return std::clamp(order, -1, 1); }
    static CStringT of(View text) { return CStringT{}.assign(text); }
    template <class Letter>
    static std::basic_string_view<Letter> terminated(const Letter* text) noexcept {
        return text ? text : std::basic_string_view<Letter>{};
    }
    template <class Letter>
    static std::basic_string_view<Letter> counted(const Letter* text, int length) {
        require(length == 0 || (text && length > 0));
        return {text, static_cast<size_t>(length)};
    }

    View view() const noexcept { return {GetString(), static_cast<size_t>(GetLength())}; }
    int clamped(int index) const noexcept { return std::clamp(index, 0, GetLength()); }

    Shared& own() {
        if (shared_.use_count() != 1)
            shared_ = shared_ ? std::make_shared<Shared>(*shared_) : std::make_shared<Shared>();
        return *shared_;
    }

    void splice(int first, int count, View text) {
        ATLENSURE_THROW(text.size() < static_cast<size_t>(INT_MAX - GetLength()), E_OUTOFMEMORY);
        // The text may be part of this string.
        const String inserted{text};
        auto& [buffer, length] = own();
        buffer.resize(static_cast<size_t>(length));
        buffer.replace(static_cast<size_t>(first), static_cast<size_t>(count), inserted);
        length = static_cast<int>(buffer.size());
    }

    CStringT& assign(View text) {
        splice(0, GetLength(), text);
        return *this;
    }

    CStringT& map(wint_t (*change)(wint_t)) {
        PXSTR letters = GetBuffer();
        std::transform(letters, letters + GetLength(), letters, [&](Char letter) {
            const auto code = static_cast<wint_t>(std::char_traits<Char>::to_int_type(letter));
            return sizeof(Char) == 1 && code > 0x7F ? letter : static_cast<Char>(change(code));
        });
        return *this;
    }

    std::shared_ptr<Shared> shared_;
};

using CStringA = CStringT<char>;
using CStringW = CStringT<wchar_t>;
using CString = CStringT<TCHAR>;
using CAtlStringA = CStringA;
using CAtlStringW = CStringW;
using CAtlString = CString;

}  // namespace ATL
