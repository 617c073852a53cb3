// What a variable holds. Copying one is cheap: strings and arrays are shared until they change.
#pragma once

#include <boost/variant2/variant.hpp>
#include <memory>
#include <mqport/owned.hpp>
#include <span>
#include <string>
#include <vector>

#include "runtime/text.hpp"

namespace mqport::script {

class Array;

constexpr VARTYPE byte_array_type = VT_ARRAY | VT_UI1;
constexpr std::size_t most_array_elements = std::size_t{1} << 24;
constexpr std::size_t most_array_dimensions = 60;
/// How deeply arrays may nest when they are handed to an object.
constexpr int most_passed_array_depth = 100;

class Value {
public:
    Value() = default;
    /// Strings and arrays are converted; anything else is kept as it is.
    explicit Value(Variant variant);
    template <class Scalar>
        requires std::is_arithmetic_v<Scalar>
    explicit Value(Scalar scalar) : held_{Variant{scalar}} {}
    explicit Value(Text text) : held_{std::move(text)} {}
    explicit Value(std::wstring_view text) : held_{Text{std::wstring{text}}} {}
    explicit Value(std::string_view utf8) : held_{Text{from_utf8(utf8)}} {}
    explicit Value(Array array);
    explicit Value(const ComPtr<IDispatch>& object) : held_{Variant{object.get()}} {}

    static Value null() { return Value{Variant::null()}; }
    static Value nothing() { return Value{ComPtr<IDispatch>{}}; }
    static Value missing() { return Value{Variant::missing()}; }
    static Value date(DATE date);
    static Value count(std::size_t count) { return Value{static_cast<LONG>(count)}; }

    [[nodiscard]] VARTYPE type() const noexcept;
    [[nodiscard]] bool is_empty() const noexcept { return type() == VT_EMPTY; }
    [[nodiscard]] bool is_null() const noexcept { return type() == VT_NULL; }
    [[nodiscard]] bool is_object() const noexcept { return type() == VT_DISPATCH || type() == VT_UNKNOWN; }
    [[nodiscard]] bool is_missing() const noexcept;

    /// Each is null for a value of another kind, and object() also for Nothing.
    [[nodiscard]] const Variant* scalar() const noexcept { return boost::variant2::get_if<0>(&held_); }
    [[nodiscard]] const Text* text() const noexcept { return boost::variant2::get_if<1>(&held_); }
    [[nodiscard]] const Array* array() const noexcept;
    [[nodiscard]] IUnknown* object() const noexcept { return is_object() ? scalar()->punkVal : nullptr; }

    /// The array that this holds, copied first if another value shares it.
    Array& own_array();

private:
    boost::variant2::variant<Variant, Text, std::shared_ptr<Array>> held_;
};

/// Raises "Out of memory" for a size past the limit.
void require_array_space(std::size_t elements);

/// Destroys values in a loop, so that containers nested to any depth use no stack.
void dispose(std::vector<Value> values) noexcept;

class Array {
public:
    using Bounds = std::vector<SAFEARRAYBOUND>;

    /// With no bounds, it is the array of `Dim a()`.
    Array(VARTYPE element, Bounds bounds);
    explicit Array(std::vector<Value> items);
    explicit Array(std::string_view bytes);
    Array(const Array&) = default;
    Array(Array&&) = default;
    ~Array() { dispose(std::move(items_)); }

    [[nodiscard]] VARTYPE element() const noexcept { return element_; }
    [[nodiscard]] const Bounds& bounds() const noexcept { return bounds_; }
    [[nodiscard]] std::size_t size() const noexcept { return items_.size() + bytes_.size(); }
    /// The first subscript varies fastest, as in a SAFEARRAY.
    [[nodiscard]] std::size_t offset(std::span<const LONG> subscripts) const;

    /// The elements of a Byte array.
    [[nodiscard]] std::string_view bytes() const noexcept { return bytes_; }
    char* byte_data() noexcept { return bytes_.data(); }

    [[nodiscard]] Value get(std::size_t offset) const;
    void set(std::size_t offset, Value value);
    /// For changing an element that is itself an array.
    Value& item(std::size_t offset) { return items_.at(offset); }
    /// Keeps the elements. Only the last upper bound may differ.
    void resize(Bounds bounds);

private:
    void allocate(Bounds bounds);

    VARTYPE element_;
    Bounds bounds_;
    std::vector<Value> items_;
    std::string bytes_;  // Instead of items_ for VT_UI1, since a message body may have millions.
};

/// What a variable of the type starts with.
Value initial_value(VARTYPE type);
Variant to_variant(const Value& value);

/// An object's default member, and so on; any other value as it is.
Value plain(Value value);

// These take an object's default member, and raise an error for Null and for what does not convert.
Value convert(const Value& value, VARTYPE type);
Text to_text(const Value& value);
LONG to_long(const Value& value);
double to_double(const Value& value);
bool to_bool(const Value& value);
DATE to_date(const Value& value);

bool is_convertible(const Value& value, VARTYPE type);
std::string type_name(const Value& value);
/// For an error: `the String "abc"`.
std::string describe(const Value& value);

}  // namespace mqport::script
