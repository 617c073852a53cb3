// IDispatch for the host's own objects, each driven by a table of its members.
#pragma once

#include <comkit/implements.hpp>
#include <exception>
#include <span>

#include "runtime/arguments.hpp"

namespace mqport::script {

class HostObject : public Implements<IDispatch> {
public:
    STDMETHODIMP GetTypeInfoCount(UINT* count) noexcept final;
    STDMETHODIMP GetTypeInfo(UINT, LCID, ITypeInfo** info) noexcept final;
    STDMETHODIMP GetIDsOfNames(REFIID, LPOLESTR* names, UINT count, LCID, DISPID* ids) noexcept final;
    STDMETHODIMP Invoke(DISPID id, REFIID, LCID, WORD flags, DISPPARAMS* given, VARIANT* result, EXCEPINFO*,
                        UINT*) noexcept final;

    /// What TypeName gives.
    [[nodiscard]] std::string_view name() const noexcept { return description_.name; }
    /// Throws what made the last Invoke fail, since Quit and Interrupted cannot cross it.
    void rethrow_failure();
    /// Raises "not supported" for a member that only the Windows object has.
    void refuse_if_left_out(std::string_view member) const;

protected:
    struct Description {
        std::string_view name;
        bool first_member_is_default = false;
        /// Names, with spaces between.
        std::string_view left_out = {};
    };

    explicit HostObject(Description description) : description_{description} {}

private:
    /// Null past the last.
    [[nodiscard]] virtual const Signature* signature(std::size_t member) const noexcept = 0;
    virtual Value call(std::size_t member, Args arguments) = 0;
    /// False for a member that cannot be assigned.
    virtual bool assign(std::size_t member, Args arguments, const Value& value) = 0;

    Description description_;
    std::exception_ptr failure_;
};

template <class Self>
struct Member {
    /// `Body` takes the object and its arguments. It returns a Value, something that makes one, or nothing.
    template <class Body>
    constexpr Member(std::string_view name, std::string_view parameters, Body /*body*/,
                     void (*setter)(Self&, Args, const Value&) = nullptr)
        : signature{name, parameters},
          call{[](Self& self, Args arguments) {
              if constexpr (std::is_void_v<std::invoke_result_t<Body, Self&, Args>>) {
                  Body{}(self, arguments);
                  return Value{};
              } else {
                  return Value{Body{}(self, arguments)};
              }
          }},
          assign{setter} {}

    Signature signature;
    Value (*call)(Self&, Args);
    void (*assign)(Self&, Args, const Value&);
};

/// `Self` has a static function members() that gives its table.
template <class Self>
class TableObject : public HostObject {
protected:
    using HostObject::HostObject;
    using Members = std::span<const Member<Self>>;

private:
    [[nodiscard]] const Signature* signature(std::size_t member) const noexcept final {
        return member < Self::members().size() ? &Self::members()[member].signature : nullptr;
    }
    Value call(std::size_t member, Args arguments) final {
        return Self::members()[member].call(static_cast<Self&>(*this), arguments);
    }
    bool assign(std::size_t member, Args arguments, const Value& value) final {
        const auto setter = Self::members()[member].assign;
        if (setter) setter(static_cast<Self&>(*this), arguments, value);
        return setter != nullptr;
    }
};

template <class Class, class... Parts>
Value make_object(Parts&&... parts) {
    return Value{ComPtr<IDispatch>{make<Class>(std::forward<Parts>(parts)...)->identity()}};
}

}  // namespace mqport::script
