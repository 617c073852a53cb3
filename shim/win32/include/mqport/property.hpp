// Property syntax for the #import wrappers. Without __declspec(property), a property is an empty member that
// shares its interface's address and calls the getter or setter when it is used.
#pragma once

#include <cstdint>
#include <mqport/wrapper.hpp>
#include <type_traits>
#include <utility>

#ifdef __clang__
#if !__is_identifier(__declspec) && !defined(MQPORT_PROPERTY_PROXIES)
#define MQPORT_NATIVE_PROPERTIES
#endif
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#ifdef MQPORT_NATIVE_PROPERTIES
#define MQPORT_PROPERTY_GET_PUT(Owner, Value, name, Get, Put) \
    __declspec(property(get = Get, put = Put)) Value name
#define MQPORT_PROPERTY_GET(Owner, Value, name, Get) __declspec(property(get = Get)) Value name
#define MQPORT_PROPERTY_PUT(Owner, Value, name, Put) __declspec(property(put = Put)) Value name
#else
#define MQPORT_PROPERTY_GET_PUT(Owner, Value, name, Get, Put) \
    [[no_unique_address]] mqport::detail::Property<Owner, Value, &Owner::Get, &Owner::Put> name
#define MQPORT_PROPERTY_GET(Owner, Value, name, Get) \
    [[no_unique_address]] mqport::detail::Property<Owner, Value, &Owner::Get, nullptr> name
#define MQPORT_PROPERTY_PUT(Owner, Value, name, Put) \
    [[no_unique_address]] mqport::detail::WriteOnlyProperty<Owner, Value, &Owner::Put> name
#endif
// A property anywhere but at offset 0 would follow the vtable pointer.
#define MQPORT_CHECK_PROPERTIES(Owner) static_assert(sizeof(Owner) == sizeof(void*))

// Not copyable, so that `auto label = message->Label` does not compile.
#define MQPORT_PROXY_MEMBERS(Proxy) \
    Proxy() = default;              \
    Proxy(const Proxy&) = delete;   \
    void operator&() const volatile = delete

#define MQPORT_PROPERTY_MEMBERS(Value, Argument)                           \
    MQPORT_PROXY_MEMBERS(Property);                                        \
    using mqport_value = Value;                                            \
    Value mqport_read() const { return (enclosing<Owner>(this)->*Get)(); } \
    Property& operator=(Argument value)                                    \
        requires Setter<decltype(Put)>                                     \
    {                                                                      \
        (reinterpret_cast<Owner*>(this)->*Put)(value);                     \
        return *this;                                                      \
    }                                                                      \
    Property& operator=(const Property& other)                             \
        requires Setter<decltype(Put)>                                     \
    {                                                                      \
        return *this = other.mqport_read();                                \
    }                                                                      \
    Property& operator=(const Property&)                                   \
        requires(!Setter<decltype(Put)>)                                   \
    = delete
// NOLINTEND(bugprone-macro-parentheses)

