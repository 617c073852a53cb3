// Automation values that compare and print, and access to members by name, so that cases can be tables.
// Nothing here but expect() makes an assertion, so the rest may be used on any thread.
#pragma once

#include <comdef.h>
#include <mqoai.h>

#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <mqport/owned.hpp>
#include <source_location>
#include <string>
#include <type_traits>
#include <vector>

namespace conformance {

template <class Interface>
using Ptr = _com_ptr_t<_com_IIID<Interface, &__uuidof(Interface)>>;
using Bytes = std::vector<BYTE>;

/// A VARIANT. Two are equal when both type and content are, so every comparison pins the type too.
class Value {
public:
    /// An omitted argument.
    Value();
    explicit Value(mqport::Variant variant);
    Value(bool value);
    Value(LONG value);
    Value(const char* ascii);
    Value(const std::string& ascii);
    Value(const wchar_t* text);
    Value(const std::wstring& text);
    Value(const Bytes& bytes);
    template <class Enum>
        requires std::is_enum_v<Enum>
    Value(Enum value) : Value{static_cast<LONG>(value)} {}
    template <class Id>
    Value(const _com_ptr_t<Id>& object) : Value{mqport::Variant{static_cast<IDispatch*>(object)}} {}

    /// Any type that fits in eight bytes, from its bits.
    static Value of(VARTYPE type, std::uint64_t bits = 0);
    /// A VT_BYREF form of this value, which must outlive it.
    Value by_reference() const;

    VARIANT* ptr() const { return &variant_; }
    VARIANT* operator->() const { return &variant_; }
    // These throw if the value has another type.
    LONG number() const;
    std::uint64_t big_number() const;
    std::string text() const;
    BSTR bstr() const;
    Bytes bytes() const;
    IDispatch* object() const;
    /// The elements of an array of VARIANTs.
    std::vector<Value> elements() const;

    friend bool operator==(const Value& one, const Value& other);
    friend std::ostream& operator<<(std::ostream& out, const Value& value);

private:
    mutable mqport::Variant variant_;
};

inline const Value omitted, empty = Value::of(VT_EMPTY), null = Value::of(VT_NULL),
                            nothing = Value::of(VT_DISPATCH);
Value i2(SHORT value);
Value ui8(std::uint64_t value);
Value real(double value);
/// What get() and call() return when the member fails.
Value failure(HRESULT code);

struct Property {
    std::string name;
    Value value;
};
using Properties = std::initializer_list<Property>;

/// Throws, with the thread's error text, unless `result` is S_OK.
void must(HRESULT result);

/// Follows a path such as "Destination.FormatName". In an MSMQCollection, a step is a key.
Value get(IDispatch* object, const std::string& path);
/// Assigns an object by reference, and anything else by value.
HRESULT put(IDispatch* object, const std::string& name, const Value& value);
/// Throws if a put fails.
void put_all(IDispatch* object, Properties properties);
/// A method that returns nothing gives `empty`.
Value call(IDispatch* object, const std::string& name, std::initializer_list<Value> arguments = {},
           Properties named = {});
DISPID dispid_of(IDispatch* object, const std::string& name);

void check_value(const std::string& what, const Value& actual, const Value& expected,
                 std::source_location where = std::source_location::current());
/// Checks what each path reads as.
void expect(IDispatch* object, Properties expected,
            std::source_location where = std::source_location::current());

}  // namespace conformance
