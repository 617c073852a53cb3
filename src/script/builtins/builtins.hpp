// The built-in functions, in tables by subject.
#pragma once

#include <span>

#include "runtime/arguments.hpp"

namespace mqport::script {

struct Host;

struct Builtin {
    enum class Takes {
        values,    ///< An object stands for its default member.
        nullable,  ///< Likewise, and Null as the first argument makes the result Null.
        anything,
    };

    /// `Body` takes the arguments, or the host and the arguments. It returns a Value or what makes one.
    template <class Body>
    constexpr Builtin(std::string_view name, std::string_view parameters, Takes kind, Body /*body*/)
        : signature{name, parameters}, takes{kind}, body{[]([[maybe_unused]] Host& host, Args arguments) {
              if constexpr (std::is_invocable_v<Body, Args>) {
                  return Value{Body{}(arguments)};
              } else {
                  return Value{Body{}(host, arguments)};
              }
          }} {}

    Value call(Host& host, Actuals given) const;

    Signature signature;
    Takes takes;
    Value (*body)(Host&, Args);
};

/// Makes a function into a body for a Builtin.
template <auto function>
constexpr auto calls = [](auto&... parts) -> decltype(function(parts...)) { return function(parts...); };

/// Likewise, where Null at any of `positions` makes the result Null.
template <auto function, std::size_t... positions>
constexpr auto unless_null =
    [](Args a) { return (a[positions].is_null() || ...) ? Value::null() : Value{function(a)}; };

/// Takes a folded name.
const Builtin* find_builtin(const std::string& name);
/// Null unless the name is a function that only Windows has.
const char* remedy_if_left_out(const std::string& name);
/// Raises "not supported" for a name that Visual Basic predefines. VBScript leaves these free for variables,
/// so this is for one that is used while still Empty.
void refuse_if_visual_basic(const std::string& name);

/// What CreateObject("VBScript.RegExp") gives.
Value make_regexp(const Host& host);

std::span<const Builtin> date_functions();
std::span<const Builtin> engine_functions();
std::span<const Builtin> host_functions();
std::span<const Builtin> number_functions();
std::span<const Builtin> string_functions();
std::span<const Builtin> type_functions();
std::span<const Builtin> visual_basic_functions();

}  // namespace mqport::script