namespace mqport::detail {

template <class Put>
concept Setter = !std::is_null_pointer_v<Put>;

template <class T>
concept Readable = requires(T& proxy) { proxy.mqport_read(); };

/// A const reference to a property does not make its object const.
template <class Outer>
Outer* enclosing(const void* proxy) noexcept {
    return static_cast<Outer*>(const_cast<void*>(proxy));
}

/// What only a cast makes of a number or a pointer.
template <class Target>
concept CastTarget = std::is_enum_v<Target> || std::is_pointer_v<Target>;

template <CastTarget Target, class Value>
Target cast(Value value) noexcept {
    if constexpr (std::is_pointer_v<Target> && std::is_integral_v<Value>) {
        return reinterpret_cast<Target>(static_cast<std::intptr_t>(value));
    } else {
        return (Target)value;
    }
}

/// The property's value, alive until the statement ends.
template <class Proxy>
auto& kept(const Proxy& property) {
    const auto value = std::make_shared<typename Proxy::mqport_value>(property.mqport_read());
    Statement::keep(value);
    return *value;
}

template <class Owner, class Value, auto Put>
struct WriteOnlyProperty {
    MQPORT_PROXY_MEMBERS(WriteOnlyProperty);
    void operator=(const Value& value) { (reinterpret_cast<Owner*>(this)->*Put)(value); }
};

/// A number. It has one implicit conversion, which `switch` needs. The other kinds convert to _bstr_t,
/// _variant_t and smart pointers through constructors of those classes, since a conversion here would be
/// ambiguous.
template <class Owner, class Value, auto Get, auto Put>
struct Property {
    MQPORT_PROPERTY_MEMBERS(Value, Value);
    operator Value() const { return mqport_read(); }
    template <CastTarget Target>
    explicit operator Target() const {
        return cast<Target>(mqport_read());
    }
};

template <class Owner, auto Get, auto Put>
struct Property<Owner, _bstr_t, Get, Put> {
    MQPORT_PROPERTY_MEMBERS(_bstr_t, const _bstr_t&);
    operator const wchar_t*() const { return kept(*this); }
    operator wchar_t*() const { return kept(*this); }
    operator const char*() const { return kept(*this); }
    operator char*() const { return kept(*this); }
    explicit operator bool() const { return static_cast<bool>(mqport_read()); }
    unsigned int length() const { return mqport_read().length(); }
    BSTR copy(bool make_copy = true) const { return kept(*this).copy(make_copy); }
    BSTR& GetBSTR() const { return kept(*this).GetBSTR(); }
    BSTR Detach() const { return mqport_read().Detach(); }
};

template <class Owner, class Identity, auto Get, auto Put>
struct Property<Owner, _com_ptr_t<Identity>, Get, Put> {
    using Interface = typename Identity::Interface;
    MQPORT_PROPERTY_MEMBERS(_com_ptr_t<Identity>, Interface*);
    operator Interface*() const { return kept(*this); }
    mqport_value operator->() const { return mqport_read(); }
    Interface* GetInterfacePtr() const { return kept(*this); }
    Interface* Detach() const { return mqport_read().Detach(); }
};

/// The `vt` of `message->Body.vt`.
template <class Parent, class Value, auto Member>
struct Field {
    MQPORT_PROXY_MEMBERS(Field);
    Field& operator=(const Field&) = delete;
    using mqport_value = Value;
    Value mqport_read() const { return kept(*enclosing<Parent>(this)).*Member; }
    operator Value() const { return mqport_read(); }
    template <CastTarget Target>
    explicit operator Target() const {
        return cast<Target>(mqport_read());
    }
    Value operator->() const { return mqport_read(); }
};

template <class Owner, auto Get, auto Put>
struct Property<Owner, _variant_t, Get, Put> {
    MQPORT_PROPERTY_MEMBERS(_variant_t, const _variant_t&);
    template <class T>
        requires std::is_arithmetic_v<T> || std::is_same_v<T, IDispatch*> || std::is_same_v<T, IUnknown*>
    operator T() const {
        return mqport_read().operator T();
    }
    operator const VARIANT&() const { return kept(*this); }
    _variant_t* operator&() const { return &kept(*this); }
    VARIANT& GetVARIANT() const { return kept(*this); }
    VARIANT Detach() const { return mqport_read().Detach(); }

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name.
#define MQPORT_FIELD(name) [[no_unique_address]] Field<Property, decltype(VARIANT::name), &VARIANT::name> name
    MQPORT_FIELD(vt);
    MQPORT_FIELD(bstrVal);
    MQPORT_FIELD(parray);
    MQPORT_FIELD(lVal);
    MQPORT_FIELD(iVal);
    MQPORT_FIELD(bVal);
    MQPORT_FIELD(ulVal);
    MQPORT_FIELD(intVal);
    MQPORT_FIELD(llVal);
    MQPORT_FIELD(ullVal);
    MQPORT_FIELD(boolVal);
    MQPORT_FIELD(fltVal);
    MQPORT_FIELD(dblVal);
    MQPORT_FIELD(date);
    MQPORT_FIELD(punkVal);
    MQPORT_FIELD(pdispVal);
#undef MQPORT_FIELD
};

template <class T>
decltype(auto) value_of(T& operand) {
    if constexpr (Readable<T>) {
        return operand.mqport_read();
    } else {
        return operand;
    }
}

// Not a constraint: clang 16 forms the return type before it checks one, and so would recurse without end.
template <class Left, class Right>
using IfEitherIsReadable = std::enable_if_t<Readable<Left> || Readable<Right>, int>;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define MQPORT_OPERATOR(op)                                                                     \
    template <class Left, class Right, IfEitherIsReadable<Left, Right> = 0>                     \
    auto operator op(Left&& left, Right&& right)->decltype(value_of(left) op value_of(right)) { \
        return value_of(left) op value_of(right);                                               \
    }
#define MQPORT_ASSIGNMENT(assignment, op)                          \
    template <Readable Left, class Right>                          \
    auto operator assignment(Left& left, Right&& right)            \
        ->decltype(left = left.mqport_read() op value_of(right)) { \
        return left = left.mqport_read() op value_of(right);       \
    }
// NOLINTEND(bugprone-macro-parentheses)
MQPORT_OPERATOR(==)
MQPORT_OPERATOR(<=>)
MQPORT_OPERATOR(+)
MQPORT_OPERATOR(<<)
MQPORT_ASSIGNMENT(+=, +)
MQPORT_ASSIGNMENT(-=, -)
MQPORT_ASSIGNMENT(*=, *)
MQPORT_ASSIGNMENT(/=, /)
MQPORT_ASSIGNMENT(|=, |)
MQPORT_ASSIGNMENT(&=, &)

template <Readable Proxy>
Proxy& operator++(Proxy& property) {
    return property += 1;
}
template <Readable Proxy>
Proxy& operator--(Proxy& property) {
    return property -= 1;
}
template <Readable Proxy>
auto operator++(Proxy& property, int) {
    const auto before = property.mqport_read();
    property = before + 1;
    return before;
}
template <Readable Proxy>
auto operator--(Proxy& property, int) {
    const auto before = property.mqport_read();
    property = before - 1;
    return before;
}

}  // namespace mqport::detail

#undef MQPORT_OPERATOR
#undef MQPORT_ASSIGNMENT
#undef MQPORT_PROPERTY_MEMBERS
#undef MQPORT_PROXY_MEMBERS
